import {
  abs,
  block,
  calc,
  count,
  highest,
  lowest,
  max,
  min,
  optional,
  passed,
  refuse,
  round,
  series,
  slice,
  text,
  toggle,
} from "../../calc";
import { define } from "../define";
import { actual, plan, review } from "../vocabulary/governance";

const trigger = calc(
  "Trigger",
  {
    name: text("Trigger", "What is watched."),
    breached: toggle("Breached", "Whether it calls for a review."),
    reading: optional(passed("Reading")),
    limit: passed("Limit"),
    unit: text("Unit", "Of the value and the limit."),
    approver: text("Approver", "Who decides."),
  },
  ({ name, breached, reading, limit, unit, approver }) => {
    /** Status */
    const status = reading === undefined ? "No data" : breached ? "Breached" : "OK";
    /** Value */
    const value = reading === undefined ? "n/a" : reading;
    return { name, status, value, limit, unit, approver };
  },
);

const reviewTriggers = calc(
  "Review triggers",
  {
    history: series(
      "utilization_history",
      "share",
      "Utilization in each period so far, the latest last.",
      { maxTrailingZeros: 0 },
    ),
    planUtilization: plan.utilization,
    planRuntime: plan.runtime,
    actualRuntime: actual.runtime,
    ...review,
    monthsToRenewal: optional(review.monthsToRenewal),
  },
  (inputs) => {
    const { history, planUtilization, sustainedPeriods, utilizationLimit, runtimeLimit } = inputs;
    const { newWorkloads, newWorkloadLimit, proposedAddition, additionLimit } = inputs;
    const { overrunLimit, monthsToRenewal, renewalNoticeMonths } = inputs;
    if (highest(history) > 1) {
      refuse(`utilization_history holds ${highest(history)}; each value must be from 0 to 1.`);
    }
    /** First of the latest periods */
    const from = max(1, count(history) - sustainedPeriods + 1);
    // The gap that every one of those periods shows, on the same side of the plan.
    /** Sustained gap [share] */
    const gap =
      max(0, lowest(slice(history, from, count(history))) - planUtilization) +
      min(0, highest(slice(history, from, count(history))) - planUtilization);
    /** Utilization */
    const utilization = trigger({
      name: "Sustained change in utilization",
      reading: count(history) < sustainedPeriods ? undefined : gap,
      breached: round(abs(gap) - utilizationLimit, 9) > 0,
      limit: utilizationLimit,
      unit: "share",
      approver: inputs.utilizationApprover,
    });
    /** Change in runtime [share] */
    const shift = inputs.actualRuntime / inputs.planRuntime - 1;
    /** Runtime */
    const runtime = trigger({
      name: "Shift in runtime",
      reading: shift,
      breached: round(abs(shift) - runtimeLimit, 9) > 0,
      limit: runtimeLimit,
      unit: "share",
      approver: inputs.runtimeApprover,
    });
    /** Workloads */
    const workloads = trigger({
      name: "New workload",
      reading: newWorkloads,
      breached: newWorkloads > newWorkloadLimit,
      limit: newWorkloadLimit,
      unit: "workloads",
      approver: inputs.workloadApprover,
    });
    /** Addition */
    const addition = trigger({
      name: "Proposed capacity addition",
      reading: proposedAddition,
      breached: proposedAddition > additionLimit,
      limit: additionLimit,
      unit: "money",
      approver: inputs.additionApprover,
    });
    /** Spend over budget [share] */
    const overrun = inputs.spendToDate / inputs.budgetToDate - 1;
    /** Budget */
    const budget = trigger({
      name: "Budget overrun",
      reading: overrun,
      breached: round(overrun - overrunLimit, 9) > 0,
      limit: overrunLimit,
      unit: "share",
      approver: inputs.overrunApprover,
    });
    /** Renewal */
    const renewal = trigger({
      name: "Renewal coming due",
      reading: monthsToRenewal,
      breached: monthsToRenewal !== undefined && monthsToRenewal <= renewalNoticeMonths,
      limit: renewalNoticeMonths,
      unit: "months",
      approver: inputs.renewalApprover,
    });
    return { utilization, runtime, workloads, addition, budget, renewal };
  },
);

export const REVIEW_TRIGGERS = define({
  id: "REVIEW_TRIGGERS",
  description:
    "Spills six review triggers, each with its status, value, limit and approver: utilization, runtime, new workloads, added capacity, budget and renewal.",
  calc: reviewTriggers,
  args: [block("status", "Labels and values of the plan, the actuals and any limits."), "history"],
  result: {
    table: ["utilization", "runtime", "workloads", "addition", "budget", "renewal"],
    columns: ["name", "status", "value", "limit", "unit", "approver"],
  },
  example: {
    args: [
      [
        ["Plan utilization", 0.7],
        ["Plan runtime per task", 2],
        ["Actual runtime per task", 2.2],
        ["Budget to date", 300000],
        ["Spend to date", 330000],
        ["Months to renewal", 5],
      ],
      [[0.72], [0.58], [0.55], [0.5]],
    ],
    row: "Sustained change in utilization",
    column: "Value",
    expected: -0.12,
    working: "The last three periods are all at least 0.7 − 0.58 below plan",
  },
});
