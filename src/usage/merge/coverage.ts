/** Tells the hours that the files cover from those that they do not. */

import { DAY_MS, HOUR_MS } from "../../files/dates";
import type { Source } from "../read/source";
import { runsOf } from "../series";

/** Where idle periods are omitted, a silence this long is more likely an export that is missing. */
const LONGEST_IDLE_HOURS = 7 * 24;

/** The hours of the series, which follow one another with no break. */
export interface Grid {
  startMs: number;
  hours: number;
}

export type Coverage = "whole" | "part" | "none";

/** Calls `visit` with each hour that a span touches, and the share of that hour. */
export function forHoursOf(
  grid: Grid,
  startMs: number,
  endMs: number,
  visit: (hour: number, share: number) => void,
): void {
  const from = Math.max(0, (startMs - grid.startMs) / HOUR_MS);
  const to = Math.min(grid.hours, (endMs - grid.startMs) / HOUR_MS);
  for (let hour = Math.floor(from); hour < to; hour++) {
    visit(hour, Math.min(to, hour + 1) - Math.max(from, hour));
  }
}

/** An hour is whole only if no provider has a gap in it. Call this before any traffic is dropped. */
export function coverageOf(sources: Source[], grid: Grid): Coverage[] {
  const providers = new Map<string | undefined, { covered: Float64Array; due: Uint8Array }>();
  for (const source of sources) {
    const provider = providers.get(source.format.provider) ?? {
      covered: new Float64Array(grid.hours),
      due: new Uint8Array(grid.hours),
    };
    providers.set(source.format.provider, provider);

    const present = presentHours(source, grid);
    const dayOf = (ms: number, round: (days: number) => number): number =>
      source.format.wholeDays ? round(ms / DAY_MS) * DAY_MS : ms;
    const [startMs, endMs] = [dayOf(source.first.ms, Math.floor), dayOf(source.endMs, Math.ceil)];
    forHoursOf(grid, startMs, endMs, (hour, share) => {
      provider.due[hour] = 1;
      provider.covered[hour] += present[hour] * share;
    });
  }

  const all = [...providers.values()];
  return Array.from({ length: grid.hours }, (_, hour) => {
    if (all.every(({ covered }) => covered[hour] === 0)) return "none";
    return all.some(({ covered, due }) => due[hour] && covered[hour] < 0.95) ? "part" : "whole";
  });
}

function presentHours(source: Source, grid: Grid): Uint8Array {
  const { buckets, format, isLog } = source;
  const present = new Uint8Array(grid.hours);
  buckets.forEach(({ startMs, endMs }) =>
    forHoursOf(grid, startMs, endMs, (hour) => (present[hour] = 1)),
  );
  if (!isLog && format.idle !== "omitted") return present;

  for (const { first, hours } of runsOf(present, (isPresent) => !isPresent)) {
    const startMs = grid.startMs + first * HOUR_MS;
    const isInside = startMs > source.first.ms && startMs + hours * HOUR_MS < source.endMs;
    if (hours < LONGEST_IDLE_HOURS || !isInside) present.fill(1, first, first + hours);
  }
  return present;
}
