/** Tries what CPST relies on in the Excel at hand. See docs/excel-check.md. */

import { Refusal } from "../../sheets/plan";
import { checkLock, checkProtection, checkVersion } from "../../sheets/refusals";
import { freeSheetName } from "../../sheets/survey";
import { surveyed } from "../readings";
import { read, run, sheetOf } from "../run";
import { inTurn } from "../turns";
import { FUNCTION_PROBES } from "./function-probes";
import { NotOffered, type Probe, Scratch } from "./scratch";
import { WORKBOOK_PROBES } from "./workbook-probes";

export const PROBES: readonly Probe[] = [...FUNCTION_PROBES, ...WORKBOOK_PROBES];

export interface Outcome {
  readonly claim: string;
  readonly status: "PASS" | "FAIL" | "SKIP";
  readonly detail?: string;
}

export interface SelfTestOptions {
  readonly onOutcome?: (outcome: Outcome) => void;
  /** How long a probe waits for the cells to show what it expects. */
  readonly patienceMs?: number;
}

/** Each probe gets a new scratch sheet, which is never activated and is deleted after it. */
export function runSelfTest(options: SelfTestOptions = {}): Promise<Outcome[]> {
  const { onOutcome, patienceMs = 15_000 } = options;
  return inTurn(async () => {
    const sheet = await run(scratchName);
    const outcomes: Outcome[] = [];
    for (const probe of PROBES) {
      await run(async (context) => void context.workbook.worksheets.add(sheet));
      const outcome = await attempt(probe, sheet, patienceMs);
      await remove(sheet);
      outcomes.push(outcome);
      onOutcome?.(outcome);
    }
    return outcomes;
  });
}

async function scratchName(context: Excel.RequestContext): Promise<string> {
  const application = context.workbook.application.load("calculationMode");
  const [survey] = await read(context, surveyed());
  checkVersion(survey);
  checkLock(survey);
  checkProtection(survey, [], true);
  if (application.calculationMode === "Manual") {
    throw new Refusal("Choose Formulas > Calculation Options > Automatic, then try again.");
  }
  return freeSheetName(survey, "CPST self-test");
}

async function attempt(probe: Probe, sheet: string, patienceMs: number): Promise<Outcome> {
  const { claim } = probe;
  try {
    await run((context) => probe.run(new Scratch(context, sheet, patienceMs)));
    return { claim, status: "PASS" };
  } catch (error) {
    const status = error instanceof NotOffered ? "SKIP" : "FAIL";
    return { claim, status, detail: (error as Error).message };
  }
}

async function remove(sheet: string): Promise<void> {
  try {
    await run(async (context) => sheetOf(context, sheet).delete());
  } catch (cause) {
    const message = `The self-test stopped. Delete its sheet "${sheet}" yourself.`;
    throw new Error(`${message} ${(cause as Error).message}`, { cause });
  }
}

/** Which Excel this is. Nothing in it comes from the workbook or names the user. */
export function describeHost(): string {
  const { diagnostics, displayLanguage, contentLanguage } = Office.context;
  const { host, platform, version } = diagnostics;
  return `${host} ${version} on ${platform}; display ${displayLanguage}, editing ${contentLanguage}`;
}
