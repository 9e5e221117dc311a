/** The five rungs on which chips are bought. They differ only in their terms. */
import { calc, choose, fixed, mean, min, passed } from "../../calc";
import { HOURS_PER_MONTH } from "../units";
import { sourcing } from "../vocabulary/sourcing";
import { workload } from "../vocabulary/workload";
import { load } from "./demand";
import { fleetBurst, fleetSize } from "./fleet";
import { fleetRules, fleetSettings } from "./fleet-rules";
import { NEVER, rungName } from "./line";
import { engineers, overheads, overheadSettings } from "./overheads";
import { owningInputs } from "./owning";
import { hostingInputs } from "./replica";
import { infillCredit, infillSettings, luck, taskCost, taskInputs, taskMonth } from "./tasks";

/** What users give for the hardware rungs. */
export const hardwareSettings = {
  ...taskInputs,
  ...fleetSettings,
  ...overheadSettings,
  ...infillSettings,
  assumedUtilization: sourcing.assumedUtilization,
  utilizationMargin: sourcing.utilizationMargin,
  measuredUtilization: sourcing.measuredUtilization,
  preemptionLoss: sourcing.preemptionLoss,
};

const caseInputs = {
  ...hardwareSettings,
  ...fleetRules.inputs,
  load,
  engineers,
  nodeRate: hostingInputs.nodeRate,
  slowNodeRate: hostingInputs.slowNodeRate,
  fastNodeRate: hostingInputs.fastNodeRate,
  idleSaving: owningInputs.idleSaving,
  open: passed("Open model's price of a request", "money"),
};

const hardwareCase = calc("Hardware case", { ...caseInputs, luck }, (inputs) => {
  const { load, luck, tenure, nodeChips, measuredUtilization } = inputs;
  /** Tasks */
  const tasks = taskMonth(inputs);
  /** Rules */
  const rules = fleetRules(inputs);
  /** Benchmark rate of a node [requests per month] */
  const benchmark =
    HOURS_PER_MONTH * choose(2 + luck, inputs.slowNodeRate, inputs.nodeRate, inputs.fastNodeRate);
  /** Peak utilization [share] */
  const peakUtilization =
    measuredUtilization > 0
      ? measuredUtilization
      : min(1, inputs.assumedUtilization * (1 + luck * inputs.utilizationMargin));
  /** Useful rate of a node [requests per month] */
  const useful = benchmark * peakUtilization * (tenure === "spot" ? 1 - inputs.preemptionLoss : 1);
  /** Load that one node serves [scale of the shape] */
  const nodeLoad = (useful / tasks.requests) * mean(load);
  /** Fleet */
  const size = fleetSize({ ...rules, load, nodeLoad, nodeChips });
  /** Peaks */
  const burst = fleetBurst({ ...rules, ...size, load, nodeLoad, nodeChips });

  /** Chips held [chip-hours per month] */
  const heldChipHours = size.chips * HOURS_PER_MONTH;
  /** Chips paid for [chip-hours per month] */
  const paidChipHours = heldChipHours + burst.chipHours;
  /** Requests served by the chips held [per month] */
  const servedRequests = tasks.requests * (1 - burst.overflowShare);
  /** Infill */
  const infill = infillCredit({
    ...inputs,
    batchInfill: inputs.batchInfill && !rules.elastic,
    requests: tasks.requests,
    servedRequests,
    capacityRequests: size.servingNodes * useful,
    heldCost: heldChipHours * inputs.rate,
    listPrice: inputs.open,
  });
  /** Work of one request [chip-hours] */
  const requestChipHours = (nodeChips * HOURS_PER_MONTH) / benchmark;
  /** Idle time of the chips held [chip-hours per month] */
  const idleChipHours = heldChipHours - (servedRequests + infill.filled) * requestChipHours;
  /** Cost of the chips [per month] */
  const chipSpend =
    heldChipHours * inputs.rate +
    burst.chipHours * rules.burstRate -
    (tenure === "owned" ? idleChipHours * inputs.idleSaving : 0);
  /** Overheads */
  const extra = overheads({ ...inputs, requests: tasks.requests, paidChipHours });
  /** Cost */
  const cost = taskCost({ ...tasks, spend: chipSpend + extra.total - infill.credit });
  /** Utilization [share] */
  const utilization = ((tasks.requests + infill.filled) * requestChipHours) / paidChipHours;
  /** Mean fleet [chips] */
  const meanChips = paidChipHours / HOURS_PER_MONTH;
  return { rules, size, burst, cost, utilization, meanChips };
});

