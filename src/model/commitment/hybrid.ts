import { calc, count, number, refuse, series, sumAbove } from "../../calc";
import { define } from "../define";
import { MAX_TRAILING_ZEROS, MILLION } from "../units";

export const demand = series(
  "demand",
  "tokens per period",
  "A row or column with one value a period, usually an hour. For provisioned units, weighted tokens.",
  { maxTrailingZeros: MAX_TRAILING_ZEROS },
);
export const units = number("units", "units", "Size of the commitment.", { atLeast: 0 });
export const unitCapacity = number(
  "unit_capacity",
  "tokens per period",
  "What one unit serves. Count it as demand is counted: weighted tokens for provisioned units.",
  { above: 0 },
);
export const unitCost = number("unit_cost", "money per period", "Cost of one unit.", { above: 0 });
export const overflowPrice = number(
  "overflow_price",
  "per M tokens",
  "On-demand price of what the units cannot serve. For provisioned units, per weighted token, not blended.",
  { above: 0 },
);

export const hybridCost = calc(
  "Hybrid cost",
  {
    demand,
    units,
    unitCapacity,
    unitCost: { ...unitCost, above: undefined, atLeast: 0 },
    overflowPrice,
  },
  ({ demand, units, unitCapacity, unitCost, overflowPrice }) => {
    if (units > 0 && unitCost === 0) {
      refuse("unit_cost is 0 or blank; it must be above 0 while there are units.");
    }
    /** Cost of the units [money] */
    const committedCost = units * unitCost * count(demand);
    /** Overflow [tokens] */
    const overflowTokens = sumAbove(demand, units * unitCapacity);
    /** Cost of the overflow [money] */
    const overflowCost = (overflowTokens * overflowPrice) / MILLION;
    /** Hybrid cost [money] */
    const cost = committedCost + overflowCost;
    return { committedCost, overflowTokens, overflowCost, cost };
  },
);

export const EXAMPLE_DEMAND = [[1e6], [3e6], [5e6], [2e6]];

export const HYBRID_COST = define({
  id: "HYBRID_COST",
  description:
    "Total cost over the demand: the units, paid for in every period, plus the overflow at the on-demand price.",
  calc: hybridCost,
  args: ["demand", "units", "unitCapacity", "unitCost", "overflowPrice"],
  result: { value: "cost" },
  example: {
    args: [EXAMPLE_DEMAND, 2, 1e6, 3, 5],
    expected: 44,
    working: "2 units × 3 × 4 periods + (1 + 3) million × 5",
  },
});
