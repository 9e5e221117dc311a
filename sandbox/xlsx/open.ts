import { parseA1Range } from "@borgar/fx";
import type {
  Cell as StoredCell,
  GridSize,
  Workbook as StoredWorkbook,
  Worksheet as StoredSheet,
} from "@jsfkit/types";
import {
  type Area,
  areaOf,
  indexes,
  isWholeRows,
  mapArea,
  sizeOf,
  WHOLE_SHEET,
} from "../workbook/area";
import type { Formula } from "../workbook/formula";
import type { Line, Sheet } from "../workbook/sheet";
import { DEFAULT_STYLE, type Style, toPoints } from "../workbook/style";
import { CellError, type Value } from "../workbook/value";
import { Workbook } from "../workbook/workbook";
import { type AddIn, readSettings } from "./add-in-parts";
import {
  attribute,
  child,
  childrenOf,
  descendants,
  type Element,
  flag,
  numberAttribute,
  Package,
} from "./package";
import { readPageSetup } from "./page-setup";
import { readCharts } from "./read-charts";
import { colorOf, readHighlight, readRules } from "./rules";
import { fromStored } from "./stored-formula";
import { readStyles } from "./styles";

const WORKBOOK = "xl/workbook.xml";
/** A file counts column widths in digits of the default font. */
const DIGIT_WIDTH_PX = 7;
const VISIBILITY = ["Visible", "Hidden", "VeryHidden"] as const;

const toArea = (address: string): Area => areaOf(parseA1Range(address)!);

function valueOf({ v: value, t: type }: StoredCell): Value {
  return type === "e" ? new CellError(String(value)) : (value ?? null);
}

/** The reader gives a row's height in points, and 0 for a hidden row. */
function readRows(sizes: GridSize[] = []): Line[] {
  const rows: Line[] = [];
  for (const { start, end, size } of sizes) {
    if (size === undefined) continue;
    for (const number of indexes(start, end))
      rows[number - 1] = size ? { sizePt: size } : { hidden: true };
  }
  return rows;
}

function readColumns(root: Element): Line[] {
  const columns: Line[] = [];
  for (const element of childrenOf(child(root, "cols"))) {
    const [first, last, digits] = ["min", "max", "width"].map((name) =>
      numberAttribute(element, name),
    );
    const line = {
      sizePt: digits && toPoints(Math.round(digits * DIGIT_WIDTH_PX)),
      hidden: flag(element, "hidden"),
    };
    for (const number of indexes(first!, last!)) columns[number - 1] = { ...line };
  }
  return columns;
}

/** Returns the formulas that came with a cached value. */
function readCells(sheet: Sheet, stored: StoredSheet, styles: Style[]): Formula[] {
  const calculated: Formula[] = [];
  for (const [address, source] of Object.entries(stored.cells)) {
    const { top, left } = toArea(address);
    const cell = sheet.cell(top, left);
    cell.style = source.s ? styles[source.s] : DEFAULT_STYLE;
    if (source.l) cell.link = { address: source.l };
    if (typeof source.f === "string" && !cell.spilledFrom) {
      const formula = sheet.setFormula(top, left, fromStored(source.f));
      formula.isArray = !!source.F;
      if (source.F && sizeOf(toArea(source.F)) > 1) claimSpill(formula, toArea(source.F));
      if (source.v !== undefined && source.v !== null) calculated.push(formula);
    }
    cell.value = valueOf(source);
  }
  return calculated;
}

function claimSpill(formula: Formula, spill: Area): void {
  formula.spill = spill;
  for (const cell of mapArea(spill, (row, column) => formula.sheet.cell(row, column)).flat()) {
    if (!cell.formula) cell.spilledFrom = formula;
  }
}

