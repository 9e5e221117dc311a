import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import Papa from "papaparse";
import { fit, forecast } from "../../tools/calibrate/fit";
import { holdOut, withOneMeasurement } from "../../tools/calibrate/hold-out";
import { readMeasurements } from "../../tools/calibrate/measurements";
import { bandOf, percentile, summarize } from "../../tools/calibrate/statistics";
import { report } from "../support/functions";
import { blocks } from "./cases";

const TRUTH = ["Layer overhead", 120, "Compute efficiency", 0.6, "Stall tail", 1.8];

/** A made-up benchmark row: the forecast under other constants, `slowdown` times slower. */
function rowOf(hardware: string, chips: number, input: number, concurrency: number, slowdown = 1) {
  const workload = {
    "Chips per replica": chips,
    "Input tokens per request": 0.9 * input,
    "Output tokens per request": 900,
    Concurrency: concurrency,
  };
  const rows = report("SERVING_REPORT", ...blocks(hardware, "llama-3.3-70b", workload), ...TRUTH);
  return {
    ...{ dataset: "ix_api", workload: "fixed", model: "llama-3.3-70b", hardware, chips },
    ...{ framework: "made-up", precision: "fp8", tp: chips, ep: 1, dp_attention: false },
    ...{ disaggregated: false, speculative: false, date: "2026-01-01", mean_tpot_ms: null },
    ...{ input_tokens: input, output_tokens: 1000, concurrency },
    output_tps_per_chip: rows["Output throughput per chip"] / slowdown,
    median_tpot_ms: rows["Time per output token"] * slowdown,
    p99_tpot_ms: rows["P99 time per output token"] * slowdown,
    median_ttft_ms: rows["Time to first token"] * slowdown,
  };
}

const sweeps = (hardware: string, slowdown?: number) =>
  [2, 8].flatMap((chips) =>
    [1000, 8000].flatMap((input) =>
      [4, 16, 64].map((n) => rowOf(hardware, chips, input, n, slowdown)),
    ),
  );

function read(rows: object[]) {
  const dir = mkdtempSync(join(tmpdir(), "cpst-"));
  mkdirSync(join(dir, "serving"));
  writeFileSync(join(dir, "serving", "measurements.csv"), Papa.unparse(rows));
  try {
    return readMeasurements(dir);
  } finally {
    rmSync(dir, { recursive: true });
  }
}

test("it fits on single-replica InferenceX rows, and keeps other sources apart", () => {
  const row = rowOf("h200", 8, 1000, 4);
  const { fitted, others } = read([
    row,
    { ...row, speculative: true },
    { ...row, disaggregated: true },
    { ...row, workload: "agentic" },
    { ...row, dataset: "nvidia_lab" },
  ]);
  expect(fitted.map(({ inputs }) => inputs.inputTokensPerRequest)).toEqual([900]);
  expect(others.map(({ inputs }) => inputs.inputTokensPerRequest)).toEqual([1000]);
});

test("it recovers the constants behind made-up rows, despite an outlier", () => {
  const { fitted } = read([...sweeps("h200"), ...sweeps("b200"), rowOf("h200", 4, 1000, 8, 5)]);
  const constants = fit(fitted);
  expect(constants.layerUs / 120).toBeCloseTo(1, 1);
  expect(constants.stallTail / 1.8).toBeCloseTo(1, 1);
  const errors = summarize(fitted.map((row) => forecast(row, constants).tps / row.tps));
  expect(errors.p90).toBeLessThan(0.02);
});

test("a held-out pair cannot pull the fit, and one measurement corrects it", () => {
  const { fitted } = read([...sweeps("h200"), ...sweeps("b200", 2)]);
  const slow = holdOut(fitted, ({ pair }) => pair).filter(
    ({ measured }) => measured.row.hardware === "b200",
  );
  expect(
    percentile(
      slow.map(({ ratio }) => ratio),
      0.5,
    ),
  ).toBeCloseTo(2, 1);
  const anchored = summarize(withOneMeasurement(slow).map(({ ratio }) => ratio));
  expect(anchored.rows).toBe(8);
  expect(anchored.p90).toBeLessThan(0.03);
});

test("errors are shares of the measured value, and bands multiply the forecast", () => {
  expect(percentile([4, 1, 3, 2], 0.9)).toBeCloseTo(3.7, 12);
  expect(summarize([0.5, undefined, 1, 2])).toMatchObject({ rows: 3, median: 0.5 });
  expect(bandOf([2, 2, 2])).toEqual({ low: 0.5, high: 0.5 });
});