const termInputs = {
  ...caseInputs,
  ...hostingInputs,
  chipCapex: owningInputs.chipCapex,
  interruptible: workload.interruptible,
  sitePowerKw: sourcing.sitePowerKw,
};

export const hardwareRung = calc(
  "Hardware rung",
  { ...termInputs, rungName, lockedMonths: passed("Length of the obligation", "months") },
  (inputs) => {
    const { rungName, tenure, rate, cannotHost, successRate, lockedMonths } = inputs;
    /** Favorable case */
    const lucky = hardwareCase({ ...inputs, luck: 1 });
    /** Expected case */
    const expected = hardwareCase({ ...inputs, luck: 0 });
    /** Unfavorable case */
    const unlucky = hardwareCase({ ...inputs, luck: -1 });

    /** Reason why the terms do not suit */
    const unsuited =
      tenure === "spot" && !inputs.interruptible
        ? "The workload does not survive preemption."
        : tenure === "spot" && inputs.needsRack
          ? "One preempted server would stop a tightly coupled replica."
          : expected.size.overLimit && !expected.size.capped
            ? `The Site power limit of ${fixed(inputs.sitePowerKw, 0)} kW cannot power ${fixed(expected.size.chips, 0)} chips.`
            : "";
    /** Reason for closing */
    const closedBecause =
      cannotHost !== ""
        ? cannotHost
        : rate === 0
          ? "The provider has no rate for this; enter a quote to open it."
          : unsuited;
    /** The rung can be priced */
    const priceable = cannotHost === "" && rate > 0;
    /** Remark */
    const remark = `${expected.size.capped ? "Capped by the Site power limit. " : ""}${inputs.bandBasis}`;

    /** Cost in the favorable case [per successful task] */
    const luckyCost = lucky.cost.perTask;
    /** Cost in the unfavorable case [per successful task] */
    const unluckyCost = unlucky.cost.perTask;
    /** Cost in the expected case [per successful task] */
    const perTask = expected.cost.perTask;
    /** Spend in the expected case [per month] */
    const monthly = expected.cost.monthly;
    /** Cost for the ranking [per successful task] */
    const ranked = closedBecause === "" ? perTask : NEVER;
    /** The fleet follows the load */
    const scales = expected.rules.elastic && inputs.autoscaling;
    /** Size held */
    const heldSize = scales ? expected.meanChips : expected.size.chips;
    /** Unit of the size */
    const sizeUnit = scales ? "chips on average" : "chips";
    /** Share of capacity used [share] */
    const useShare = expected.utilization;
    /** Share of demand that overflows [share] */
    const spillShare = scales ? 0 : expected.burst.overflowShare;
    /** Obligation [money] */
    const obligation =
      expected.size.chips *
      (tenure === "owned" ? inputs.chipCapex : rate * HOURS_PER_MONTH * lockedMonths);
    /** Payer of idle capacity */
    const idleOwner = scales ? "Provider" : "You";
    /** Dedicated hardware */
    const dedicated = tenure === "leased" || tenure === "owned";
    return {
      rungName,
      closedBecause,
      priceable,
      remark,
      luckyCost,
      unluckyCost,
      perTask,
      monthly,
      ranked,
      successRate,
      heldSize,
      sizeUnit,
      useShare,
      spillShare,
      obligation,
      lockedMonths,
      idleOwner,
      dedicated,
    };
  },
);
