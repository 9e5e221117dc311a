/** Errors of the forecast on rows that its fit has not seen. */
import { type Constants, fit, forecast, type Forecast } from "./fit";
import type { FitMeasurement } from "./measurements";
import { bandOf, groupBy, holds } from "./statistics";

export interface Trial {
  readonly measured: FitMeasurement;
  /** Fitted without this row's group. */
  readonly constants: Constants;
  readonly point: Forecast;
  /** Forecast over measured throughput. */
  readonly ratio: number;
}

function trial(measured: FitMeasurement, constants: Constants, anchor?: FitMeasurement): Trial {
  const point = forecast(measured, constants, anchor);
  return { measured, constants, point, ratio: point.tps / measured.tps };
}

export function ratiosOf(trials: readonly Trial[]): number[] {
  return trials.map(({ ratio }) => ratio);
}

/** Refits once for each group, without it, and forecasts that group. */
export function holdOut(
  rows: readonly FitMeasurement[],
  groupOf: (measured: FitMeasurement) => string,
): Trial[] {
  return [...groupBy(rows, groupOf)].flatMap(([name, group]) => {
    const constants = fit(rows.filter((measured) => groupOf(measured) !== name));
    return group.map((measured) => trial(measured, constants));
  });
}

/** Gives each sweep its middle row as the user's own measurement, and forecasts the others. */
export function withOneMeasurement(trials: readonly Trial[]): Trial[] {
  return [...groupBy(trials, ({ measured }) => measured.sweep).values()].flatMap((sweep) => {
    sweep.sort((a, b) => a.measured.row.concurrency - b.measured.row.concurrency);
    const [anchor] = sweep.splice(Math.floor(sweep.length / 2), 1);
    return sweep.map(({ measured, constants }) => trial(measured, constants, anchor.measured));
  });
}

/** The share of rows inside a band that is drawn from the errors of the other pairs alone. */
export function bandCoverage(trials: readonly Trial[]): number {
  const inside = [...groupBy(trials, ({ measured }) => measured.pair)].flatMap(([pair, own]) => {
    const band = bandOf(ratiosOf(trials.filter(({ measured }) => measured.pair !== pair)));
    return own.filter(({ ratio }) => holds(band, ratio));
  });
  return inside.length / trials.length;
}
