import { block, calc } from "../../calc";
import { define } from "../define";
import { actual, plan } from "../vocabulary/governance";

// Each driver moves from plan to actual in turn, with the earlier ones already moved, so the five
// effects add up to the whole difference with nothing left over.
const variance = calc(
  "Variance",
  {
    planVolume: plan.volume,
    planRuntime: plan.runtime,
    planSuccess: plan.successRate,
    planUtilization: plan.utilization,
    planPrice: plan.price,
    actualVolume: actual.volume,
    actualRuntime: actual.runtime,
    actualSuccess: actual.successRate,
    actualUtilization: actual.utilization,
    actualPrice: actual.price,
  },
  (inputs) => {
    const { planVolume, planRuntime, planSuccess, planUtilization, planPrice } = inputs;
    const { actualVolume, actualRuntime, actualSuccess, actualUtilization, actualPrice } = inputs;
    /** Plan cost [money] */
    const planCost = (planVolume * planRuntime * planPrice) / (planSuccess * planUtilization);
    /** Volume [money] */
    const volume = planCost * (actualVolume / planVolume - 1);
    /** Runtime per task [money] */
    const runtime = (planCost + volume) * (actualRuntime / planRuntime - 1);
    /** Success rate [money] */
    const success = (planCost + volume + runtime) * (planSuccess / actualSuccess - 1);
    /** Utilization [money] */
    const utilization =
      (planCost + volume + runtime + success) * (planUtilization / actualUtilization - 1);
    /** Price [money] */
    const price =
      (planCost + volume + runtime + success + utilization) * (actualPrice / planPrice - 1);
    /** Actual cost [money] */
    const actualCost =
      (actualVolume * actualRuntime * actualPrice) / (actualSuccess * actualUtilization);
    /** Variance [money] */
    const difference = actualCost - planCost;
    return { planCost, volume, runtime, success, utilization, price, actualCost, difference };
  },
);

export const VARIANCE = define({
  id: "VARIANCE",
  description:
    "Spills the bridge from planned to actual cost, in money: volume, runtime per task, success rate, utilization and price, in that order. A positive effect raised the cost.",
  calc: variance,
  args: [
    block("drivers", "Labels and values of the five drivers, as planned and as they turned out."),
  ],
  result: {
    report: [
      "planCost",
      "volume",
      "runtime",
      "success",
      "utilization",
      "price",
      "actualCost",
      "difference",
    ],
  },
  example: {
    args: [
      [
        ["Plan volume", 1000],
        ["Plan runtime per task", 2],
        ["Plan success rate", 0.8],
        ["Plan utilization", 0.5],
        ["Plan price", 3],
        ["Actual volume", 1200],
        ["Actual runtime per task", 2.5],
        ["Actual success rate", 0.75],
        ["Actual utilization", 0.8],
        ["Actual price", 2.7],
      ],
    ],
    row: "Runtime per task",
    expected: 4500,
    working: "1,200 × (2.5 − 2) × 3 ÷ (0.8 × 0.5)",
  },
});
