import { readFileSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";

/** One row of the table. A check that does not pass fails the command. */
export interface Check {
  readonly name: string;
  readonly expected: string;
  readonly actual: string;
  readonly passed: boolean;
}

/** Holds one area of the product against the outside data in `dir`. */
export type Validation = (dir: string) => Check[] | Promise<Check[]>;

/** Passes when `actual` is a number within `tolerance` of `expected`. */
export function near(name: string, actual: unknown, expected: number, tolerance = 0): Check {
  return {
    name,
    expected: tolerance > 0 ? `${expected} ± ${tolerance}` : String(expected),
    actual: String(typeof actual === "number" ? Number(actual.toPrecision(15)) : actual),
    passed: typeof actual === "number" && Math.abs(actual - expected) <= tolerance,
  };
}

export function readCsv(dir: string, path: string): Record<string, string>[] {
  const text = readFileSync(join(dir, path), "utf8");
  return Papa.parse<Record<string, string>>(text, { header: true, skipEmptyLines: true }).data;
}
