import { findShape } from "../../../src/catalog";
import { readCsv } from "../check";
import type { Ties } from "./ties";

type Sample = readonly [hour: number, weekend: boolean, value: number];

/** Hours ahead of UTC in the weeks that the page views cover. */
const READER_ZONES: Readonly<Record<string, number>> = {
  "de.wikipedia": 2,
  "ja.wikipedia": 9,
  "pt.wikipedia": -3,
};

export function shapeTies(ties: Ties, dir: string): void {
  const trace = (name: string): Record<string, string>[] =>
    readCsv(dir, `usage/traces/${name}.csv`);
  const undated = (name: string, ...columns: string[]): Sample[] =>
    trace(name).flatMap((row) => {
      const hour = (Number(row.bin_start_seconds) / 3600) % 24;
      const tokens = columns.reduce((sum, column) => sum + Number(row[column]), 0);
      return [false, true].map((weekend): Sample => [hour, weekend, tokens]);
    });
  const readers = (zones: Readonly<Record<string, number>>): Sample[] =>
    trace("wikipedia_diurnal")
      .filter((row) => row.project in zones)
      .flatMap((row): Sample[] => {
        const hour = (Number(row.local_hour) - zones[row.project] + 24) % 24;
        return [
          [hour, false, Number(row.weekday_pct_of_peak)],
          [hour, true, Number(row.weekend_pct_of_peak)],
        ];
      });
  const machines = trace("shavedice_3y_hourly").map((row): Sample => {
    const time = new Date(`${row.hour_utc}Z`);
    return [time.getUTCHours(), time.getUTCDay() % 6 === 0, Number(row.vms)];
  });

  tieShape(ties, "shape-burstgpt", undated("burstgpt_61d_hourly", "total_tokens"));
  tieShape(
    ties,
    "shape-servegen",
    undated("servegen_14d_hourly", "input_tokens_est", "output_tokens_est"),
  );
  tieShape(ties, "shape-consumer-regional", readers({ "de.wikipedia": 0 }));
  tieShape(ties, "shape-consumer-global", readers(READER_ZONES));
  tieShape(ties, "shape-cloud", machines);
}

function tieShape(ties: Ties, id: string, samples: readonly Sample[]): void {
  const shape = findShape(id)!;
  const means = Array.from({ length: 48 }, (_, slot) => {
    const values = samples.filter(([hour, weekend]) => hour + 24 * Number(weekend) === slot);
    return values.reduce((sum, [, , value]) => sum + value, 0) / values.length;
  });
  const peak = Math.max(...means);
  [...shape.weekday, ...shape.weekend].forEach((value, slot) => {
    const expected = (100 * means[slot]) / peak;
    ties.record(
      "Demand shapes",
      Math.abs(value - expected) <= 0.501,
      `${id} has ${value}, not ${expected}`,
    );
  });
}
