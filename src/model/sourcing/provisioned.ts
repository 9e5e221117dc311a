/** Provisioned throughput: units of a hosted model, with the peaks overflowing to its API. */
import { calc, ceil, highest, max, mean, min, passed, sum } from "../../calc";
import { bestSize } from "../commitment/best-size";
import { hybridCost } from "../commitment/hybrid";
import { HOURS_PER_MONTH, MILLION, MONTHS_PER_YEAR } from "../units";
import { offer } from "../vocabulary/offer";
import { ownership } from "../vocabulary/ownership";
import { sourcing } from "../vocabulary/sourcing";
import { workload } from "../vocabulary/workload";
import { hostedGate } from "./api";
import { load, mixInputs } from "./demand";
import { flag, NEVER } from "./line";
import { offerRequest, offerRequestSettings, weighedInputs } from "./offer-request";
import { infillCredit, infillSettings, luck, taskCost, taskInputs, taskMonth } from "./tasks";

const legSettings = {
  unitCapacity: offer.unitCapacity,
  unitCost: offer.unitCost,
  commitDiscount: offer.commitDiscount,
  burstLoss: offer.burstLoss,
  minimumUnits: offer.minimumUnits,
  unitIncrement: offer.unitIncrement,
  unitsHeld: offer.unitsHeld,
  overflowAllowed: offer.overflowAllowed,
  sizeToPeak: sourcing.sizeToPeak,
};

const legMonth = calc(
  "Provisioned leg",
  {
    ...legSettings,
    load,
    tokens: passed("Weighted tokens", "per month"),
    price: passed("Overflow price", "per M weighted tokens"),
    used: flag("Leg is in use"),
  },
  (inputs) => {
    const { load, tokens, used } = inputs;
    /** Weighted tokens for each unit of the shape [tokens] */
    const scale = used ? tokens / HOURS_PER_MONTH / mean(load) : 1;
    /** Load that one unit serves [scale of the shape] */
    const reach = used ? (inputs.unitCapacity * (1 - inputs.burstLoss)) / scale : 1;
    /** Cost of a unit [per hour] */
    const rate = used ? inputs.unitCost * (1 - inputs.commitDiscount) : 1;
    /** Least cost */
    const cheapest = bestSize({
      demand: load,
      unitCapacity: reach,
      unitCost: rate,
      overflowPrice: inputs.price * scale,
      minimum: inputs.minimumUnits,
      increment: inputs.unitIncrement,
    });
    /** Peak size [units] */
    const peak =
      inputs.minimumUnits +
      ceil(max(0, highest(load) / reach - inputs.minimumUnits) / inputs.unitIncrement) *
        inputs.unitIncrement;
    /** Units [units] */
    const units = !used
      ? 0
      : max(
          inputs.sizeToPeak || !inputs.overflowAllowed ? peak : cheapest.best,
          inputs.minimumUnits > 0 ? inputs.minimumUnits : inputs.unitIncrement,
          inputs.unitsHeld,
        );
    /** Over the shape */
    const hybrid = hybridCost({
      demand: load,
      units,
      unitCapacity: reach,
      unitCost: rate,
      overflowPrice: inputs.price * scale,
    });
    /** Cost of the units [per month] */
    const unitSpend = units * rate * HOURS_PER_MONTH;
    /** Overflow [weighted tokens per month] */
    const overflow = (tokens * hybrid.overflowTokens) / sum(load);
    /** Capacity [weighted tokens per month] */
    const capacity = units * inputs.unitCapacity * HOURS_PER_MONTH;
    return { units, unitSpend, overflow, capacity };
  },
);

const caseSettings = {
  ...taskInputs,
  ...legSettings,
  ...infillSettings,
  outputUnitCapacity: offer.outputUnitCapacity,
  outputUnitCost: offer.outputUnitCost,
  minimumOutputUnits: offer.minimumOutputUnits,
  outputUnitIncrement: offer.outputUnitIncrement,
  outputUnitsHeld: offer.outputUnitsHeld,
  termMonths: offer.termMonths,
  prepaidShare: offer.prepaidShare,
  costOfCapital: ownership.costOfCapital,
  countCapital: sourcing.countCapital,
};

