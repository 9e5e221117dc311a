import { insert } from "../../src/excel/actions";
import { readWorkbook } from "../../src/excel/workbook";
import { write } from "../../src/excel/write";
import { offer } from "../../src/model/vocabulary/offer";
import {
  basisOf,
  call,
  figuresOf,
  isInWorkbook,
  LOADED,
  regretGrid,
  signed,
} from "../../src/taskpane/commit/case";
import { commitmentLine, durationCurve } from "../../src/taskpane/commit/curve";
import { readHistory } from "../../src/taskpane/commit/history";
import {
  callInsertion,
  curveInsertion,
  regretInsertion,
} from "../../src/taskpane/commit/insertions";
import { planCase } from "../../src/taskpane/commit/load";
import { listProfiles } from "../../src/catalog";
import { valueOf } from "../../src/catalog/types";
import { about } from "../diligence/support";
import { openSandbox } from "../support/sandbox";

const TODAY = "2026-12-25";
const TWO_LEGS = listProfiles("offer").find(
  (one) => valueOf(one, "Offer kind") === "input and output",
)!;

async function caseOf(choice: string, changes: any[] = []) {
  const workbook = await readWorkbook();
  return { ...basisOf(workbook, await readHistory(workbook), choice, TODAY), changes };
}

async function loadCase(choice: string) {
  const asked = await caseOf(choice);
  await write(planCase(await readWorkbook(), asked, TODAY).plan);
  return asked;
}

test("what the pane shows before loading is what the cells give after it, for one leg and for two", async () => {
  const book = await openSandbox({ functions: true });
  for (const [index, choice] of [LOADED, TWO_LEGS.id].entries()) {
    const before = await loadCase(choice);
    const after = await caseOf(LOADED);
    expect([isInWorkbook(before), isInWorkbook(after)]).toEqual([false, true]);
    await insert(callInsertion(`Options ${index}`, "COMMIT_OPTIONS", after), "sheet");
    expect(await book.values(`'Options ${index}'!A5#`)).toEqual(
      about(call("COMMIT_OPTIONS", before)),
    );
    expect(await book.value(`'Options ${index}'!A3`)).toMatch(/^Demand: Generated/);
  }
}, 60_000);

test("the regret grid and the curve equal the pane's, and follow a changed quote", async () => {
  const book = await openSandbox({ functions: true });
  await loadCase(LOADED);
  const quoted = (discount: number) => caseOf(LOADED, [[offer.commitDiscount, discount]]);
  const asked = await quoted(0.1);
  const fixed = signed(asked, figuresOf(call("COMMIT_REPORT", asked)));
  book.select("Sheet1!C3");
  await insert(regretInsertion(fixed), "selection");
  expect(await book.values("Sheet1!D11#")).toEqual(regretGrid(fixed));

  await insert(curveInsertion(asked), "sheet");
  await book.write("'Demand curve'!B6", 0.3);
  const line = commitmentLine(figuresOf(call("COMMIT_REPORT", await quoted(0.3))));
  const expected = durationCurve(asked).map((level) => [level, line]);
  expect(await book.values("'Demand curve'!B9:C59")).toEqual(about(expected));
  expect(await book.errors()).toEqual([]);
}, 60_000);
