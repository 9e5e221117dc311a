/** Dresses the cells that a CPST call will fill, from its declared units and a result like it. */

import type { CellFunction } from "../calc/cell-function";
import type { Result } from "../calc/cells";
import { outputsOf } from "../calc/layout";
import { ModelFunction } from "../calc/model-function";
import { formatFor, FORMATS, isShare } from "./formats";
import { type DressedCell, type Formula, styled } from "./plan";

/** One format for figures that stand in a column together. */
export function resultFormat(unit: string, values: readonly unknown[]): string {
  if (isShare(unit)) return FORMATS.percent;
  const sizes = values.filter((value) => typeof value === "number").map(Math.abs);
  const largest = sizes.reduce((most, size) => Math.max(most, size), 0);
  if (largest >= 1000 || largest < 1) return formatFor(unit, largest);
  return sizes.every(Number.isInteger) ? formatFor(unit, largest) : FORMATS.ratio;
}

/** The unit of each column of a table, or of a single result. A report states its own. */
export function unitsOf(fn: CellFunction): string[] {
  if (!(fn instanceof ModelFunction)) return [];
  return outputsOf(fn.layout, fn.tree).map(({ unit }) => unit);
}

export function isReport(fn: CellFunction): boolean {
  return fn instanceof ModelFunction && "report" in fn.layout;
}

/** The call in the top left cell, and room for the rest. `sample` gives the size and the formats. */
export function spillCells(fn: CellFunction, call: Formula, sample: Result): DressedCell[][] {
  const cells = dress(fn, sample);
  cells[0][0] = { ...cells[0][0], value: call };
  return cells;
}

function dress(fn: CellFunction, sample: Result): DressedCell[][] {
  const units = unitsOf(fn);
  if (sample.length === 1 && sample[0].length === 1) {
    return [[styled("result", undefined, resultFormat(units[0] ?? "", sample[0]))]];
  }
  if (isReport(fn)) {
    return sample.map(([, value, unit]) => [
      { format: FORMATS.general },
      styled("formula", undefined, resultFormat(String(unit), [value])),
      styled("unit"),
    ]);
  }
  const [header, ...body] = sample;
  const unitColumn = header.indexOf("Unit");
  const columns = header.map((_, column) => body.map((line) => line[column]));
  const isText = columns.map((values) => values.every((value) => typeof value === "string"));
  const formats = columns.map((values, column) => resultFormat(units[column] ?? "", values));
  return [
    header.map((_, column) =>
      styled(isText[column] ? "header" : "headerRight", undefined, FORMATS.general),
    ),
    ...body.map((line) =>
      line.map((value, column) => {
        if (isText[column]) return {};
        const format =
          unitColumn < 0 ? formats[column] : resultFormat(String(line[unitColumn]), [value]);
        return styled("formula", undefined, format);
      }),
    ),
  ];
}
