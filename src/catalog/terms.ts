import { HOURS_PER_MONTH } from "../model/units";
import { rounded } from "./rows";

export interface Term {
  readonly id: string;
  readonly name: string;
  readonly months: number;
}

export const HOURLY: Term = {
  id: "hourly",
  name: "hourly",
  months: rounded(1 / HOURS_PER_MONTH, 6),
};
export const WEEK: Term = { id: "1w", name: "1 week", months: rounded(168 / HOURS_PER_MONTH, 6) };

export function monthsTerm(months: number): Term {
  const [count, unit] = months % 12 === 0 ? [months / 12, "year"] : [months, "month"];
  return { id: `${count}${unit[0]}`, name: `${count} ${unit}${count > 1 ? "s" : ""}`, months };
}
