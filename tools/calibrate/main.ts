import { writeFileSync } from "node:fs";
import { Command } from "commander";
import { printTable } from "../print-table";
import { calibrate, type Calibration } from "./calibrate";
import { holdOut, ratiosOf } from "./hold-out";
import { readMeasurements } from "./measurements";
import { type ErrorSummary, percent, summarize } from "./statistics";

const JSON_DIGITS = 3;

function printErrors(title: string, errors: Record<string, ErrorSummary>): void {
  console.log();
  printTable([
    [title, "Rows", "Median error", "P90 error"],
    ...Object.entries(errors).map(([name, { rows, median, p90 }]) => [
      name,
      String(rows),
      percent(median),
      percent(p90),
    ]),
  ]);
}

function print({ data, constants, heldOut, coverage, ...errors }: Calibration): void {
  console.log(`${data.rows} rows, ${data.pairs} pairs, run ${data.firstRun} to ${data.lastRun}\n`);
  printTable([["Constant", "Value"], ...Object.entries(constants).map((row) => row.map(String))]);
  printErrors("Pairs held out", heldOut);
  printErrors("Throughput by model", errors.byModel);
  printErrors("Throughput by chip", errors.byChip);
  printErrors("Time per token, other sources", errors.bySource);
  console.log(`\nThe 80% band holds ${percent(coverage.band)} of held-out rows.`);
  console.log(`With one measurement it holds ${percent(coverage.measuredBand)}.`);
}

function toJson(calibration: Calibration): string {
  const shorten = (_key: string, value: unknown): unknown =>
    typeof value === "number" ? Number(value.toFixed(JSON_DIGITS)) : value;
  return `${JSON.stringify(calibration, shorten, 2)}\n`;
}

const program = new Command("calibrate")
  .description("Refits the serving forecast, and reports its error on held-out pairs.")
  .argument("<dir>", "the folder that holds serving/measurements.csv")
  .option("--out <file>", "also write the result as JSON, for the catalog")
  .option("--strict", "also hold out whole chips, and whole models")
  .action(async (dir: string, { out, strict }: { out?: string; strict?: true }) => {
    const measurements = readMeasurements(dir);
    const calibration = calibrate(measurements);
    print(calibration);
    if (out) writeFileSync(out, toJson(calibration));
    if (!strict) return;
    printErrors("Throughput, held out by", {
      chip: summarize(ratiosOf(holdOut(measurements.fitted, ({ row }) => row.hardware))),
      model: summarize(ratiosOf(holdOut(measurements.fitted, ({ row }) => row.model))),
    });
  });

program.parseAsync().catch((error: Error) => program.error(`calibrate: ${error.message}`));
