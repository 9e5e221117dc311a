/** Reads the bound arguments into checked values, with defaults applied. */
import type { Slot, Source, Sources } from "./bind";
import { describeSize, isSingle, type Argument, type Matrix } from "./cells";
import { checkSeries, checkSeriesPair, checkTable } from "./check-range";
import { allowed, checkScalar } from "./check-scalar";
import { isRequired, isScalar, type ScalarInput } from "./inputs";
import { refuse } from "./problem";
import type { Frame } from "./trace";

/** A range that was given where one value belongs. */
export interface Sweep {
  readonly key: string;
  readonly input: ScalarInput;
  readonly range: Matrix;
}

export interface Reading {
  /** By input key. A swept or free input has no value yet. */
  readonly values: Frame;
  readonly sweeps: readonly Sweep[];
  /** Omitted inputs that take another input's value, and so move with it. */
  readonly followers: readonly (readonly [key: string, leader: string])[];
}

export function follow({ followers }: Reading, values: Frame): void {
  for (const [key, leader] of followers) values[key] = values[leader];
}

/** The values with one input changed, and those that follow it. */
export function withValue(reading: Reading, key: string, value: number): Frame {
  const values = { ...reading.values, [key]: value };
  for (const [follower, leader] of reading.followers) {
    if (follower !== key) values[follower] = values[leader];
  }
  return values;
}

export function refuseSweeps({ sweeps }: Reading, why: string): void {
  for (const { input, range } of sweeps) {
    refuse(`${input.label} is ${describeSize(range)}; it must be one value, as ${why}.`);
  }
}

function refuseMissing({ input, positional }: Slot): never {
  const rule = isScalar(input) ? allowed(input) : "a range";
  const remedy = positional ? "" : ` Add it to a block, or as a pair: "${input.label}", value.`;
  return refuse(`${input.label} is missing; it must be ${rule}.${remedy}`);
}

export class Reader {
  private readonly defaults: Frame;

  constructor(private readonly slots: readonly Slot[]) {
    // Copying one object that has every key keeps property access fast in the calculation.
    this.defaults = {
      ...Object.fromEntries(
        slots.map(({ key, input }) => [key, isScalar(input) ? input.default : undefined]),
      ),
    };
  }

  /** The input named `free` is left for the caller to set, whatever was given for it. */
  read(args: readonly Argument[], sources: Sources, free?: string): Reading {
    const values = { ...this.defaults };
    const sweeps: Sweep[] = [];
    const followers: [string, string][] = [];
    for (let index = 0; index < this.slots.length; index++) {
      const slot = this.slots[index];
      const { key, input } = slot;
      const source = sources[index];
      if (key === free) continue;
      if (source) values[key] = valueAt(slot, args[source.argument] as Matrix, source, sweeps);
      else if (isRequired(input)) refuseMissing(slot);
      else if (input.kind === "number" && input.defaultFrom) {
        followers.push([key, input.defaultFrom]);
      }
    }
    const reading = { values, sweeps, followers };
    follow(reading, values);
    return reading;
  }
}

function valueAt({ key, input }: Slot, range: Matrix, { row }: Source, sweeps: Sweep[]): unknown {
  if (input.kind === "series") return checkSeries(input, range);
  if (input.kind === "seriesPair") return checkSeriesPair(input, range);
  if (input.kind === "table") return checkTable(input, range);
  if (row !== undefined) return checkScalar(input, range[row][1]);
  if (isSingle(range)) return checkScalar(input, range[0][0]);
  sweeps.push({ key, input, range });
  return undefined;
}
