/** An offer at a given size over its term, beside not signing it. */
import { calc, ceil, column, max, min, passed, round, rows, sum, sumProduct } from "../../calc";
import { MILLION } from "../units";
import { leg, offerLeg } from "./leg";
import { leastCoverage, legCover, priceShare, requiredCoverage } from "./leg-size";
import { legUse, monthColumns } from "./leg-use";
import { offerInputs } from "./offer-size";
import { termMonth, timelineInputs } from "./timeline";

/** No search for a flip goes past this multiple of demand, or this fraction of it. */
export const WIDEST_FACTOR = 10_000;

export const sizes = {
  units: passed("Units to buy", "units"),
  outputUnits: passed("Output units to buy", "units"),
};

const legCost = calc(
  "Leg cost",
  {
    ...leg,
    ...monthColumns,
    priceShare,
    leastCoverage,
    offerKind: timelineInputs.offerKind,
    units: sizes.units,
    hours: passed("Hours of the term", "hours"),
  },
  (inputs) => {
    const { held, units, rate, hours, priceShare } = inputs;
    /** Not signed */
    const unsigned = legUse({ ...inputs, total: held });
    /** Signed */
    const signed = legUse({ ...inputs, total: held + units });
    /** Required */
    const required = legCover({ ...inputs, coverage: inputs.leastCoverage });
    /** Room for demand to grow before the rule on overflow is broken [ratio] */
    const headroom =
      held + units > 0 && required.needed > 0 ? (held + units) / required.needed : WIDEST_FACTOR;
    /** Cost of the units, held ones included [money] */
    const unitsCost = (held + units) * rate * hours;
    /** On-demand value of what they serve [money] */
    const servedValue =
      signed.onDemandCost - signed.overflowCost / (held + units > 0 ? priceShare : 1);
    // A spend unit's tokens change with the price, so its use is counted in money.
    /** Share of the units' cost that is used [share] */
    const usedShare =
      signed.capacity > 0
        ? inputs.offerKind === "spend"
          ? servedValue / signed.capacityValue
          : signed.served / signed.capacity
        : 0;
    /** Idle cost [money] */
    const idleCost = unitsCost * max(0, round(1 - usedShare, 12));
    return { unsigned, signed, headroom, servedValue, idleCost };
  },
);

export const costOffer = calc("Offer cost", { ...offerInputs, ...sizes }, (inputs) => {
  const { demand, termMonths, prepaidShare, units, outputUnits } = inputs;
  /** Months */
  const months = rows(max(1, ceil(termMonths)), termMonth, inputs);
  /** Hours of the term [hours] */
  const hours = sum(column(months, "hours"));
  /** Those hours, discounted [hours] */
  const presentHours = sumProduct(column(months, "hours"), column(months, "discount"));
  /** Rule */
  const rule = requiredCoverage(inputs);
  /** Input leg */
  const inputLeg = offerLeg({ ...inputs, isOutput: false });
  /** Output leg */
  const outputLeg = offerLeg({ ...inputs, isOutput: true });
  /** Input */
  const input = legCost({
    ...inputs,
    ...inputLeg,
    ...rule,
    demand: demand.first,
    scales: column(months, "scale"),
    tokenWeights: column(months, "tokenWeight"),
    costWeights: column(months, "costWeight"),
    presentWeights: column(months, "presentWeight"),
    hours,
  });
  /** Output */
  const output = legCost({
    ...inputs,
    ...outputLeg,
    ...rule,
    demand: demand.second,
    scales: column(months, "scale"),
    tokenWeights: column(months, "tokenWeight"),
    costWeights: column(months, "costWeight"),
    presentWeights: column(months, "presentWeight"),
    hours,
    units: outputUnits,
  });

  /** Hourly cost of the purchase [per hour] */
  const newRate = units * inputLeg.rate + outputUnits * outputLeg.rate;
  /** Hourly cost of the units held [per hour] */
  const heldRate = inputLeg.held * inputLeg.rate + outputLeg.held * outputLeg.rate;
  /** Total obligation [money] */
  const obligation = newRate * hours;
  /** Prepayment [money] */
  const prepayment = prepaidShare * obligation;
  /** Present value of the obligation [money] */
  const presentObligation = prepayment + (1 - prepaidShare) * newRate * presentHours;
  /** Cost of the units held [money] */
  const heldCost = heldRate * hours;
  /** Its present value [money] */
  const presentHeld = heldRate * presentHours;
  /** Overflow cost [money] */
  const overflowCost = input.signed.overflowCost + output.signed.overflowCost;
  /** Present overflow cost [money] */
  const presentOverflow = input.signed.presentOverflow + output.signed.presentOverflow;
  /** Cost [money] */
  const cost = obligation + heldCost + overflowCost;
  /** Present cost [money] */
  const presentCost = presentObligation + presentHeld + presentOverflow;
  /** Cost without committing [money] */
  const unsignedCost = heldCost + input.unsigned.overflowCost + output.unsigned.overflowCost;
  /** Present cost without committing [money] */
  const presentUnsigned =
    presentHeld + input.unsigned.presentOverflow + output.unsigned.presentOverflow;
  /** Saving [money] */
  const saving = units + outputUnits > 0 ? unsignedCost - cost : 0;
  /** Present saving [money] */
  const presentSaving = units + outputUnits > 0 ? presentUnsigned - presentCost : 0;
  /** Room for demand to grow [ratio] */
  const headroom = min(input.headroom, output.headroom, WIDEST_FACTOR);
  /** Open */
  const isOpen = round(headroom, 9) >= 1;
  return {
    units,
    outputUnits,
    input,
    output,
    obligation,
    prepayment,
    presentObligation,
    heldCost,
    presentHeld,
    overflowCost,
    presentOverflow,
    cost,
    presentCost,
    unsignedCost,
    presentUnsigned,
    saving,
    presentSaving,
    headroom,
    isOpen,
  };
});

