/** How a calculation's results are laid out in cells. */
import type { Scalar } from "./inputs";
import type { ResultPath } from "./trace";
import { labelledAt, stepNamed, type Labelled, type Tree } from "./tree";

/** A returned step, or a result of a returned call: "roic" or "today.revenue". */
type Path<O> = {
  [K in keyof O & string]: O[K] extends Scalar
    ? K
    : O[K] extends readonly unknown[]
      ? never
      : `${K}.${Path<O[K]>}`;
}[keyof O & string];

type RowKeys<Part> = Part extends readonly (infer Row)[] ? keyof Row : keyof Part;

export type LayoutOf<O> =
  /** One result, which broadcasts. */
  | { readonly value: Path<O> }
  /** Rows of label, value and unit. */
  | { readonly report: readonly Path<O>[] }
  /** Under a header row, the rows of each named `rows` step, or one row for a named call. */
  | {
      readonly table: readonly (keyof O & string)[];
      readonly columns: readonly (RowKeys<Exclude<O[keyof O], Scalar>> & string)[];
    };

export type Layout =
  | { readonly value: string }
  | { readonly report: readonly string[] }
  | { readonly table: readonly string[]; readonly columns: readonly string[] };

/** Fixed text, or where to find the value. */
export type LayoutCell = string | ResultPath;

export function heading({ label, unit }: Labelled): string {
  return unit === "" || unit === "share" ? label : `${label} (${unit})`;
}

function returns(tree: Tree, part: string, column: string): boolean {
  const step = stepNamed(tree.steps, part);
  return step !== undefined && step.kind !== "value" && step.callee.results.includes(column);
}

/** The label and unit of the value, of each row of a report, or of each column of a table. */
export function outputsOf(layout: Layout, tree: Tree): Labelled[] {
  if ("value" in layout) return [labelledAt(tree, layout.value.split("."))];
  if ("report" in layout) return layout.report.map((path) => labelledAt(tree, path.split(".")));
  return layout.columns.map((column) => {
    const part = layout.table.find((name) => returns(tree, name, column));
    return labelledAt(tree, [part ?? layout.table[0], column]);
  });
}

/** What stands in each cell. `rowCount` gives the length of a `rows` step. */
export function layoutCells(
  layout: Layout,
  tree: Tree,
  rowCount: (step: string) => number,
): LayoutCell[][] {
  if ("value" in layout) return [[layout.value.split(".")]];
  const outputs = outputsOf(layout, tree);
  if ("report" in layout) {
    return outputs.map(({ label, unit }, row) => [label, layout.report[row].split("."), unit]);
  }
  const body = layout.table.flatMap((part) => {
    const starts: ResultPath[] =
      stepNamed(tree.steps, part)?.kind === "rows"
        ? Array.from({ length: rowCount(part) }, (_, row) => [part, row])
        : [[part]];
    const filled = layout.columns.map((column) => returns(tree, part, column));
    return starts.map((start) =>
      layout.columns.map((column, index) => (filled[index] ? [...start, column] : "")),
    );
  });
  return [outputs.map(heading), ...body];
}
