/** The registry's own check uses a dense example. This takes the other branches to LibreOffice. */
import { addIn, convert, differences, saved } from "../diligence/support";
import { cellAddress } from "../support/build-workbook";
import { recalculate } from "../support/libreoffice";
import { describeWithLibreOffice } from "../support/programs";
import { blocks } from "./cases";

const MEASURED = { "Measured throughput": 150, "Measured concurrency": 16 };
const CASES: Record<string, any[]> = {
  latent: blocks("mi355x", "deepseek-r1", { ...MEASURED, "Data-parallel attention": true }),
  sparse: blocks("gb200", "glm-5.2", {
    Precision: "fp4",
    "Input tokens per request": 40_000,
    "Cached share": 0.9,
  }),
  networked: blocks("a100", "qwen3.5-397b", {
    "Chips per replica": 16,
    "Budget per token": true,
    "P99 budget": 30,
  }),
  queued: blocks("h100", "gpt-oss-120b", {
    Precision: "fp4",
    "Chips per replica": 1,
    Concurrency: 500,
    "P99 budget": 1e6,
  }),
  missed: blocks("h200", "llama-3.3-70b", { "P99 budget": 100 }),
  unfit: blocks("l4", "kimi-k2.5"),
};
const IDS = ["SERVING_REPORT", "MIN_CHIPS", "MAX_BATCH", "SLO_COST"];
const CALL_ROW = 40;

const range = (row: number, column: number, grid: any[][]) =>
  `${cellAddress(row, column)}:${cellAddress(row + grid.length - 1, column + grid[0].length - 1)}`;

function sheetOf(args: any[]) {
  const references = args.map((block, index) => range(0, 3 * index, block));
  return Object.fromEntries([
    ...args.map((block, index) => [cellAddress(0, 3 * index), block]),
    ...IDS.map((id, index) => [
      cellAddress(CALL_ROW, 4 * index),
      saved(`CPST.${id}(${references})`, addIn(id, ...args)),
    ]),
  ]);
}

describeWithLibreOffice("serving functions in the diligence copy", () => {
  test("LibreOffice gives the add-in's numbers and errors", () => {
    const cases = Object.entries(CASES);
    const copy = convert({
      sheets: Object.fromEntries(cases.map(([name, args]) => [name, sheetOf(args)])),
    });
    expect(copy.summary.frozen).toEqual([]);
    const [cells] = recalculate([copy.bytes]);
    const found = cases.flatMap(([name, args]) =>
      IDS.flatMap((id, index) => {
        const expected = addIn(id, ...args);
        const values = cells.values(`${name}!${range(CALL_ROW, 4 * index, expected)}`);
        return differences(values, expected).map((text) => `${name} ${id} ${text}`);
      }),
    );
    expect(found).toEqual([]);
  });
});
