/** Runs a step tree and keeps every step's value. Cells use the plain function, which is faster. */
import * as operators from "./operators";
import { Problem } from "./problem";
import type { Args, Expr, Infix, RowsStep, Tree } from "./tree";

/** Inputs and steps by name. A call holds the callee's frame, and `rows` a list of frames. */
export type Frame = Record<string, unknown>;

/** Leads from a calculation's results to one value; a number picks a row, counted from 0. */
export type ResultPath = readonly (string | number)[];

export function valueAtPath(results: object, path: ResultPath): unknown {
  let found: unknown = results;
  for (const part of path) found = (found as Frame)[part];
  return found;
}

const INFIX: Readonly<Record<Infix, (a: number, b: number) => number | boolean>> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "^": (a, b) => a ** b,
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
  "=": (a, b) => a === b,
  "<>": (a, b) => a !== b,
};

const EAGER = {
  ...operators,
  ...INFIX,
  neg: (x: number) => -x,
  not: (x: boolean) => !x,
  join: (...parts: unknown[]) => parts.join(""),
  omitted: (x: unknown) => x === undefined,
  nothing: () => undefined,
};

export function evaluate(expr: Expr, frame: Frame): unknown {
  if (typeof expr !== "object") return expr;
  if ("text" in expr) return expr.text;
  if ("ref" in expr) return valueAtPath(frame, expr.ref);
  if ("rows" in expr) return (frame[expr.rows] as Frame[]).map((row) => row[expr.column]);
  const [first, second, third] = expr.args;
  if (expr.op === "if") return evaluate(evaluate(first, frame) ? second : third, frame);
  if (expr.op === "and") return evaluate(first, frame) && evaluate(second, frame);
  if (expr.op === "or") return evaluate(first, frame) || evaluate(second, frame);
  const run = EAGER[expr.op] as (...args: unknown[]) => unknown;
  return run(...expr.args.map((arg) => evaluate(arg, frame)));
}

function evaluateArgs(args: Args, frame: Frame): Frame {
  return Object.fromEntries(Object.entries(args).map(([key, arg]) => [key, evaluate(arg, frame)]));
}

function traceRows(step: RowsStep, frame: Frame): Frame[] {
  const values = evaluateArgs(step.args, frame);
  const count = evaluate(step.count, frame) as number;
  const frames: Frame[] = [];
  for (let row = 1; row <= count; row++) {
    const done = trace(step.callee, { ...values, row });
    for (const [input, result] of Object.entries(step.carry)) values[input] = done[result];
    frames.push(done);
  }
  return frames;
}

/** Throws the Problem of the first guard that trips, as the plain function does. */
export function trace(tree: Tree, values: Frame): Frame {
  const frame = { ...values };
  for (const step of tree.steps) {
    if (step.kind === "value") frame[step.name] = evaluate(step.expr, frame);
    else if (step.kind === "rows") frame[step.name] = traceRows(step, frame);
    else if (step.kind === "call") {
      frame[step.name] = trace(step.callee, evaluateArgs(step.args, frame));
    } else if (evaluate(step.when, frame)) {
      throw new Problem(step.code, String(evaluate(step.message, frame)));
    }
  }
  return frame;
}
