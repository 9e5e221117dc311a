/** The step tree: a calculation's source as data. tools/steps reads it at build time. */
import type { Inputs } from "./inputs";
import type { OperatorName } from "./operator-words";
import type { ErrorCode } from "./problem";

export type Infix = "+" | "-" | "*" | "/" | "^" | "<" | "<=" | ">" | ">=" | "=" | "<>";

/** `and`, `or` and `if` evaluate only what they need. `nothing` is an optional input left out. */
export type Syntax = "neg" | "not" | "and" | "or" | "if" | "join" | "omitted" | "nothing";

export type Expr =
  | number
  | boolean
  | { readonly text: string }
  /** An input or an earlier step, then any results of calls, or a part of a table or pair. */
  | { readonly ref: readonly string[] }
  /** One result of every row of an earlier `rows` step. */
  | { readonly rows: string; readonly column: string }
  | { readonly op: Infix | Syntax | OperatorName; readonly args: readonly Expr[] };

export interface Labelled {
  readonly label: string;
  readonly unit: string;
}

export interface ValueStep extends Labelled {
  readonly kind: "value";
  readonly name: string;
  readonly expr: Expr;
}

/** Stops the whole call, at whatever depth it stands. The first guard that trips is reported. */
export interface GuardStep {
  readonly kind: "guard";
  readonly when: Expr;
  readonly code: ErrorCode;
  readonly message: Expr;
}

/** By the callee's input key. `row` is absent from a `rows` step, which counts it from 1. */
export type Args = Readonly<Record<string, Expr>>;

export interface CallStep extends Labelled {
  readonly kind: "call";
  readonly name: string;
  readonly callee: Tree;
  readonly args: Args;
}

export interface RowsStep extends Omit<CallStep, "kind"> {
  readonly kind: "rows";
  readonly count: Expr;
  /** For an input of the callee, the result of the row above that feeds it. */
  readonly carry: Readonly<Record<string, string>>;
}

export type NamedStep = ValueStep | CallStep | RowsStep;
export type Step = NamedStep | GuardStep;

export interface Tree {
  readonly title: string;
  readonly inputs: Inputs;
  readonly steps: readonly Step[];
  /** The inputs and steps that the calculation returns. */
  readonly results: readonly string[];
}

export function stepNamed(steps: readonly Step[], name: string): NamedStep | undefined {
  return steps.find((step): step is NamedStep => step.kind !== "guard" && step.name === name);
}

/** The input or step at the end of a path that leads through calls or rows. */
export function labelledAt(tree: Tree, [name, ...rest]: readonly string[]): Labelled {
  const step = stepNamed(tree.steps, name);
  if (step && step.kind !== "value" && rest.length > 0) return labelledAt(step.callee, rest);
  return step ?? tree.inputs[name];
}
