/** Other inputs for a function's worked example, for the test that walks the registry. */

import fc from "fast-check";
import type { CellFunction } from "../../src/calc/cell-function";
import { isScalar, type Input } from "../../src/calc/inputs";
import { ModelFunction } from "../../src/calc/model-function";
import { attempt, Problem } from "../../src/calc/problem";
import { trace } from "../../src/calc/trace";
import type { Tree } from "../../src/calc/tree";
import { FUNCTIONS } from "../../src/model/registry";
import { exampleArgs } from "../support/functions";

export type Args = (any[][] | null)[];

/** Cells that change together: one input, or a whole series. */
interface Knob {
  argument: number;
  cells: [row: number, column: number][];
  input?: Input;
}

/** The example, with each input that it leaves at a default given a cell as well. */
export function spelledOut(fn: CellFunction): Args {
  const args: Args = structuredClone(exampleArgs(fn)) as Args;
  if (!(fn instanceof ModelFunction)) return args;
  const sources = fn.bind(args);
  const block: any[][] = [];
  fn.slots.forEach(({ input, positional }, slot) => {
    if (sources[slot] || !isScalar(input) || input.default === undefined) return;
    if (positional)
      args[fn.parameters.findIndex(({ name }) => name === input.label)] = [[input.default]];
    else block.push([input.label, input.default]);
  });
  const named = fn.parameters.filter(({ takes }) => takes !== "more").length;
  const padded = Array.from({ length: Math.max(named, args.length) }, (_, at) => args[at] ?? null);
  return block.length > 0 ? [...padded, block] : padded;
}

function knobsOf(fn: CellFunction, args: Args): Knob[] {
  const cellsOf = (argument: number) =>
    args[argument]!.flatMap((row, r) => row.map((_, c): [number, number] => [r, c]));
  if (!(fn instanceof ModelFunction)) {
    return args.flatMap((arg, argument) =>
      typeof arg?.[0][0] === "number" ? { argument, cells: cellsOf(argument) } : [],
    );
  }
  return fn.bind(args).flatMap((source, slot): Knob[] => {
    if (!source) return [];
    const { input } = fn.slots[slot];
    const { argument, row } = source;
    if (input.kind !== "table")
      return [{ argument, input, cells: row === undefined ? cellsOf(argument) : [[row, 1]] }];
    return cellsOf(argument).flatMap(([r, c]) => {
      const column = Object.values(input.columns).find(
        ({ label }) => label === args[argument]![0][c],
      );
      return r > 0 && column ? { argument, input: column, cells: [[r, c]] } : [];
    });
  });
}

function turned(args: Args, { argument, cells }: Knob, change: (value: any) => any): Args {
  const matrix = args[argument]!.map((row) => [...row]);
  for (const [r, c] of cells) matrix[r][c] = change(matrix[r][c]);
  return args.with(argument, matrix);
}

function rowCounts(tree: Tree, frame: any): unknown[] {
  return tree.steps.map((step) => {
    if (step.kind === "call") return rowCounts(step.callee, frame[step.name]);
    return step.kind === "rows"
      ? frame[step.name].map((row: any) => rowCounts(step.callee, row))
      : 0;
  });
}

/** The sizes that a copy fixes, or nothing if the call is refused. */
function shapeOf(fn: CellFunction, args: Args) {
  const result = fn.call(args);
  if (result[0][0] instanceof Problem) return undefined;
  const counts =
    fn instanceof ModelFunction &&
    attempt(() => rowCounts(fn.tree, trace(fn.tree, fn.read(args).values)));
  return JSON.stringify([result.length, result[0].length, counts]);
}

const NOISE = fc
  .sample(fc.integer({ min: 0, max: 999 }), { numRuns: 997, seed: 3, unbiased: true })
  .map((n) => n / 1000);

/** Changes each input in turn, and keeps every change that leaves an answer of the same shape. */
function varied(
  fn: CellFunction,
  args: Args,
  seed: number,
  change: (x: number, noise: number) => number,
): Args {
  const shape = shapeOf(fn, args);
  let position = seed;
  const noise = () => NOISE[position++ % NOISE.length];
  return knobsOf(fn, args).reduce((current, knob) => {
    const { input } = knob;
    const next = turned(current, knob, (value) => {
      if (input?.kind === "switch") return noise() < 0.5;
      if (input?.kind === "choice")
        return input.choices[Math.floor(noise() * input.choices.length)].toUpperCase();
      if (typeof value !== "number") return value;
      const changed = change(value, noise());
      return input?.kind === "number" && input.whole ? Math.round(changed) : changed;
    });
    return shapeOf(fn, next) === shape ? next : current;
  }, args);
}

function refused(fn: CellFunction, args: Args, bad: unknown, fromEnd: boolean): Args {
  const knobs = knobsOf(fn, args).filter(({ input }) => input?.kind !== "text");
  const tried = (fromEnd ? knobs.toReversed() : knobs).map((knob) =>
    turned(args, { ...knob, cells: knob.cells.slice(0, 1) }, () => bad),
  );
  return tried.find((each) => !shapeOf(fn, each)) ?? args;
}

export const VARIATIONS: Record<string, (fn: CellFunction, args: Args) => Args> = {
  "other inputs": (fn, args) =>
    varied(fn, args, 0, (x, noise) => (x === 0 ? noise / 10 : x * (0.7 + 0.6 * noise))),
  // Figures with one digit make ratios land on whole numbers, and costs tie.
  "round numbers": (fn, args) =>
    varied(fn, args, 400, (x, noise) => Number((x * (0.5 + noise)).toPrecision(1))),
  // Each variation is a slow run of LibreOffice, so the functions take turns at the kinds of fault.
  "a refused input": (fn, args) =>
    FUNCTIONS.indexOf(fn) % 2
      ? refused(fn, args, "enter value", false)
      : refused(fn, args, -7, true),
};
