import { calc, count, floor, largest, max, min, number, refuse, round } from "../../calc";
import { define } from "../define";
import { increment, minimum } from "../pricing/provisioned";
import { MILLION, TIE } from "../units";
import {
  demand,
  EXAMPLE_DEMAND,
  hybridCost,
  overflowPrice,
  unitCapacity,
  unitCost,
  units,
} from "./hybrid";

const offer = { unitCapacity, unitCost, overflowPrice, minimum, increment };

// Hybrid cost is convex in the size and least at a quantile of demand, so only the two sizes
// around that quantile, and no commitment at all, can be the best.
export const bestSize = calc("Best size", { demand, ...offer }, (inputs) => {
  const { demand, unitCapacity, unitCost, overflowPrice, minimum, increment } = inputs;
  /** Break-even utilization [share] */
  const breakeven = unitCost / ((unitCapacity * overflowPrice) / MILLION);
  /** Busy periods that a unit needs to save money [periods] */
  const busyPeriods = floor(count(demand) * breakeven) + 1;
  /** Best size if any were on offer [units] */
  const ideal = busyPeriods > count(demand) ? 0 : largest(demand, busyPeriods) / unitCapacity;
  /** Lower size on offer [units] */
  const lowerSize = minimum + max(0, floor((ideal - minimum) / increment)) * increment;
  /** Upper size on offer [units] */
  const upperSize = lowerSize + increment;
  /** No commitment */
  const none = hybridCost({ demand, units: 0, unitCapacity, unitCost, overflowPrice });
  /** Lower size */
  const lower = hybridCost({ demand, units: lowerSize, unitCapacity, unitCost, overflowPrice });
  /** Upper size */
  const upper = hybridCost({ demand, units: upperSize, unitCapacity, unitCost, overflowPrice });
  /** Least cost [money] */
  const leastCost = min(none.cost, lower.cost, upper.cost);
  /** Highest cost that still ties [money] */
  const tied = leastCost * (1 + TIE);
  /** Best size [units] */
  const best = none.cost <= tied ? 0 : lower.cost <= tied ? lowerSize : upperSize;
  return { best, leastCost };
});

export const COMMIT_UNITS = define({
  id: "COMMIT_UNITS",
  description:
    "The commitment, in units, with the least hybrid cost. Ties go to the smaller size; 0 means do not commit.",
  calc: bestSize,
  args: ["demand", "unitCapacity", "unitCost", "overflowPrice", "minimum", "increment"],
  result: { value: "best" },
  example: {
    args: [EXAMPLE_DEMAND, 1e6, 3, 5],
    expected: 2,
    working: "0, 1, 2 and 3 units cost 55, 47, 44 and 46",
  },
});

const regret = calc(
  "Regret",
  {
    demand,
    units,
    ...offer,
    demandFactor: number("demand_factor", "ratio", "Multiplies demand: 0.5 halves it.", {
      above: 0,
      default: 1,
    }),
    priceFactor: number(
      "price_factor",
      "ratio",
      "Multiplies the on-demand price: 0.7 is a 30% cut.",
      {
        above: 0,
        default: 1,
      },
    ),
  },
  (inputs) => {
    const { units, minimum, increment, demandFactor, priceFactor } = inputs;
    /** Increments above the minimum */
    const steps = round((units - minimum) / increment, 9);
    if (units > 0 && (steps < 0 || steps > floor(steps))) {
      refuse(
        `units is ${units}; it must be a size on offer: 0, or ${minimum} plus a multiple of ${increment}.`,
      );
    }
    // Scaling capacity down and price up costs the same as scaling demand, and copies no series.
    /** Unit capacity, in tokens of the unscaled demand [tokens per period] */
    const capacity = inputs.unitCapacity / demandFactor;
    /** Overflow price, per token of the unscaled demand [per M tokens] */
    const price = inputs.overflowPrice * priceFactor * demandFactor;
    /** Size chosen */
    const chosen = hybridCost({ ...inputs, unitCapacity: capacity, overflowPrice: price });
    /** In hindsight */
    const hindsight = bestSize({ ...inputs, unitCapacity: capacity, overflowPrice: price });
    /** Regret [money] */
    const loss =
      chosen.cost <= hindsight.leastCost * (1 + TIE) ? 0 : chosen.cost - hindsight.leastCost;
    return { loss };
  },
);

export const REGRET = define({
  id: "REGRET",
  description:
    "The cost of being wrong, in money: hybrid cost of the units minus that of the best size, once demand and the on-demand price are scaled.",
  calc: regret,
  args: [
    "demand",
    "units",
    "unitCapacity",
    "unitCost",
    "overflowPrice",
    "demandFactor",
    "priceFactor",
    "minimum",
    "increment",
  ],
  result: { value: "loss" },
  example: {
    args: [EXAMPLE_DEMAND, 2, 1e6, 3, 5, 0.5],
    expected: 4.5,
    working: "At half the demand 2 units cost 26.5, and the best size, 1 unit, costs 22",
  },
});
