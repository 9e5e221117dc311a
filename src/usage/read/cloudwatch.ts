/** CloudWatch describes each column in its "Full label": dimensions, metric, statistic, period. */

import { SECOND_MS } from "../../files/dates";
import { FileError, headingKey, quoted } from "../../files/file";
import { holdsTokens, type Column } from "./columns";
import { guessOther, guessTokens } from "./headings";

const FULL_LABEL = /^(?:([\w-]+):AWS\/)?.*?(\S+) (\S+) (\d+)$/i;

/** Gives the columns their roles, and returns the length of a period. */
export function describeCloudWatch(columns: Column[], where: string): number | undefined {
  const periodsMs = new Set<number>();
  let notSummed: Column | undefined;

  for (const column of columns) {
    if (headingKey(column.heading) === "fulllabel") column.role = "time";
    const [, region, metric, statistic, seconds] = FULL_LABEL.exec(column.heading) ?? [];
    if (metric === undefined) continue;

    const guess = guessTokens(metric);
    const role = guess && !guess.qualifier ? guess.role : guessOther(metric);
    if (role === undefined || role === "total") continue;
    if (statistic.toLowerCase() !== "sum") {
      notSummed ??= column;
      continue;
    }
    Object.assign(column, { role, region, model: /ModelId:(\S+)/i.exec(column.heading)?.[1] });
    periodsMs.add(Number(seconds) * SECOND_MS);
  }
  ignoreRepeats(columns);

  if (notSummed && !columns.some(holdsTokens)) {
    const statistic = quoted(notSummed.heading.split(" ").slice(-3, -1).join(" "));
    throw new FileError(`${where}: ${statistic} is not a total. Export the Sum statistic.`);
  }
  if (periodsMs.size > 1) {
    throw new FileError(`${where}: the metrics have different periods. Export them with one.`);
  }
  return [...periodsMs][0] || undefined;
}

/** A graph may hold a metric twice, or both for each model and across all models. */
function ignoreRepeats(columns: Column[]): void {
  const repeats = columns.filter((column) =>
    columns.some((other) => {
      if (other === column || other.role !== column.role) return false;
      if (other.heading === column.heading) return other.index < column.index;
      return other.region === column.region && !other.model && column.model !== undefined;
    }),
  );
  for (const column of repeats) column.role = "ignore";
}
