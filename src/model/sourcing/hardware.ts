/** The five rungs on which chips are bought. They differ only in their terms. */
import { calc, choice, choose, fixed, mean, min, passed } from "../../calc";
import { HOURS_PER_MONTH, MILLION, MONTHS_PER_YEAR } from "../units";
import { fleet } from "../vocabulary/fleet";
import { rental } from "../vocabulary/rental";
import { sourcing } from "../vocabulary/sourcing";
import { workload } from "../vocabulary/workload";
import { load } from "./demand";
import { fleetBurst, fleetSize } from "./fleet";
import { NEVER, rungName } from "./line";
import { owningInputs } from "./owning";
import { hostingInputs } from "./replica";
import { infillCredit, infillSettings, luck, taskCost, taskInputs, taskMonth } from "./tasks";

const tenure = choice("Tenure", "How the chips are held.", [
  "spot",
  "hourly",
  "reserved",
  "leased",
  "owned",
]);
const engineers = passed("Engineers", "people");
const rate = passed("Rate of the rung", "per chip-hour");

const fleetSettings = {
  onDemandRate: rental.onDemandRate,
  minimumChips: rental.minimumChips,
  autoscaling: sourcing.autoscaling,
  sizeToPeak: sourcing.sizeToPeak,
  countSpares: sourcing.countSpares,
  spareShare: sourcing.spareShare,
};

/** Turns a rung's tenure and the switches into the rules by which its fleet is sized. */
const fleetRules = calc(
  "Fleet rules",
  {
    tenure,
    rate,
    needsRack: hostingInputs.needsRack,
    nodeChips: hostingInputs.nodeChips,
    rackChips: hostingInputs.rackChips,
    poweredChips: owningInputs.poweredChips,
    ...fleetSettings,
  },
  (inputs) => {
    const { tenure, rate, needsRack, nodeChips, rackChips } = inputs;
    /** Chips can be handed back at any time */
    const elastic = tenure === "spot" || tenure === "hourly";
    /** Cost of a chip that is held [per chip-hour] */
    const heldRate = rate;
    /** Cost of a chip rented by the hour [per chip-hour] */
    const burstRate = elastic ? rate : inputs.onDemandRate;
    /** Peaks go to chips rented by the hour */
    const bursts = burstRate > 0 && (elastic ? inputs.autoscaling : !inputs.sizeToPeak);
    /** Chips in a lot rented by the hour [chips] */
    const burstChips = needsRack ? rackChips : nodeChips;
    /** Chips in a lot [chips] */
    const lotChips = tenure === "owned" ? rackChips : burstChips;
    /** Spare nodes for each serving node [share] */
    const spares = inputs.countSpares ? inputs.spareShare : 0;
    /** Fewest chips on offer [chips] */
    const fewestChips = tenure === "owned" ? 0 : inputs.minimumChips;
    /** Most chips that the site can power; 0 for no limit [chips] */
    const mostChips = tenure === "owned" ? inputs.poweredChips : 0;
    return {
      elastic,
      heldRate,
      burstRate,
      bursts,
      burstChips,
      lotChips,
      spares,
      fewestChips,
      mostChips,
    };
  },
);

const overheadSettings = {
  outputTokensPerRequest: workload.outputTokensPerRequest,
  countEngineers: sourcing.countEngineers,
  engineerCost: sourcing.engineerCost,
  countData: sourcing.countData,
  storageCost: sourcing.storageCost,
  egressPrice: fleet.egressPrice,
};

/** What running your own chips costs beside the chips. */
const overheads = calc(
  "Self-hosting overheads",
  {
    requests: passed("Requests", "per month"),
    paidChipHours: passed("Chips paid for", "chip-hours per month"),
    engineers,
    ...overheadSettings,
  },
  (inputs) => {
    /** Engineers' time [per month] */
    const staff = inputs.countEngineers
      ? (inputs.engineers * inputs.engineerCost) / MONTHS_PER_YEAR
      : 0;
    /** Storage [per month] */
    const storage = (inputs.paidChipHours / HOURS_PER_MONTH) * inputs.storageCost;
    /** Egress [per month] */
    const egress = (inputs.requests * inputs.outputTokensPerRequest * inputs.egressPrice) / MILLION;
    /** Overheads [per month] */
    const total = staff + (inputs.countData ? storage + egress : 0);
    return { total };
  },
);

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

const rungInputs = {
  ...caseInputs,
  ...hostingInputs,
  chipCapex: owningInputs.chipCapex,
  interruptible: workload.interruptible,
  sitePowerKw: sourcing.sitePowerKw,
};

export const hardwareRung = calc(
  "Hardware rung",
  { ...rungInputs, rungName, lockedMonths: passed("Length of the obligation", "months") },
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
