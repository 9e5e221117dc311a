/** The method of each function used: what it gives, then each calculation's steps in words. */

import { describeDefault } from "../../calc/cell-function";
import type { Step, Tree } from "../../calc/tree";
import { inWords } from "../../calc/words";
import { findFunction, MODEL_FUNCTIONS } from "../../model/registry";
import { CALLED_BY_USERS, outline } from "../workings/calculation-row";
import { jumpTo } from "../workings/cells";
import type { WorkingsSheet } from "../workings/workings";
import { BLANK, note, text, withProse, type Line } from "./lines";

export function methods(
  functionIds: ReadonlySet<string>,
  sheets: readonly WorkingsSheet[],
): Line[] {
  const functions = [...functionIds].sort().flatMap((id) => findFunction(id) ?? []);
  if (functions.length === 0) return [note("The workbook calls no CPST function.")];
  const trees = allTrees();

  const purposes = functions.map(({ id, description }) => {
    const title = MODEL_FUNCTIONS.find((fn) => fn.id === id)?.calc.title;
    return withProse(
      [text(`CPST.${id}`, "strong")],
      title ? `${description} See "${title}".` : description,
    );
  });
  const steps = sheets.flatMap(({ title, name }) => {
    const tree = trees.get(title);
    if (!tree) return [];
    const link = jumpTo({ sheet: name, row: 0, column: 0 }, title);
    return [
      BLANK,
      { cells: [link] },
      ...defaults(tree),
      ...tree.steps.map((step) => stepLine(step, tree)),
    ];
  });
  return [...purposes, ...steps];
}

function allTrees(): Map<string, Tree> {
  const trees = new Map<string, Tree>();
  const add = (tree: Tree): void => {
    if (trees.has(tree.title)) return;
    trees.set(tree.title, tree);
    for (const step of tree.steps) if ("callee" in step) add(step.callee);
  };
  for (const fn of MODEL_FUNCTIONS) add(fn.tree);
  return trees;
}

/** Only a calculation that users call has inputs that they can leave out. */
function defaults({ title, inputs }: Tree): Line[] {
  if (!CALLED_BY_USERS.has(title)) return [];
  const listed = Object.values(inputs).flatMap((input) => {
    const fallback = describeDefault(input, inputs);
    return fallback ? [`${input.label}: ${fallback}`] : [];
  });
  if (listed.length === 0) return [];
  return [withProse([text("Defaults, where not given", "note")], listed.join("; "), "note")];
}

function stepLine(step: Step, tree: Tree): Line {
  if (step.kind === "guard") {
    return withProse(
      [text(`Gives ${step.code} if`, "note")],
      `${inWords(step.when, tree)}: ${outline(step.message)}`,
      "note",
    );
  }
  const label = text(step.unit ? `${step.label} (${step.unit})` : step.label);
  if (step.kind === "value") return withProse([label], inWords(step.expr, tree));
  const times = step.kind === "rows" ? `Rows: ${inWords(step.count, tree)}. Each` : "This";
  return withProse([label], `${times} is worked out in "${step.callee.title}".`);
}
