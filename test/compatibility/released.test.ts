import { readFileSync } from "node:fs";
import { makeDiligenceCopy } from "../../src/diligence/copy";
import { applyUpdates } from "../../src/excel/actions";
import { undo } from "../../src/excel/undo";
import { readWorkbook } from "../../src/excel/workbook";
import { previewOf } from "../../src/market/preview";
import { readPriceSheet } from "../../src/market/price-sheet/read";
import { sheetSource } from "../../src/market/price-sheet/source";
import { findFunction, FUNCTIONS } from "../../src/model/registry";
import { FORMAT_VERSION } from "../../src/sheets/survey";
import {
  currentPromises,
  PROMISES_FILE,
  type Reference,
  REFERENCES_FILE,
  workbookFile,
} from "../../tools/snapshot/promises";
import { differences, valuesOf } from "../board/support";
import { faultsIn } from "../diligence/validity";
import { csvFile, TODAY } from "../market/fixtures";
import { Cells } from "../support/libreoffice";
import { openSandbox } from "../support/sandbox";

const promises: string[] = JSON.parse(readFileSync(PROMISES_FILE, "utf8"));
const references: Reference[] = JSON.parse(readFileSync(REFERENCES_FILE, "utf8"));
const without = (all: string[], some: string[]) => all.filter((each) => !some.includes(each));

test("every released id, argument, label, default, row, name, command and flag still stands", () => {
  expect(without(promises, currentPromises())).toEqual([]);
});

test("the snapshot holds everything that is new (npm run snapshot)", () => {
  expect(without(currentPromises(), promises)).toEqual([]);
  expect(references.map(({ id }) => id).sort()).toEqual(FUNCTIONS.map(({ id }) => id).sort());
});

test.each(references.map((each) => [each.id, each] as const))(
  "%s gives its released result",
  (id, { args, result }) => {
    const now = findFunction(id)!.call(args);
    // Rows and columns may be added at the end, and a sentence may be put better.
    const kept = (cell: unknown) =>
      typeof cell === "number"
        ? expect.closeTo(cell, 8 - Math.log10(Math.max(1, Math.abs(cell))))
        : typeof cell === "string" && cell.endsWith(".")
          ? expect.any(String)
          : cell;
    expect(result.map((row, index) => now[index]?.slice(0, row.length))).toEqual(
      result.map((row) => row.map(kept)),
    );
  },
);

describe.each(Array.from({ length: FORMAT_VERSION }, (_, index) => index + 1))(
  "a workbook saved in format %d",
  (format) => {
    const file = readFileSync(workbookFile(format));

    test("opens whole, recalculates to its saved values, refreshes and undoes", async () => {
      const book = await openSandbox({ functions: true, file });
      book.host.recalculateAll();
      expect(await book.errors()).toEqual([]);
      expect(book.functionCalls).toBeGreaterThan(20);
      expect(differences(await valuesOf(book), new Cells(file))).toEqual([]);

      const { blocks } = await readWorkbook();
      const own = blocks.flatMap(({ rows }) =>
        rows.filter((row) => row.own).map(({ label }) => label),
      );
      expect(own).toEqual(["Burst loss"]);

      const [before, sentence] = [book.snapshot().cells, await book.value("Summary!A3")];
      const quote = csvFile(
        "Label,Value,Source,As of,Basis\nUnit cost,0.28,Order form,2036-01-05,contracted",
      );
      const { changes } = previewOf(
        blocks,
        [sheetSource(await readPriceSheet(quote), TODAY)],
        TODAY,
      );
      await applyUpdates(changes, blocks);
      expect(await book.value("CPST_Offer_UnitCost")).toBe(0.28);
      expect(await book.value("Summary!A3")).not.toBe(sentence);
      await undo();
      expect(book.snapshot().cells).toMatchObject(before);
      await undo();
      expect(book.sheetNames()).not.toContain("Fleet summary");
    });

    test("exports with every call live", () => {
      const { bytes, summary } = makeDiligenceCopy(file);
      expect(summary.liveCalls).toBeGreaterThan(20);
      expect([summary.frozen, faultsIn(bytes)]).toEqual([[], []]);
    });
  },
);
