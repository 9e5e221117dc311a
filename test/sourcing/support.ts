import { listPresets } from "../../src/catalog";
import { EXAMPLE_ARGS } from "../../src/model/sourcing/example";
import { records } from "../support/functions";

export const SERVERLESS = "Serverless API";
export const PROVISIONED = "Provisioned throughput";
export const BARE_METAL = "Dedicated bare metal";
export const OWNED = "Owned in colocation";
export const REFERENCE = "Open model API";
export const HARDWARE = ["Spot", "On-demand", "Reserved", BARE_METAL, OWNED];

export const BUYER_PRESETS = listPresets().filter(({ id }) => id !== "fleet-owner");

export function presetArgs({ profiles, shape }: any): any[] {
  const block = (kind: string) =>
    profiles.find((one: any) => one.kind === kind).rows.map((row: any) => [row.label, row.value]);
  const hours = shape.weekday.map((level: number, hour: number) => [level, shape.weekend[hour]]);
  const rest = ["prices", "offer", "hardware", "model", "rental", "sourcing"].map(block);
  return [block("workload"), hours, ...rest];
}

/** The worked case without its measurements. */
export const UNMEASURED = EXAMPLE_ARGS.map((rows) =>
  rows.filter(([label]) => !String(label).startsWith("Measured")),
);

/** The lines of RUNGS by name, with short keys for the costs. */
export function rungs(changes: object = {}, args: readonly any[] = EXAMPLE_ARGS) {
  const lines = records("RUNGS", ...args, ...Object.entries(changes).flat());
  const short = (line: any) => ({
    ...line,
    low: line["Low (per successful task)"],
    expected: line["Expected (per successful task)"],
    high: line["High (per successful task)"],
    monthly: line["Monthly total"],
  });
  return Object.fromEntries(lines.map((line) => [line.Rung, short(line)])) as Record<string, any>;
}

export function recommended(table: Record<string, any>) {
  return Object.keys(table).filter((name) => table[name].Recommended === "Yes");
}
