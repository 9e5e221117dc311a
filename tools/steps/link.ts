/** Joins trees as they were read to their declared inputs and to each other. */
import { calcTitled } from "../../src/calc/calc";
import { stepNamed } from "../../src/calc/tree";
import type {
  CallStep,
  Expr,
  GuardStep,
  RowsStep,
  Step,
  Tree,
  ValueStep,
} from "../../src/calc/tree";
import { SubsetError } from "./subset";

/** As written: a key, all results of a call, or (`null`) all of the caller's own inputs. */
export type SourceArg = { readonly key: string; readonly expr: Expr } | { spread: string | null };

type Unlinked<S> = Omit<S, "callee" | "args"> & { callee: string; args: readonly SourceArg[] };
export type SourceStep = ValueStep | GuardStep | Unlinked<CallStep> | Unlinked<RowsStep>;

export interface SourceTree {
  /** The file and line of the calculation. */
  readonly place: string;
  readonly steps: readonly SourceStep[];
  readonly results: readonly string[];
}

export function linkTrees(sources: Readonly<Record<string, SourceTree>>): Tree[] {
  const linked = new Map<string, Tree>();

  function link(title: string): Tree {
    const known = linked.get(title);
    if (known) return known;
    const { inputs } = calcTitled(title);
    const { place, results } = sources[title];
    const steps: Step[] = [];

    const expand = (arg: SourceArg): [string, Expr][] => {
      if ("key" in arg) return [[arg.key, arg.expr]];
      const name = arg.spread;
      if (name === null) return Object.keys(inputs).map((key) => [key, { ref: [key] }]);
      const { callee } = stepNamed(steps, name) as CallStep;
      return callee.results.map((key) => [key, { ref: [name, key] }]);
    };

    for (const step of sources[title].steps) {
      if (step.kind !== "guard" && step.name in inputs) {
        throw new SubsetError(`${place}: an input is also named ${step.name}; rename the step.`);
      }
      if (step.kind === "value" || step.kind === "guard") {
        steps.push(step);
        continue;
      }
      const callee = link(step.callee);
      const taken = step.args
        .flatMap(expand)
        .filter(([key]) => key in callee.inputs && !(step.kind === "rows" && key === "row"));
      steps.push({ ...step, callee, args: Object.fromEntries(taken) });
    }
    const tree = { title, inputs, steps, results };
    linked.set(title, tree);
    return tree;
  }

  return Object.keys(sources).map(link);
}
