/** Workbooks that a library wrote and no spreadsheet calculated. IDLE_COST is cost × (1 − share). */

import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { buildWorkbook, type WorkbookSpec } from "../support/build-workbook";
import { convert, saved } from "./support";

function calculatedOnOpening(spec: WorkbookSpec): Uint8Array {
  const parts = unzipSync(buildWorkbook(spec));
  const xml = strFromU8(parts["xl/workbook.xml"]).replace("<calcPr", '<calcPr fullCalcOnLoad="1"');
  return zipSync({ ...parts, "xl/workbook.xml": strToU8(xml) });
}

const sheetXml = (bytes: Uint8Array) => strFromU8(unzipSync(bytes)["xl/worksheets/sheet1.xml"]);

const withLet = { f: "_xlfn.LET(_xlpm.x,A1,CPST.IDLE_COST(_xlpm.x,1))", v: 0 };

test("a 0 stored for every formula is no result: spills get their cells, and no 0 is frozen", () => {
  const Model = {
    A1: [[1000], [2000]],
    B1: { f: "CPST.IDLE_COST(A1:A2,0.2)", v: 0 },
    C1: saved("CPST.IDLE_COST(A1:A2,0.5)", [[0], [0]]),
    D1: withLet,
    E1: { f: "B1+1", v: 0 },
  };
  const { bytes, cells, summary } = convert(calculatedOnOpening({ sheets: { Model } }));
  expect(sheetXml(bytes)).toContain("B1+1</f></c>");
  expect(cells.values("B1:C2")).toEqual([
    [800, 500],
    [1600, 1000],
  ]);
  expect(cells.values("D1:D1")).toEqual([[{ error: "#N/A" }]]);
  expect(summary.frozen[0].reason).toContain("It has no value to keep");
  expect(summary.notices.map(({ subject }) => subject)).toEqual(["Never calculated"]);
});

test("a 0 is a result once any formula stores something else", () => {
  const sheets = { Model: { A1: 1000, D1: withLet }, Other: { A1: { f: "1+1", v: 2 } } };
  const { cells, summary } = convert(calculatedOnOpening({ sheets }));
  expect(cells.values("D1:D1")).toEqual([[0]]);
  expect(summary.notices).toEqual([]);
});

test("a conditional format of the newer kind follows a former spill, and its call is listed", () => {
  const rule = (formula: string) =>
    `<x14:cfRule type="expression" priority="1"><xm:f>${formula}</xm:f></x14:cfRule>`;
  const rules = rule("SUM(_xlfn.ANCHORARRAY($B$1))") + rule("_xldudf_CPST_IDLE_COST(1,0)");
  const office = "http://schemas.microsoft.com/office";
  const extension = `<extLst><ext uri="{78C0D931-6437-407d-A8EE-F0AAD7539E65}" xmlns:x14="${office}/spreadsheetml/2009/9/main" xmlns:xm="${office}/excel/2006/main"><x14:conditionalFormattings><x14:conditionalFormatting>${rules}<xm:sqref>A1</xm:sqref></x14:conditionalFormatting></x14:conditionalFormattings></ext></extLst>`;
  const { bytes, summary } = convert({
    sheets: { Model: { A1: [[10], [20]], B1: saved("CPST.IDLE_COST(A1:A2,0.5)", [[5], [10]]) } },
    afterCells: { Model: extension },
  });
  const xml = sheetXml(bytes);
  expect(xml).toContain("<xm:f>SUM(Model!$B$1:$B$2)</xm:f>");
  expect(xml).not.toContain("CPST_");
  expect(summary.frozen.map(({ where }) => where)).toEqual(["A rule on Model"]);
});

test("a Ctrl+Shift+Enter array with no stored values keeps its size, and stays live", () => {
  const B1 = { f: "CPST.IDLE_COST(A1:A2,0.5)", attributes: 't="array" ref="B1:B3"' };
  const { cells, summary } = convert({ sheets: { Model: { A1: [[10], [20]], B1 } } });
  expect(summary.frozen).toEqual([]);
  expect(cells.values("B1:B3").flat()).toEqual([5, 10, { error: "#N/A" }]);
});

test("ROW and COLUMN of a range sweep an input", () => {
  const A1 = "=CPST.IDLE_COST(ROW(F1:G3),COLUMN(F1:G3)/10)";
  const { cells, summary } = convert({ sheets: { Model: { A1 } } });
  expect(summary.frozen).toEqual([]);
  expect(cells.formula("B3")).toMatch(/^'Idle cost'!/);
});
