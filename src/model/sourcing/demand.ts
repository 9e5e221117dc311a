/** The workload as every rung sees it: its load by the hour, and the tokens of one request. */
import { at, calc, count, mod, passed, refuse, row, series } from "../../calc";
import { loadInputs } from "../fleet/load";
import { TIE } from "../units";
import { fleet } from "../vocabulary/fleet";
import { sourcing } from "../vocabulary/sourcing";
import { workload } from "../vocabulary/workload";

const WEEKDAYS = 5;

export const load = series("Load", "any scale", "Demand in each hour of the shape.");

/** One hour of the shape. A weekday and a weekend column are laid out as a week. */
export const shapeHour = calc(
  "Hour of the shape",
  { demandShape: loadInputs.demandShape, row },
  ({ demandShape, row }) => {
    // One step only: a long series has a row of workings for every hour.
    /** Load [any scale] */
    const level =
      row > WEEKDAYS * count(demandShape.first)
        ? at(demandShape.second, mod(row - 1, count(demandShape.first)) + 1)
        : at(demandShape.first, mod(row - 1, count(demandShape.first)) + 1);
    return { level };
  },
);

/** The results of `requestMix`. */
export const mixInputs = {
  inputTokens: passed("Input per request", "tokens"),
  outputTokens: passed("Output per request", "tokens"),
  cachedTokens: passed("Cached input per request", "tokens"),
  cacheWriteTokens: passed("Cache writes per request", "tokens"),
};

export const requestMix = calc(
  "Request mix",
  {
    inputTokensPerRequest: workload.inputTokensPerRequest,
    outputTokensPerRequest: workload.outputTokensPerRequest,
    cachedShare: fleet.cachedShare,
    cacheWriteShare: workload.cacheWriteShare,
    caching: sourcing.caching,
  },
  ({ inputTokensPerRequest, outputTokensPerRequest, cachedShare, cacheWriteShare, caching }) => {
    if (cachedShare + cacheWriteShare > 1 + TIE) {
      refuse(
        `Cached share is ${cachedShare} and Cache write share is ${cacheWriteShare}; together they must be at most 1.`,
      );
    }
    /** Input per request [tokens] */
    const inputTokens = inputTokensPerRequest;
    /** Output per request [tokens] */
    const outputTokens = outputTokensPerRequest;
    /** Cached input per request [tokens] */
    const cachedTokens = caching ? inputTokens * cachedShare : 0;
    /** Cache writes per request [tokens] */
    const cacheWriteTokens = caching ? inputTokens * cacheWriteShare : 0;
    return { inputTokens, outputTokens, cachedTokens, cacheWriteTokens };
  },
);