/** The same, with the volumes and ratios that reports show. */
export const offerOutcome = calc("Offer outcome", { ...offerInputs, ...sizes }, (inputs) => {
  /** Money */
  const money = costOffer(inputs);
  /** Demand [weighted tokens] */
  const tokens = money.input.signed.tokens + money.output.signed.tokens;
  /** Served [weighted tokens] */
  const served = money.input.signed.served + money.output.signed.served;
  /** Overflow [weighted tokens] */
  const overflow = money.input.signed.overflow + money.output.signed.overflow;
  /** Capacity [weighted tokens] */
  const capacity = money.input.signed.capacity + money.output.signed.capacity;
  /** Idle [weighted tokens] */
  const idle = max(0, capacity - served);
  /** Utilization [share] */
  const utilization = capacity > 0 ? min(1, served / capacity) : 0;
  /** Overflow share [share] */
  const overflowShare = tokens > 0 ? overflow / tokens : 0;
  /** Idle cost [money] */
  const idleCost = money.input.idleCost + money.output.idleCost;
  /** Cost per million [per M weighted tokens] */
  const costPerMtok = tokens > 0 ? (money.cost / tokens) * MILLION : 0;
  /** Capacity bought [weighted tokens] */
  const newCapacity = capacity - money.input.unsigned.capacity - money.output.unsigned.capacity;
  /** Utilization of the units tested [share] */
  const newUtilization =
    newCapacity > 0
      ? min(
          1,
          max(0, served - money.input.unsigned.served - money.output.unsigned.served) / newCapacity,
        )
      : 0;
  /** Present value of that capacity at the on-demand price [money] */
  const newValue =
    money.input.signed.presentCapacity +
    money.output.signed.presentCapacity -
    money.input.unsigned.presentCapacity -
    money.output.unsigned.presentCapacity;
  /** Present on-demand cost avoided [money] */
  const avoided = money.presentSaving + money.presentObligation;
  // Capacity is worth what its used part avoids: if use comes late, when tokens are worth less,
  // more of it is needed. So the units pay exactly when their utilization is above break-even.
  // What a cheaper overflow model avoids is no merit of the units, and is left out.
  /** Present value in full use [money] */
  const fullValue =
    inputs.overflowPriceShare === 1 && round(newUtilization, 6) > 0
      ? avoided / newUtilization
      : newValue;
  /** Break-even utilization [share] */
  const breakeven = fullValue > 0 ? money.presentObligation / fullValue : 0;
  return {
    money,
    tokens,
    served,
    overflow,
    capacity,
    idle,
    utilization,
    overflowShare,
    idleCost,
    costPerMtok,
    newUtilization,
    breakeven,
  };
});
