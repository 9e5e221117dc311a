/** The workbook in the form that Univer draws. */
import {
  BorderStyleTypes,
  CellValueType,
  HorizontalAlign,
  type ICellData,
  type IRange,
  type IStyleData,
  type IWorksheetData,
  VerticalAlign,
  WrapStrategy,
} from "@univerjs/core";
import { parseValue } from "numfmt";
import type { Calculator } from "../calculation/calculator";
import { type Area, areaAt, contains, indexes, overlap, WHOLE_SHEET } from "../workbook/area";
import { copiedTo } from "../workbook/formula";
import type { Cell, Sheet } from "../workbook/sheet";
import {
  type Border,
  DEFAULT_COLUMN_WIDTH_PT,
  DEFAULT_ROW_HEIGHT_PT,
  estimateWidthPt,
  type Style,
  toPixels,
} from "../workbook/style";
import { CellError } from "../workbook/value";

/** Rows are added in steps of this many, so that there is always room to paste. */
const ROW_STEP = 5_000;
const COLUMN_STEP = 26;
const LINE_HEIGHT_PER_FONT_PT = 1.36;
const INDENT_PX = 9;

const HORIZONTAL = {
  General: HorizontalAlign.UNSPECIFIED,
  Left: HorizontalAlign.LEFT,
  Center: HorizontalAlign.CENTER,
  Right: HorizontalAlign.RIGHT,
  CenterAcrossSelection: HorizontalAlign.CENTER,
};
const VERTICAL = {
  Top: VerticalAlign.TOP,
  Center: VerticalAlign.MIDDLE,
  Bottom: VerticalAlign.BOTTOM,
};
const LINES = {
  Hairline: BorderStyleTypes.HAIR,
  Thin: BorderStyleTypes.THIN,
  Medium: BorderStyleTypes.MEDIUM,
  Thick: BorderStyleTypes.THICK,
  Dash: BorderStyleTypes.DASHED,
  Dot: BorderStyleTypes.DOTTED,
  Double: BorderStyleTypes.DOUBLE,
  None: BorderStyleTypes.NONE,
};

export function toRange({ top, left, bottom, right }: Area): IRange {
  return { startRow: top, startColumn: left, endRow: bottom, endColumn: right };
}

export function toArea({ startRow, startColumn, endRow, endColumn }: IRange): Area {
  return { top: startRow, left: startColumn, bottom: endRow, right: endColumn };
}

function toStyleData(style: Style): IStyleData {
  const line = (border?: Border): { s: BorderStyleTypes; cl: { rgb: string } } | undefined =>
    border && {
      s: LINES[border.style === "Continuous" ? border.weight : border.style],
      cl: { rgb: border.color },
    };
  return {
    ff: `${style.fontName}, Carlito`,
    fs: style.fontSize,
    cl: { rgb: style.fontColor },
    bl: +style.bold,
    it: +style.italic,
    ul: { s: +style.underline },
    st: { s: +style.strikethrough },
    bg: style.fill ? { rgb: style.fill } : undefined,
    ht: HORIZONTAL[style.horizontal],
    vt: VERTICAL[style.vertical],
    tb: style.wrap ? WrapStrategy.WRAP : WrapStrategy.OVERFLOW,
    pd: style.indent ? { l: 2 + style.indent * INDENT_PX } : undefined,
    n: style.numberFormat === "General" ? undefined : { pattern: style.numberFormat },
    bd: { t: line(style.top), b: line(style.bottom), l: line(style.left), r: line(style.right) },
  };
}

