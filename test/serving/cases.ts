import fc from "fast-check";
import { findProfile, listProfiles } from "../../src/catalog";
import { valueOf } from "../../src/catalog/types";
import { callFunction } from "../../src/model/call";

export const blockOf = (id: string) => findProfile(id)!.rows.map((row) => [row.label, row.value]);

const WORKLOAD = {
  Precision: "fp8",
  "Chips per replica": 8,
  Concurrency: 32,
  "Input tokens per request": 1000,
  "Output tokens per request": 1000,
  "P99 budget": 40_000,
  "Tasks per month": 1e7,
};

/** The three blocks of a serving function. */
export function blocks(chip: string, model: string, workload: Record<string, any> = {}): any[] {
  return [blockOf(chip), blockOf(model), Object.entries({ ...WORKLOAD, ...workload })];
}

const ids = (kind: "hardware" | "model") => fc.constantFrom(...listProfiles(kind).map((p) => p.id));
export const between = (min: number, max: number) => fc.double({ min, max, noNaN: true });

/** Any catalog chip and model, with a workload under which the model fits. */
export const anyCase = fc
  .record({
    chip: ids("hardware"),
    model: ids("model"),
    workload: fc.record({
      Precision: fc.constantFrom("bf16", "fp8", "fp4", "int4"),
      "Chips per replica": fc.constantFrom(1, 2, 3, 4, 8, 16, 64),
      Concurrency: fc.integer({ min: 1, max: 2000 }),
      "Input tokens per request": fc.integer({ min: 1, max: 24_000 }),
      "Output tokens per request": fc.integer({ min: 1, max: 8000 }),
      "Cached share": fc.constantFrom(0, 0.5, 1),
      "Data-parallel attention": fc.boolean(),
      "Budget per token": fc.boolean(),
      "Speculative speed-up": fc.constantFrom(1, 1, 2.5),
      "Chip-hour price": fc.constant(3),
    }),
  })
  .map(({ chip, model, workload }) => ({
    args: blocks(chip, model, workload),
    workload,
    bandwidth: Number(valueOf(findProfile(chip)!, "Bandwidth")),
  }))
  .filter(({ args }) => typeof callFunction("SERVING_TPS", ...args)[0][0] === "number");
