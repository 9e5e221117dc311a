import { findProfile } from "../../src/catalog";
import { insert, load } from "../../src/excel/actions";
import { readWorkbook } from "../../src/excel/workbook";
import { serving } from "../../src/model/vocabulary/serving";
import { workload } from "../../src/model/vocabulary/workload";
import { itemsFor } from "../../src/sheets/load";
import { compareChips, leverEffects } from "../../src/taskpane/serving/alternatives";
import { blockFor, loadedBlock, single, spill } from "../../src/taskpane/serving/case";
import {
  chipsInsertion,
  curveInsertion,
  leversInsertion,
  reportInsertion,
} from "../../src/taskpane/serving/insertions";
import { openSandbox } from "../support/sandbox";

async function caseOf(chip: string, changes: any[] = []) {
  const workbook = await readWorkbook();
  const asked = {
    chip: blockFor(workbook, chip),
    model: blockFor(workbook, "deepseek-r1"),
    workload: blockFor(workbook, "workload-business-chat"),
    calibration: loadedBlock(workbook, "calibration"),
    changes,
  };
  return { workbook, asked };
}

test("the curve's formulas load their blocks, equal the pane, and follow a changed input", async () => {
  const book = await openSandbox({ functions: true });
  const { asked } = await caseOf("b200", [[workload.p99BudgetMs, 9000]]);
  const curve = spill("BATCH_CURVE", asked) as any;
  book.select("Sheet1!C5");
  await insert(curveInsertion(asked, curve), "selection");
  expect(book.formula("Sheet1!D8")).toBe(
    "=CPST.SLO_COST(CPST_Hardware, CPST_Model, CPST_Workload, $C$6:$D$6)",
  );
  expect(await book.value("Sheet1!D8")).toBe(single("SLO_COST", asked));
  expect(await book.values("Sheet1!C11#")).toEqual(curve);
  await book.write("Sheet1!D6", 12_000);
  expect(await book.value("Sheet1!D9")).toBe(
    single("MAX_BATCH", asked, [workload.p99BudgetMs, 12_000]),
  );
});

test("the pane uses the user's edits, and another chip never replaces the loaded one", async () => {
  const book = await openSandbox({ functions: true });
  for (const id of ["b200", "calibration-2026-12-25"]) await load(itemsFor(findProfile(id)!), id);
  const before = single("SERVING_TPS", (await caseOf("h200")).asked) as number;
  await book.write("CPST_Calibration_LayerOverhead", 150);
  const { asked } = await caseOf("h200");
  expect(single("SERVING_TPS", asked)).toBeLessThan(before);
  const report = spill("SERVING_REPORT", asked) as any;
  await insert(reportInsertion(asked, report), "sheet");
  expect(await book.values("'Serving report'!A3#")).toEqual(report);
  expect(await book.value("CPST_Hardware_Chip")).toBe("B200 SXM");
  expect(await book.value("CPST_Serving_h200_Chip")).toBe("H200 SXM");
});

test("the chip comparison equals the pane's, and leaves out a measurement", async () => {
  const book = await openSandbox({ functions: true });
  const { workbook, asked } = await caseOf("b200", [
    [serving.measuredTps, 100],
    [serving.measuredConcurrency, 32],
    [workload.inputTokensPerRequest, 2000],
    [workload.p99BudgetMs, 5000],
  ]);
  const { offers, closed } = compareChips(workbook, asked);
  expect(closed.find(({ chip }) => chip.id === "l4")?.reason).toMatch(/one request alone/);
  // 671 GB needs more than eight H100s.
  expect(offers.find(({ chip }) => chip.id === "h100")?.chips).toBeGreaterThan(8);
  await insert(chipsInsertion(asked, offers.slice(0, 3)), "sheet");
  const rows = await book.values("'Chip comparison'!A8:E10");
  rows.forEach(([name, chips, , , cost], rank) => {
    expect([name, chips]).toEqual([offers[rank].chip.title, offers[rank].chips]);
    expect(cost).toBeCloseTo(offers[rank].costPerMillion, 10);
  });
});

test("the levers say what moves a workload from rack to node", async () => {
  const book = await openSandbox({ functions: true });
  const { workbook, asked } = await caseOf("h100", [[workload.coupling, "tight"]]);
  const effects = leverEffects(workbook, asked);
  expect(effects.map(({ title, market }) => [title, market])).toEqual([
    ["As it stands", "rack"],
    ["Precision fp4", "node"],
    ["Half the input", "rack"],
    ["A quarter of the input", "rack"],
    ["Half the concurrency", "rack"],
    ["Smaller model: MiniMax M3", "node"],
  ]);
  await insert(leversInsertion(asked, effects), "sheet");
  expect(await book.values("'Serving levers'!C7:D12")).toEqual(
    effects.map(({ chips, market }) => [chips, market === "node"]),
  );
});
