import { findProfile } from "../../src/catalog";
import { type Figure, medianMs } from "./figure";
import { officeCallUs, openOfficeRuntime } from "./runtime";

const SIDE = 50;

/** Budgets against input lengths, so that every cell needs the whole calculation. */
function gridArguments(lowestBudgetMs: number): string {
  const blocks = ["b200", "deepseek-r1", "workload-business-chat"].map((id) =>
    findProfile(id)!.rows.map(({ label, value }) => [label, value]),
  );
  const steps = Array.from({ length: SIDE }, (_, step) => step);
  const budgets = steps.map((step) => [lowestBudgetMs + 200 * step]);
  const lengths = [steps.map((step) => 500 + 150 * step)];
  const pairs = [[["P99 budget"]], budgets, [["Input tokens per request"]], lengths];
  return JSON.stringify([...blocks, pairs]);
}

export async function benchServing(): Promise<Figure[]> {
  const [open, partlyMissed] = [gridArguments(8000), gridArguments(200)];
  const office = await openOfficeRuntime();
  const [openMs, partlyMissedMs] = await medianMs(
    15,
    () => office.callAll("SLO_COST", [open]),
    () => office.callAll("SLO_COST", [partlyMissed]),
  );
  office.close();
  const target = {
    baseline: ((await officeCallUs()) * SIDE * SIDE) / 1000,
    unit: "ms",
    baselineName: "Office's own cost for 2,500 calls",
    atMost: 1,
  };
  return [
    { name: "A 50 × 50 SLO_COST grid", measured: openMs, ...target },
    { name: "The same, with budgets too tight to meet", measured: partlyMissedMs, ...target },
  ];
}
