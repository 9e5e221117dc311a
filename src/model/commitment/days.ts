/** The days of past demand, for the rules that go day by day. */
import { calc, count, floor, refuse } from "../../calc";
import { HOURS_PER_DAY } from "../units";
import { hourlyDemand } from "./leg";

export const wholeDays = calc("Whole days", { demand: hourlyDemand }, ({ demand }) => {
  /** Whole days [days] */
  const days = floor(count(demand.first) / HOURS_PER_DAY);
  if (days === 0) {
    refuse(`demand has ${count(demand.first)} hours; it must hold at least one day of 24.`);
  }
  return { days };
});
