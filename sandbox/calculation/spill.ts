import {
  type Area,
  areaAt,
  contains,
  mapArea,
  overlap,
  sizeOf,
  WHOLE_SHEET,
} from "../workbook/area";
import type { Formula } from "../workbook/formula";
import { hasContent } from "../workbook/sheet";
import { CellError, type Value } from "../workbook/value";

function isFree(formula: Formula, area: Area): boolean {
  const { sheet } = formula;
  let free = contains(WHOLE_SHEET, area) && !sheet.merges.some((merge) => overlap(merge, area));
  sheet.forEachCell(area, (cell) => {
    if (hasContent(cell) && (cell.formula ?? cell.spilledFrom) !== formula) free = false;
  });
  return free;
}

function sameArea(a: Area | undefined, b: Area | undefined): boolean {
  return a && b ? contains(a, b) && contains(b, a) : a === b;
}

/** Writes a formula's result into its cell, and into its neighbors if there is room. */
export function placeResult(formula: Formula, rows: Value[][]): void {
  const { sheet, row: top, column: left } = formula;
  const area = areaAt(top, left, rows.length, rows[0].length);
  const spills = sizeOf(area) > 1;
  formula.blocked = spills && !isFree(formula, area) ? area : undefined;
  const spill = spills && !formula.blocked ? area : undefined;

  const anchor = sheet.cell(top, left);
  if (!sameArea(formula.spill, spill)) {
    sheet.withdrawSpill(formula);
    // A new size is a change to whoever reads `A1#`, even if the first value stays.
    sheet.store(anchor, null);
    formula.spill = spill;
  }
  if (formula.blocked)
    return sheet.store(anchor, new CellError("#SPILL!", "The spill range is not blank."));
  mapArea(area, (row, column) => {
    const cell = sheet.cell(row, column);
    if (cell !== anchor) cell.spilledFrom = formula;
    sheet.store(cell, rows[row - top][column - left]);
  });
}

/** Fills the formula's cells with one error, so that its readers see neither blanks nor old values. */
export function placeError(formula: Formula, error: CellError): void {
  const { sheet, row, column, spill } = formula;
  sheet.forEachCell(spill ?? areaAt(row, column), (cell) => {
    if ((cell.formula ?? cell.spilledFrom) === formula) sheet.store(cell, error);
  });
}
