import { stringifyA1Ref } from "@borgar/fx";
import * as writer from "wasm-xlsxwriter/web";
import type { Highlight } from "../workbook/features";
import type { Sheet } from "../workbook/sheet";
import { type Style, toPixels } from "../workbook/style";
import type { Workbook } from "../workbook/workbook";
import { type AddIn, writeAddInParts } from "./add-in-parts";
import {
  attribute,
  child,
  childrenOf,
  type Element,
  insert,
  numberAttribute,
  Package,
  setAttributes,
} from "./package";
import { writePageSetup } from "./page-setup";
import { highlightMarkup, toArgb, writeRules } from "./rules";
import { toStored } from "./stored-formula";
import { toFormat } from "./styles";
import { type CellWriting, removeMarks, writeCells } from "./write-cells";
import { finishChart, writableCharts, writeChart } from "./write-charts";

function writeSheet(out: writer.Worksheet, sheet: Sheet, writing: CellWriting): void {
  out
    .setName(sheet.name)
    .setScreenGridlines(sheet.showGridlines)
    .setHidden(sheet.visibility !== "Visible");
  out.setFreezePanes(sheet.frozen.rows, sheet.frozen.columns);
  sheet.columns.forEach(({ sizePt, hidden }, column) => {
    if (sizePt !== undefined || hidden)
      out.setColumnWidthPixels(column, toPixels(sheet.widthPt(column)));
  });
  sheet.rows.forEach(({ sizePt, hidden }, row) => {
    if (sizePt !== undefined || hidden) out.setRowHeight(row, sheet.heightPt(row));
  });
  writeCells(out, sheet, writing);
  writePageSetup(out, sheet.page);
  for (const chart of writableCharts(sheet)) writeChart(out, sheet, chart);
}

function writeWorkbook(book: Workbook, addIn: AddIn): Uint8Array {
  const ids = new Map(addIn.metadata.functions.map(({ name, id }) => [name, id]));
  const formats = new Map<string, writer.Format>();
  const writing: CellWriting = {
    store: (formula) => toStored(formula, ids),
    formatOf(style: Style) {
      const key = JSON.stringify(style);
      if (!formats.has(key)) formats.set(key, toFormat(style));
      return formats.get(key)!;
    },
  };

  const out = new writer.Workbook();
  for (const sheet of book.sheets) {
    const worksheet = out.addWorksheet();
    writeSheet(worksheet, sheet, writing);
    if (sheet === book.activeSheet) worksheet.setActive(true);
  }
  for (const { name, scope, formula } of book.names) {
    out.defineName(
      stringifyA1Ref({ context: scope ? [scope.name] : [], name }),
      writing.store(formula),
    );
  }
  return out.saveToBufferSync();
}

function finishWorkbook(root: Element, book: Workbook): void {
  // Excel trusts the cached values of its own files.
  child(root, "calcPr")!.removeAttribute("fullCalcOnLoad");
  if (book.calculationMode === "Manual")
    setAttributes(child(root, "calcPr")!, { calcMode: "manual" });
  if (book.protection) {
    insert(
      root,
      [
        "workbookProtection",
        { workbookPassword: book.protection.passwordHash, lockStructure: true },
      ],
      ["bookViews"],
    );
  }
  childrenOf(child(root, "sheets")).forEach((element, index) => {
    if (book.sheets[index].visibility === "VeryHidden")
      setAttributes(element, { state: "veryHidden" });
  });
  for (const element of childrenOf(child(root, "definedNames"))) {
    const name = book.ownName(
      attribute(element, "name")!,
      book.sheets[numberAttribute(element, "localSheetId") ?? -1],
    );
    if (name)
      setAttributes(element, {
        comment: name.comment || undefined,
        hidden: !name.visible || undefined,
      });
  }
}

function finishSheet(root: Element, sheet: Sheet, highlights: Highlight[]): void {
  writeRules(root, sheet, highlights);
  if (!sheet.tabColor) return;
  const properties = child(root, "sheetPr") ?? insert(root, ["sheetPr"], ["dimension"]);
  insert(properties, ["tabColor", { rgb: toArgb(sheet.tabColor) }], ["outlinePr", "pageSetUpPr"]);
}

/** The workbook as Excel would save it with the add-in loaded. */
export function saveWorkbook(book: Workbook, addIn: AddIn): Uint8Array {
  const file = new Package(writeWorkbook(book, addIn));
  file.edit("xl/workbook.xml", (root) => finishWorkbook(root, book));

  const highlights: Highlight[] = [];
  book.sheets.forEach((sheet, index) => {
    const path = `xl/worksheets/sheet${index + 1}.xml`;
    file.setText(path, removeMarks(file.text(path)));
    file.edit(path, (root) => finishSheet(root, sheet, highlights));
  });
  file.edit("xl/styles.xml", (root) => {
    const list = child(root, "dxfs")!;
    setAttributes(list, { count: highlights.length });
    highlights.forEach((highlight, index) => insert(list, highlightMarkup(highlight, index)));
  });
  book.sheets.flatMap(writableCharts).forEach((chart, index) => {
    file.edit(`xl/charts/chart${index + 1}.xml`, (root) => finishChart(root, chart));
  });
  writeAddInParts(file, addIn, book.settings);
  return file.toFile();
}
