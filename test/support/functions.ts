import { toArgument } from "../../src/calc/cells";
import { Problem } from "../../src/calc/problem";
import { callFunction } from "../../src/model/call";

type Call = [id: string, ...args: any[]];

/** The spill of a call that must succeed in every cell. */
export function spill(...call: Call): any[][] {
  const result = callFunction(...call);
  const problem = result.flat().find((cell) => cell instanceof Problem);
  if (problem) throw problem;
  return result;
}

export const value = (...call: Call) => spill(...call)[0][0];

/** A report's values by label. */
export const report = (...call: Call): Record<string, any> => Object.fromEntries(spill(...call));

/** A table's rows, each keyed by heading. */
export function records(...call: Call): Record<string, any>[] {
  const [header, ...rows] = spill(...call);
  return rows.map((row) => Object.fromEntries(row.map((cell, i) => [header[i], cell])));
}

/** "#VALUE! message" of a call that must fail as a whole. */
export function refusal(...call: Call) {
  const result = callFunction(...call);
  const [[cell]] = result;
  if (!(cell instanceof Problem) || result.flat().length > 1) {
    throw new Error(`Expected a refusal, got ${JSON.stringify(result).slice(0, 200)}`);
  }
  return `${cell.code} ${cell.message}`;
}

export const asColumn = (values: any[]) => values.map((each) => [each]);

export const exampleArgs = (fn: { example: { args: readonly any[] } }) =>
  fn.example.args.map(toArgument);
