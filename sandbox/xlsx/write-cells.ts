import { type Format, Formula, Url, type Worksheet } from "wasm-xlsxwriter/web";
import { areaAt, WHOLE_SHEET } from "../workbook/area";
import type { Hyperlink } from "../workbook/features";
import type { Cell, Sheet } from "../workbook/sheet";
import type { Style } from "../workbook/style";
import { CellError, ERROR_CODES, type Value } from "../workbook/value";
import { callsAddIn } from "./stored-formula";

/**
 * The writer guesses a cached value's type from its spelling, and cannot write an error or a
 * spilled text without a formula. These two marks get past it, and `removeMarks` takes them out.
 */
const IS_TEXT = "\uE000text\uE000";
const NO_FORMULA = "\uE000none\uE000";

export function removeMarks(sheetXml: string): string {
  return sheetXml.replaceAll(IS_TEXT, "").replaceAll(`<f>${NO_FORMULA}</f>`, "");
}

export interface CellWriting {
  formatOf(style: Style): Format;
  store(formula: string): string;
}

function cached(value: Value): string {
  // Excel saves its newer errors, such as #SPILL!, as #VALUE!.
  if (value instanceof CellError) return ERROR_CODES.includes(value.code) ? value.code : "#VALUE!";
  return typeof value === "string" ? IS_TEXT + value : String(value ?? 0).toUpperCase();
}

function toUrl({ address, documentReference, screenTip }: Hyperlink): Url {
  const url = new Url(address ?? `internal:${documentReference}`);
  return screenTip ? url.setTip(screenTip) : url;
}

function writeCell(
  out: Worksheet,
  cell: Cell,
  row: number,
  column: number,
  writing: CellWriting,
): void {
  const { value, formula } = cell;
  const format = writing.formatOf(cell.style);
  if (cell.link) out.writeUrl(row, column, toUrl(cell.link));
  if (formula) {
    const text = writing.store(formula.text);
    const stored = new Formula(text).setResult(cached(value));
    const { bottom, right } = formula.spill ?? areaAt(row, column);
    const isDynamic = formula.spill || formula.blocked || formula.isArray || callsAddIn(text);
    if (isDynamic)
      out.writeDynamicArrayFormulaWithFormat(row, column, bottom, right, stored, format);
    else out.writeFormulaWithFormat(row, column, stored, format);
  } else if (value === null) {
    out.writeBlank(row, column, format);
  } else if (
    value instanceof CellError ||
    value === "" ||
    (cell.spilledFrom && typeof value === "string")
  ) {
    out.writeFormulaWithFormat(
      row,
      column,
      new Formula(NO_FORMULA).setResult(cached(value)),
      format,
    );
  } else {
    out.writeWithFormat(row, column, value, format);
  }
}

export function writeCells(out: Worksheet, sheet: Sheet, writing: CellWriting): void {
  for (const { top, left, bottom, right } of sheet.merges) {
    out.mergeRange(top, left, bottom, right, "", writing.formatOf(sheet.styleAt(top, left)));
  }
  sheet.forEachCell(WHOLE_SHEET, (cell, row, column) => writeCell(out, cell, row, column, writing));
}