const provisionedCase = calc(
  "Provisioned case",
  { ...caseSettings, ...weighedInputs, load, luck },
  (inputs) => {
    const { weighted, outputShare, weightedPrice } = inputs;
    /** Tasks */
    const tasks = taskMonth(inputs);
    /** Weighted tokens [per month] */
    const tokens = tasks.requests * weighted;
    /** Units */
    const first = legMonth({
      ...inputs,
      tokens: tokens * (1 - outputShare),
      price: weightedPrice,
      used: true,
    });
    /** Output units */
    const second = legMonth({
      ...inputs,
      tokens: tokens * outputShare,
      price: weightedPrice,
      used: outputShare > 0,
      unitCapacity: inputs.outputUnitCapacity,
      unitCost: inputs.outputUnitCost,
      minimumUnits: inputs.minimumOutputUnits,
      unitIncrement: inputs.outputUnitIncrement,
      unitsHeld: inputs.outputUnitsHeld,
    });
    /** Units [units] */
    const units = first.units + second.units;
    /** Cost of the units [per month] */
    const unitSpend = first.unitSpend + second.unitSpend;
    /** Obligation [money] */
    const obligation = unitSpend * inputs.termMonths;
    /** Interest on the prepayment, half of which is outstanding on average [per month] */
    const interest = inputs.countCapital
      ? (obligation * inputs.prepaidShare * inputs.costOfCapital) / 2 / MONTHS_PER_YEAR
      : 0;
    /** Overflow share [share] */
    const overflowShare = (first.overflow + second.overflow) / tokens;
    /** List price of a request [money] */
    const listPrice = (weighted * weightedPrice) / MILLION;
    /** Requests served by the units [per month] */
    const servedRequests = tasks.requests * (1 - overflowShare);
    /** Capacity [requests per month] */
    const capacity = (first.capacity + second.capacity) / weighted;
    /** Infill */
    const infill = infillCredit({
      ...inputs,
      requests: tasks.requests,
      servedRequests,
      capacityRequests: capacity * (1 - inputs.burstLoss),
      heldCost: unitSpend,
      listPrice,
    });
    /** Cost */
    const cost = taskCost({
      ...tasks,
      spend: unitSpend + interest + tasks.requests * overflowShare * listPrice - infill.credit,
    });
    /** Utilization [share] */
    const utilization = min(1, (servedRequests + infill.filled) / capacity);
    return { cost, units, obligation, utilization, overflowShare };
  },
);

/** What users give for the provisioned rung. */
export const provisionedSettings = {
  ...caseSettings,
  ...offerRequestSettings,
  unitName: offer.unitName,
  globalScope: offer.globalScope,
  provisionedP99Ms: sourcing.provisionedP99Ms,
  dataResidency: workload.dataResidency,
  p99BudgetMs: workload.p99BudgetMs,
};

export const provisionedRung = calc(
  "Provisioned rung",
  { ...provisionedSettings, ...mixInputs, load },
  (inputs) => {
    const { successRate } = inputs;
    /** Request */
    const request = offerRequest(inputs);
    /** Gate */
    const gate = hostedGate({
      ...inputs,
      global: inputs.globalScope,
      measuredP99Ms: inputs.provisionedP99Ms,
    });
    /** Favorable case */
    const lucky = provisionedCase({ ...inputs, ...request, luck: 1 });
    /** Expected case */
    const expected = provisionedCase({ ...inputs, ...request, luck: 0 });
    /** Unfavorable case */
    const unlucky = provisionedCase({ ...inputs, ...request, luck: -1 });

    /** Name of the rung */
    const rungName = "Provisioned throughput";
    /** Reason for closing */
    const closedBecause = gate.reason;
    /** The rung can be priced */
    const priceable = true;
    /** Remark */
    const remark = gate.latency;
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
    /** Size held */
    const heldSize = expected.units;
    /** Unit of the size */
    const sizeUnit =
      request.outputShare > 0
        ? "input and output units"
        : inputs.unitName === ""
          ? "unit"
          : inputs.unitName;
    /** Share of capacity used [share] */
    const useShare = expected.utilization;
    /** Share of demand that overflows [share] */
    const spillShare = expected.overflowShare;
    /** Obligation [money] */
    const obligation = expected.obligation;
    /** Length of the obligation [months] */
    const lockedMonths = inputs.termMonths;
    /** Payer of idle capacity */
    const idleOwner = "You";
    /** Dedicated hardware */
    const dedicated = false;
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
