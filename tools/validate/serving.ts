/** Refits the serving forecast, and holds it against the published measurements. */
import { listProfiles } from "../../src/catalog";
import { valueOf } from "../../src/catalog/types";
import { callFunction } from "../../src/model/call";
import { calibration } from "../../src/model/vocabulary/calibration";
import { calibrate, type Calibration } from "../calibrate/calibrate";
import { type FitMeasurement, readMeasurements } from "../calibrate/measurements";
import { type ErrorSummary, percent, summarize } from "../calibrate/statistics";
import { type Check, near } from "./check";

const ROWS = 1411;
/** One unit in the last of three digits. */
const CONSTANT_TOLERANCE = 0.01;

function errorWithin(name: string, error: ErrorSummary, median: number, p90: number): Check {
  return {
    name: `${name}, ${error.rows} rows`,
    expected: `median ≤ ${percent(median)}, p90 ≤ ${percent(p90)}`,
    actual: `median ${percent(error.median)}, p90 ${percent(error.p90)}`,
    passed: error.median <= median && error.p90 <= p90,
  };
}

function coverageCheck(name: string, share: number): Check {
  const passed = share >= 0.75 && share <= 0.85;
  return { name, expected: "75% to 85%", actual: percent(share), passed };
}

/** Through the cell function, with its default constants. A row that it refuses is NaN. */
function cellRatio({ blocks, tps }: FitMeasurement): number {
  return Number(callFunction("SERVING_TPS", ...blocks)[0][0]) / tps;
}

function staleConstants({ constants }: Calibration): string[] {
  const [newest] = listProfiles("calibration");
  return Object.entries(constants).flatMap(([key, refitted]) => {
    const { label } = calibration[key as keyof typeof calibration];
    return Math.abs(Number(valueOf(newest, label)) / refitted - 1) <= CONSTANT_TOLERANCE
      ? []
      : label;
  });
}

export function validateServing(dir: string): Check[] {
  const measurements = readMeasurements(dir);
  const refit = calibrate(measurements);
  const ratios = measurements.fitted.map(cellRatio);
  const stale = staleConstants(refit);
  return [
    near("Measurements that SERVING_TPS answers", ratios.filter(Number.isFinite).length, ROWS),
    errorWithin("Throughput, pairs held out", refit.heldOut.throughput, 0.1, 0.3),
    errorWithin("The same, with one measurement", refit.heldOut.withMeasurement, 0.05, 0.15),
    coverageCheck("Held-out rows inside the 80% band", refit.coverage.band),
    coverageCheck("The same, with one measurement", refit.coverage.measuredBand),
    errorWithin("SERVING_TPS as shipped, none held out", summarize(ratios), 0.1, 0.3),
    {
      name: "Constants of the newest block that a refit changes",
      expected: "none",
      actual: stale.join(", ") || "none",
      passed: stale.length === 0,
    },
  ];
}
