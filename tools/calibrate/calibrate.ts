/** One whole calibration: the constants, their bands and their errors. */
import { rounded } from "../../src/catalog/rows";
import { firstTokenRatio, fit, tailRatio, forecast } from "./fit";
import { bandCoverage, holdOut, ratiosOf, type Trial, withOneMeasurement } from "./hold-out";
import type { Measurement, Measurements } from "./measurements";
import { bandOf, type ErrorSummary, groupBy, summarize } from "./statistics";

const DIGITS = 3;

export interface Calibration {
  readonly data: {
    rows: number;
    pairs: number;
    firstRun: string;
    lastRun: string;
    longestContext: number;
  };
  /** By the keys of the calibration vocabulary. */
  readonly constants: Record<string, number>;
  /** All with whole (model, chip) pairs held out. */
  readonly heldOut: Record<
    "throughput" | "withMeasurement" | "timePerToken" | "tail" | "firstToken",
    ErrorSummary
  >;
  readonly coverage: { band: number; measuredBand: number };
  readonly byModel: Record<string, ErrorSummary>;
  readonly byChip: Record<string, ErrorSummary>;
  /** Time per token, on rows from outside the fit. */
  readonly bySource: Record<string, ErrorSummary>;
}

function summarizeBy<T>(
  items: readonly T[],
  keyOf: (item: T) => string,
  ratioOf: (item: T) => number | undefined,
): Record<string, ErrorSummary> {
  const groups = [...groupBy(items, keyOf)].sort(([a], [b]) => a.localeCompare(b));
  return Object.fromEntries(groups.map(([key, group]) => [key, summarize(group.map(ratioOf))]));
}

export function calibrate({ fitted, others }: Measurements): Calibration {
  const constants = fit(fitted);
  const trials = holdOut(fitted, ({ pair }) => pair);
  const anchored = withOneMeasurement(trials);
  const band = bandOf(ratiosOf(trials));
  const measuredBand = bandOf(ratiosOf(anchored));
  const shipped = Object.entries({
    ...constants,
    bandLow: band.low,
    bandHigh: band.high,
    measuredBandLow: measuredBand.low,
    measuredBandHigh: measuredBand.high,
  });
  const dates = fitted.flatMap(({ row }) => row.date ?? []).sort();
  const throughputRatio = ({ ratio }: Trial): number => ratio;
  const tokenRatio = (other: Measurement): number | undefined => {
    const tokenMs = other.row.median_tpot_ms ?? other.row.mean_tpot_ms;
    return tokenMs === null ? undefined : forecast(other, constants).tokenMs / tokenMs;
  };
  return {
    data: {
      rows: fitted.length,
      pairs: groupBy(fitted, ({ pair }) => pair).size,
      firstRun: dates[0],
      lastRun: dates[dates.length - 1],
      longestContext: Math.max(...fitted.map(({ row }) => row.input_tokens + row.output_tokens)),
    },
    constants: Object.fromEntries(shipped.map(([key, value]) => [key, rounded(value, DIGITS)])),
    heldOut: {
      throughput: summarize(ratiosOf(trials)),
      withMeasurement: summarize(ratiosOf(anchored)),
      timePerToken: summarize(
        trials.map(({ measured, point }) => point.tokenMs / measured.tokenMs),
      ),
      tail: summarize(trials.map(({ measured, point }) => tailRatio(measured, point))),
      firstToken: summarize(trials.map(({ measured, point }) => firstTokenRatio(measured, point))),
    },
    coverage: { band: bandCoverage(trials), measuredBand: bandCoverage(anchored) },
    byModel: summarizeBy(trials, ({ measured }) => measured.row.model, throughputRatio),
    byChip: summarizeBy(trials, ({ measured }) => measured.row.hardware, throughputRatio),
    bySource: summarizeBy(others, ({ row }) => row.dataset, tokenRatio),
  };
}