function readLayout(sheet: Sheet, stored: StoredSheet, root: Element): void {
  const view = child(root, "sheetViews", "sheetView");
  const pane = child(view, "pane");
  sheet.visibility = VISIBILITY[stored.hidden ?? 0];
  sheet.rows = readRows(stored.rows);
  sheet.columns = readColumns(root);
  sheet.merges = (stored.merges ?? []).map(toArea);
  sheet.showGridlines = flag(view, "showGridLines", true);
  sheet.tabColor = colorOf(child(root, "sheetPr", "tabColor")) ?? "";
  if (attribute(pane, "state")?.startsWith("frozen")) {
    sheet.frozen = {
      rows: numberAttribute(pane, "ySplit") ?? 0,
      columns: numberAttribute(pane, "xSplit") ?? 0,
    };
  }
  for (const link of descendants(root, "hyperlink").filter(
    (element) => !element.hasAttribute("r:id"),
  )) {
    const { top, left } = toArea(attribute(link, "ref")!);
    sheet.cell(top, left).link = { documentReference: attribute(link, "location") };
  }
  readPageSetup(root, sheet.page);
}

function readNames(book: Workbook, stored: StoredWorkbook, root: Element): void {
  const elements = childrenOf(child(root, "definedNames"));
  for (const { name, value, scope: scopeName, hidden } of stored.names ?? []) {
    const scope = scopeName === undefined ? undefined : book.findSheet(scopeName);
    if (!name.startsWith("_xl")) {
      const comment =
        attribute(
          elements.find((element) => attribute(element, "name") === name),
          "comment",
        ) ?? "";
      book.names.push({ name, scope, formula: fromStored(value), comment, visible: !hidden });
    } else if (scope && name.startsWith("_xlnm.Print_")) {
      // Commas inside a quoted sheet name do not separate ranges.
      for (const address of value.match(/('([^']|'')*'|[^,])+/g) ?? []) {
        const area = book.locate(address, scope)?.area ?? WHOLE_SHEET;
        scope.page[
          name.endsWith("Area") ? "printArea" : isWholeRows(area) ? "titleRows" : "titleColumns"
        ] = area;
      }
    }
  }
}

/** As in Excel, cached values stand until something that they depend on changes. */
export async function openWorkbook(bytes: Uint8Array, addIn: AddIn): Promise<Workbook> {
  // Its CommonJS build, which tsx would take for a static import, does not load.
  const { convertBinary } = await import("@borgar/xlsx-convert");
  const stored = await convertBinary(new Uint8Array(bytes).buffer, "Book1.xlsx", {
    cellFormulas: true,
    skipMerged: false,
  });
  const file = new Package(bytes);
  const [root, stylesRoot] = [WORKBOOK, "xl/styles.xml"].map((path) => file.read(path));
  const styles = await readStyles(stored, stylesRoot);
  const highlights = childrenOf(child(stylesRoot, "dxfs")).map(readHighlight);

  const book = new Workbook(stored.sheets.map(({ name }) => name));
  const calculated = book.sheets.flatMap((sheet, index) => {
    const entry = childrenOf(child(root, "sheets")).find(
      (element) => attribute(element, "name") === sheet.name,
    );
    const path = file.follow(WORKBOOK, entry!);
    const sheetRoot = file.read(path);
    const formulas = readCells(sheet, stored.sheets[index], styles);
    readLayout(sheet, stored.sheets[index], sheetRoot);
    readRules(sheetRoot, book, sheet, highlights);
    const drawing = child(sheetRoot, "drawing");
    if (drawing) sheet.charts = readCharts(file, file.follow(path, drawing), book, sheet);
    return formulas;
  });
  readNames(book, stored, root);
  book.settings = readSettings(file, addIn);
  book.activeSheet = book.sheets[stored.views?.[0]?.activeSheet ?? 0];
  if (attribute(child(root, "calcPr"), "calcMode") === "manual") book.calculationMode = "Manual";
  const protection = child(root, "workbookProtection");
  if (flag(protection, "lockStructure"))
    book.protection = { passwordHash: attribute(protection, "workbookPassword"), options: {} };

  if (!flag(child(root, "calcPr"), "fullCalcOnLoad"))
    for (const formula of calculated) formula.calculatedAt = book.clock;
  return book;
}
