import { calc, ln, number, share } from "../../calc";
import { define } from "../define";
import { HOURS_PER_DAY, HOURS_PER_YEAR, NEGLIGIBLE_RATE } from "../units";
import { levelPayment } from "./capital";

const ownVsRent = calc(
  "Own or rent",
  {
    capex: number("capex", "money", "Purchase price of the system.", { above: 0 }),
    runningCost: number("running_cost", "per hour", "Power, space and maintenance of the system.", {
      above: 0,
    }),
    rent: number("rent", "per hour", "Rent of the same system.", { above: 0 }),
    lifeYears: number("life_years", "years", "Years that the system serves.", {
      above: 0,
      atMost: 50,
    }),
    costOfCapital: share("cost_of_capital", "Yearly discount rate."),
    staffCost: number("staff_cost", "per year", "People that owning needs and renting does not.", {
      atLeast: 0,
    }),
    residualShare: share("residual_share", "Share of capex recovered at the end.", { default: 0 }),
  },
  ({ capex, runningCost, rent, lifeYears, costOfCapital, staffCost, residualShare }) => {
    /** Capital */
    const capital = levelPayment({
      amount: capex,
      rate: costOfCapital,
      years: lifeYears,
      residualShare,
    });
    /** Rent at full use [per year] */
    const yearlyRent = rent * HOURS_PER_YEAR;
    /** Cash cost of owning [per year] */
    const yearlyCash = runningCost * HOURS_PER_YEAR + staffCost;
    /** Cash saved at full use [per year] */
    const saved = yearlyRent - yearlyCash;
    /** Payback hours [hours] */
    const paybackHours =
      saved <= capex * costOfCapital
        ? "never"
        : costOfCapital < NEGLIGIBLE_RATE
          ? (HOURS_PER_YEAR * capex) / saved
          : (-HOURS_PER_YEAR * ln(1 - (capex * costOfCapital) / saved)) / ln(1 + costOfCapital);
    /** Break-even utilization [share] */
    const breakeven = (capital.payment + yearlyCash) / yearlyRent;
    /** Break-even hours a day [hours] */
    const hoursPerDay = breakeven * HOURS_PER_DAY;
    /** Cost of owning [over the life] */
    const owning = (capital.payment + yearlyCash) * lifeYears;
    /** Cost of renting at full use [over the life] */
    const renting = yearlyRent * lifeYears;
    /** Saving at full use [share] */
    const saving = 1 - breakeven;
    return { paybackHours, breakeven, hoursPerDay, owning, renting, saving };
  },
);

export const OWN_VS_RENT = define({
  id: "OWN_VS_RENT",
  description:
    "Spills the hours of full use that pay back a purchase, and the utilization above which owning beats renting, with capital and staff counted. An owned system is always on.",
  calc: ownVsRent,
  args: [
    "capex",
    "runningCost",
    "rent",
    "lifeYears",
    "costOfCapital",
    "staffCost",
    "residualShare",
  ],
  result: { report: ["paybackHours", "breakeven", "hoursPerDay", "owning", "renting", "saving"] },
  example: {
    args: [250000, 6, 56, 5, 0, 0],
    row: "Payback hours",
    expected: 5000,
    working: "250,000 ÷ (56 − 6)",
  },
});