/** A cell's style once its conditional formats are applied; the first rule in the list wins. */
export function shownStyle(
  calculator: Calculator,
  sheet: Sheet,
  row: number,
  column: number,
): Style {
  const highlights = [];
  for (const { area, formula, highlight, stopIfTrue } of sheet.conditionalFormats) {
    if (!contains(area, areaAt(row, column))) continue;
    const [[result]] = calculator.evaluate(copiedTo(formula, area, row, column), {
      sheet,
      row,
      column,
    });
    if (result !== true && !(typeof result === "number" && result !== 0)) continue;
    highlights.unshift(
      Object.fromEntries(Object.entries(highlight).filter(([, value]) => value !== undefined)),
    );
    if (stopIfTrue) break;
  }
  const style = sheet.styleAt(row, column);
  return highlights.length > 0 ? Object.assign({}, style, ...highlights) : style;
}

export function toCellData({ value, formula }: Cell, style: Style): ICellData {
  const data = { f: formula?.text, s: toStyleData(style) };
  if (value === null) return data;
  if (value instanceof CellError) return { ...data, v: value.code, t: CellValueType.STRING };
  if (typeof value === "string") {
    // Univer shows forced text with an apostrophe, so only text that needs one is forced.
    const needsApostrophe = /^[-+=@#']/.test(value) || parseValue(value);
    return {
      ...data,
      v: value,
      t: needsApostrophe ? CellValueType.FORCE_STRING : CellValueType.STRING,
    };
  }
  return {
    ...data,
    v: +value,
    t: typeof value === "number" ? CellValueType.NUMBER : CellValueType.BOOLEAN,
  };
}

/** Excel fits a row to its large or wrapped text unless a height was set. */
function rowHeightsPt(sheet: Sheet): number[] {
  const heights: number[] = [];
  sheet.forEachCell(WHOLE_SHEET, ({ value, style }, row, column) => {
    if (value === null || (!style.wrap && style.fontSize <= 11)) return;
    const isMerged = sheet.merges.some((merge) => overlap(merge, areaAt(row, column)));
    const width = estimateWidthPt(sheet.textAt(row, column), style);
    const lines =
      style.wrap && !isMerged ? Math.ceil(width / (sheet.widthPt(column) || Infinity)) : 1;
    heights[row] = Math.max(
      heights[row] ?? DEFAULT_ROW_HEIGHT_PT,
      lines * style.fontSize * LINE_HEIGHT_PER_FONT_PT,
    );
  });
  sheet.rows.forEach(({ sizePt }, row) => sizePt !== undefined && (heights[row] = sizePt));
  return heights;
}

/** All of a sheet but its cells. */
export function toLayout(sheet: Sheet): Partial<IWorksheetData> {
  const { rows, columns } = sheet.frozen;
  const roomFor = (used: number, step: number): number =>
    (Math.floor(used / step + 0.5) + 1) * step;
  const columnCount = roomFor(
    sheet.cells.reduce((most, cells) => Math.max(most, cells.length), 0),
    COLUMN_STEP,
  );
  const rowData: IWorksheetData["rowData"] = {};
  rowHeightsPt(sheet).forEach((height, row) => (rowData[row] = { h: toPixels(height), ia: 0 }));
  sheet.rows.forEach(
    ({ hidden, style }, row) =>
      (rowData[row] = { ...rowData[row], hd: +!!hidden, s: style && toStyleData(style) }),
  );
  const columnData = indexes(0, columnCount - 1).map((column) => {
    const { sizePt = DEFAULT_COLUMN_WIDTH_PT, hidden, style } = sheet.columns[column] ?? {};
    return { w: toPixels(sizePt), hd: +!!hidden, s: style && toStyleData(style) };
  });
  return {
    id: sheet.id,
    name: sheet.name,
    tabColor: sheet.tabColor,
    hidden: +(sheet.visibility !== "Visible"),
    showGridlines: +sheet.showGridlines,
    freeze: { xSplit: columns, ySplit: rows, startRow: rows || -1, startColumn: columns || -1 },
    rowCount: roomFor(sheet.cells.length, ROW_STEP),
    columnCount,
    defaultRowHeight: toPixels(DEFAULT_ROW_HEIGHT_PT),
    defaultStyle: toStyleData(sheet.style),
    mergeData: sheet.merges.map(toRange),
    rowData,
    columnData: { ...columnData },
  };
}
