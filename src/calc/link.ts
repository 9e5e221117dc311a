import { calcTitled, type AnyCalc } from "./calc";
import generated from "./steps.generated.json";
import {
  stepNamed,
  type Expr,
  type SourceArg,
  type SourceTree,
  type Step,
  type Tree,
} from "./tree";

type Sources = Readonly<Record<string, SourceTree>>;

const linked = new Map<AnyCalc, Tree>();

/** The calculation's step tree, with its callees in place and its spreads expanded. */
export function treeOf(calc: AnyCalc, sources = generated as unknown as Sources): Tree {
  const tree = linked.get(calc) ?? link(calc, sources);
  linked.set(calc, tree);
  return tree;
}

function link({ title, inputs }: AnyCalc, sources: Sources): Tree {
  const source = sources[title];
  if (!source) throw new Error(`"${title}" has no step tree. Run "npm run steps".`);
  const steps: Step[] = [];

  const expand = (arg: SourceArg): [string, Expr][] => {
    if ("key" in arg) return [[arg.key, arg.expr]];
    const name = arg.spread;
    if (name === null) return Object.keys(inputs).map((key) => [key, { ref: [key] }]);
    const call = stepNamed(steps, name);
    return call?.kind === "call"
      ? call.callee.results.map((key) => [key, { ref: [name, key] }])
      : [];
  };

  for (const step of source.steps) {
    if (step.kind !== "guard" && step.name in inputs) {
      throw new Error(`"${title}" has an input and a step named ${step.name}; rename the step.`);
    }
    if (step.kind === "value" || step.kind === "guard") {
      steps.push(step);
      continue;
    }
    const callee = treeOf(calcTitled(step.callee), sources);
    const taken = step.args
      .flatMap(expand)
      .filter(([key]) => key in callee.inputs && !(step.kind === "rows" && key === "row"));
    steps.push({ ...step, callee, args: Object.fromEntries(taken) });
  }
  return { title, inputs, steps, results: source.results };
}
