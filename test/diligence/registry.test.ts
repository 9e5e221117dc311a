/**
 * Every function stays live: its example is exported, its inputs are changed in the copy, and
 * LibreOffice must then agree with the add-in. CPST_ONLY=ID,ID limits the run to some functions.
 */

import type { CellFunction } from "../../src/calc/cell-function";
import { FUNCTIONS } from "../../src/model/registry";
import { cellAddress } from "../support/build-workbook";
import { exampleArgs } from "../support/functions";
import { recalculate, withValues, type Cells } from "../support/libreoffice";
import { describeWithLibreOffice } from "../support/programs";
import { addIn, convert, differences, isError, saved } from "./support";
import { spelledOut, VARIATIONS, type Args } from "./variations";

const only = process.env.CPST_ONLY?.toUpperCase().split(",");
const functions = FUNCTIONS.filter(({ id }) => only?.includes(id) ?? true);

const range = (row: number, column: number, grid: any[][]) =>
  `${cellAddress(row, column)}:${cellAddress(row + grid.length - 1, column + grid[0].length - 1)}`;

/** A sheet with each argument in cells of its own, and the call below them. */
function sheetOf(fn: CellFunction, args: Args) {
  const cells: Record<string, any> = {};
  const starts: string[] = [];
  let row = 0;
  const references = args.map((arg, position) => {
    if (!arg) return "";
    cells[(starts[position] = cellAddress(row, 0))] = arg;
    row += arg.length + 1;
    return range(row - arg.length - 1, 0, arg);
  });
  const result = addIn(fn.id, ...args);
  cells[cellAddress(row, 0)] = saved(`CPST.${fn.id}(${references})`, result);
  return { cells, starts, result, resultRange: range(row, 0, result) };
}

const casesOf = (argsOf: (fn: CellFunction) => Args) =>
  new Map(functions.map((fn) => [fn.id, { fn, args: argsOf(fn), ...sheetOf(fn, argsOf(fn)) }]));

const copyOf = (cases: ReturnType<typeof casesOf>) =>
  convert({ sheets: Object.fromEntries([...cases].map(([id, { cells }]) => [id, cells])) });

describeWithLibreOffice("every function in the diligence copy", () => {
  const examples = casesOf((fn) => exampleArgs(fn) as Args);
  const cases = casesOf(spelledOut);
  const variations = Object.entries(VARIATIONS).map(([name, vary]) => ({
    name,
    argsById: new Map([...cases].map(([id, { fn, args }]) => [id, vary(fn, args)])),
  }));
  let exported: ReturnType<typeof convert>;
  let unchanged: Cells;
  let changed: Cells[];

  beforeAll(() => {
    exported = copyOf(examples);
    const { bytes } = copyOf(cases);
    const edited = variations.map(({ argsById }) => {
      const typed = [...cases].flatMap(([id, { starts }]) =>
        argsById.get(id)!.flatMap((arg, at) => (arg ? [[`'${id}'!${starts[at]}`, arg]] : [])),
      );
      return withValues(bytes, Object.fromEntries(typed));
    });
    [unchanged, ...changed] = recalculate([exported.bytes, ...edited]);
  }, 900_000);

  test.each([...examples.keys()])("%s gives its example's result", (id) => {
    const { result, resultRange } = examples.get(id)!;
    expect(differences(unchanged.values(`'${id}'!${resultRange}`), result)).toEqual([]);
  });

  describe.each(variations.map((variation, index) => ({ ...variation, index })))(
    "after typing $name",
    ({ name, argsById, index }) => {
      test.each([...cases.keys()].filter((id) => id !== "SOLVE"))("%s matches the add-in", (id) => {
        const expected = addIn(id, ...argsById.get(id)!);
        const values = changed[index].values(`'${id}'!${cases.get(id)!.resultRange}`);
        const isRefused = isError(expected[0][0]);
        expect(isRefused).toBe(name.includes("refused"));
        expect(differences(values, expected).slice(0, 8)).toEqual([]);
        if (isRefused) expect(values.flat().filter(Number.isFinite)).toEqual([]);
      });
    },
  );

  test("only SOLVE is frozen", () => {
    expect(exported.summary.frozen.filter(({ where }) => !where.startsWith("SOLVE!"))).toEqual([]);
  });

  test("the master check passes, and then notices the changed inputs", () => {
    const checks = [exported.cells, unchanged, changed[0]].map((cells) => cells.masterCheck);
    expect(checks).toEqual(["OK", "OK", "Inputs changed"]);
  });

  test("LibreOffice reproduces every value that the workings store", () => {
    // LibreOffice saves some logical values as 1 and 0.
    const plain = (value: any) => (typeof value === "boolean" ? Number(value) : value);
    const stale = exported.cells.file.sheets.flatMap(({ name }) => {
      const found = unchanged.rows(name).map((row) => row.map(plain));
      return exported.cells.rows(name).flatMap((row, r) => {
        const stored = row.map((value, c) => plain(value) ?? found[r]?.[c] ?? "");
        return differences([found[r] ?? []], [stored]).map((text) => `${name} ${r + 1} ${text}`);
      });
    });
    expect(stale.slice(0, 10)).toEqual([]);
  });
});
