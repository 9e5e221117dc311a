import { calc, ceil, count, largest, max, share } from "../../calc";
import { define } from "../define";
import { increment, minimum } from "../pricing/provisioned";
import { demand, EXAMPLE_DEMAND, unitCapacity } from "./hybrid";

const coverage = share("coverage", "Share of periods to serve with no overflow.", { above: 0 });

/** The nearest-rank percentile: always a value that demand did take. */
export const percentile = calc("Demand percentile", { demand, coverage }, (inputs) => {
  /** Periods covered [periods] */
  const covered = max(1, ceil(inputs.coverage * count(inputs.demand)));
  /** Level [tokens per period] */
  const level = largest(inputs.demand, count(inputs.demand) - covered + 1);
  return { level };
});

const coverUnits = calc(
  "Covering size",
  { demand, unitCapacity, coverage, minimum, increment },
  (inputs) => {
    const { unitCapacity, minimum, increment } = inputs;
    /** Demand to cover */
    const toCover = percentile(inputs);
    /** Increments above the minimum */
    const steps = max(
      minimum > 0 ? 0 : 1,
      ceil((toCover.level / unitCapacity - minimum) / increment),
    );
    /** Covering size [units] */
    const units = toCover.level > 0 ? minimum + steps * increment : 0;
    return { units };
  },
);

export const COVER_UNITS = define({
  id: "COVER_UNITS",
  description:
    "The smallest size, in units, that serves a share of the periods with no overflow: the smallest commitment that clears a service level.",
  calc: coverUnits,
  args: ["demand", "unitCapacity", "coverage", "minimum", "increment"],
  result: { value: "units" },
  example: {
    args: [EXAMPLE_DEMAND, 1e6, 0.75],
    expected: 3,
    working: "Three of the four periods need 3 million or less",
  },
});
