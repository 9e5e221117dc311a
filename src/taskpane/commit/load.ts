import { planUpdates } from "../../sheets/apply";
import { findBlock, type WorkbookState } from "../../sheets/blocks";
import { offerUpdates } from "../../sheets/demand/offer";
import { planDemand } from "../../sheets/demand/plan";
import { itemsFor, planLoad } from "../../sheets/load";
import { combine, type Plan } from "../../sheets/plan";
import { type Basis, OFFER_NAME } from "./case";

const TITLE = "Load commitment inputs";

/** Writes whatever of the case the workbook lacks. `kept` names the user's own values that stay. */
export function planCase(
  workbook: WorkbookState,
  { picked, history }: Basis,
  today: string,
): { plan: Plan; kept: string[] } {
  const loading = planLoad(workbook, picked ? itemsFor(picked) : [], TITLE);
  const plans: Plan[] = [loading];
  if (history.from === "sample") {
    const block = picked ? undefined : findBlock(workbook, OFFER_NAME);
    if (block) plans.push(planUpdates(offerUpdates(block, history.traffic, today), [block], TITLE));
    plans.push(planDemand(workbook, history.traffic));
  }
  return { plan: combine(TITLE, ...plans), kept: loading.kept.map(({ label }) => label) };
}
