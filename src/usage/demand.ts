/** A series with what a reader must know about it: all that the Demand sheet is built from. */

import type { Shape, TokenMix } from "../catalog/types";
import { counted } from "../files/file";
import { MAX_TRAILING_ZEROS } from "../model/units";
import { importUsage, type Usage } from "./import";
import type { Burst } from "./merge/burst";
import { sampleFile } from "./sample";
import { rawTokens, type DemandSeries } from "./series";
import { shapedWeek } from "./shaped";
import { isEstimated, marksLabel } from "./summary";

const LONGEST_LIST = 100;

export interface Demand {
  series: DemandSeries;
  source: string;
  models: string;
  basis: "Measured" | "Estimated" | "Generated" | "Assumed";
  /** What stands behind the basis, in a sentence. */
  detail: string;
  burst?: Burst;
  /** Hours with no traffic at the end, which the series leaves out. */
  trimmedHours: number;
}

export function demandFromUsage(usage: Usage): Demand {
  const { files, keptModels, filter, spreadOver, burst } = usage;
  const { hours } = usage.series;
  const used = hours.findLastIndex((hour) => rawTokens(hour) > 0) + 1;
  const trimmedHours = hours.length - used > MAX_TRAILING_ZEROS ? hours.length - used : 0;
  const series = { ...usage.series, hours: hours.slice(0, hours.length - trimmedHours) };

  const isSample = hours.some(({ mark }) => mark === "generated");
  const details = [
    files.some(({ countsEstimated }) => countsEstimated) ? "the file's counts are estimates" : "",
    isSample ? "made-up traffic" : `hours: ${marksLabel(series)}`,
    spreadOver ? `spread over the shape "${spreadOver}"` : "",
    trimmedHours > 0 ? `${counted(trimmedHours, "empty hour")} at the end left out` : "",
  ];
  return {
    series,
    source: listed(files.map(({ name }) => name)),
    models: (listed(keptModels) || "Not named") + (filter && ` (only ${listed([filter])})`),
    basis: isSample ? "Generated" : isEstimated(usage) ? "Estimated" : "Measured",
    detail: details.filter(Boolean).join("; "),
    burst,
    trimmedHours,
  };
}

export async function sampleDemand(): Promise<Demand> {
  return demandFromUsage(await importUsage([sampleFile()]));
}

/** One typical week from Monday, at the rate of `perMonth` tokens in 730 hours. */
export function demandFromShape(shape: Shape, perMonth: TokenMix): Demand {
  return {
    series: shapedWeek(shape, perMonth),
    source: `The shape "${shape.title}". ${shape.source}`,
    models: "Not named",
    basis: "Assumed",
    detail: "one typical week from Monday, with no day-to-day variation",
    trimmedHours: 0,
  };
}

/** As many names as fit on a line. */
function listed(names: string[]): string {
  const shown: string[] = [];
  for (const name of names) {
    if (shown.length > 0 && [...shown, name].join(", ").length > LONGEST_LIST) break;
    shown.push(name.slice(0, LONGEST_LIST));
  }
  const rest = names.length - shown.length;
  return shown.join(", ") + (rest > 0 ? ` and ${rest} more` : "");
}
