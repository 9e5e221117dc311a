/** The size of an offer: the least-cost one, unless the user names another. */
import {
  block,
  calc,
  ceil,
  column,
  floor,
  max,
  passed,
  refuse,
  round,
  rows,
  sum,
  sumProduct,
  text,
  toggle,
} from "../../calc";
import { commitment } from "../vocabulary/commitment";
import { offer } from "../vocabulary/offer";
import { leg, legInputs, offerLeg } from "./leg";
import { legSize, overflowRules, requiredCoverage } from "./leg-size";
import { termMonth, timelineInputs } from "./timeline";

export const offerBlock = block("offer", "Labels and values of the offer, such as CPST_Offer.");

export const offerInputs = {
  ...legInputs,
  ...timelineInputs,
  ...overflowRules,
  prepaidShare: offer.prepaidShare,
};

export const sizeInputs = {
  ...offerInputs,
  unitsToBuy: commitment.unitsToBuy,
  outputUnitsToBuy: commitment.outputUnitsToBuy,
};

const legChoice = calc(
  "Leg choice",
  {
    name: text("Label", "The label that may give the size."),
    given: commitment.unitsToBuy,
    share: leg.share,
    smallest: leg.smallest,
    step: leg.step,
    units: passed("Least-cost size", "units"),
    first: passed("First size open", "units"),
    mustBuy: toggle("Must buy", "Whether the units held are too few to stand alone."),
  },
  ({ name, given, share, smallest, step, units, first, mustBuy }) => {
    /** Size chosen [units] */
    const chosen = given === undefined ? units : given;
    if (chosen > 0 && share === 0) {
      refuse(`${name} is ${chosen}; it must be 0, as this offer has no output units.`);
    }
    /** Increments above the smallest */
    const steps = round((chosen - smallest) / step, 6);
    if (given !== undefined && chosen > 0 && (steps < 0 || steps > floor(steps))) {
      refuse(
        `${name} is ${chosen}; it must be a size on offer: 0, or ${smallest} plus a multiple of ${step}.`,
      );
    }
    /** One size more [units] */
    const more = share > 0 ? (chosen > 0 ? max(first, chosen + step) : first) : 0;
    /** One size fewer [units] */
    const fewer = round(chosen - first, 9) > 0 ? chosen - step : mustBuy ? chosen : 0;
    return { chosen, more, fewer };
  },
);

export const sizeOffer = calc("Offer size", sizeInputs, (inputs) => {
  const { demand, termMonths, prepaidShare } = inputs;
  /** Months */
  const months = rows(max(1, ceil(termMonths)), termMonth, inputs);
  /** Hours paid for, discounted [hours] */
  const paidHours =
    prepaidShare * sum(column(months, "hours")) +
    (1 - prepaidShare) * sumProduct(column(months, "hours"), column(months, "discount"));
  /** Rule */
  const rule = requiredCoverage(inputs);
  /** Input leg */
  const inputLeg = offerLeg({ ...inputs, isOutput: false });
  /** Output leg */
  const outputLeg = offerLeg({ ...inputs, isOutput: true });
  /** Best input size */
  const bestInput = legSize({
    ...inputLeg,
    ...rule,
    demand: demand.first,
    scales: column(months, "scale"),
    presentWeights: column(months, "presentWeight"),
    unitValue: inputLeg.rate * paidHours,
  });
  /** Best output size */
  const bestOutput = legSize({
    ...outputLeg,
    ...rule,
    demand: demand.second,
    scales: column(months, "scale"),
    presentWeights: column(months, "presentWeight"),
    unitValue: outputLeg.rate * paidHours,
  });
  /** Input */
  const input = legChoice({
    ...inputLeg,
    ...bestInput,
    name: "Units to buy",
    given: inputs.unitsToBuy,
  });
  /** Output */
  const output = legChoice({
    ...outputLeg,
    ...bestOutput,
    name: "Output units to buy",
    given: inputs.outputUnitsToBuy,
  });
  /** Units to buy [units] */
  const units = input.chosen;
  /** Output units to buy [units] */
  const outputUnits = output.chosen;
  /** Present saving at the least-cost size [money] */
  const bestSaving = bestInput.presentSaving + bestOutput.presentSaving;
  /** The units held are too few to stand alone */
  const mustBuy = bestInput.mustBuy || bestOutput.mustBuy;
  // "Do not commit" is explained by the smallest commitment: if that does not pay, none does.
  /** Units tested [units] */
  const tested = units + outputUnits > 0 ? units : input.more;
  /** Output units tested [units] */
  const outputTested = units + outputUnits > 0 ? outputUnits : output.more;
  /** Units to add so that there are some [units] */
  const reserved = inputLeg.held + outputLeg.held > 0 ? units : tested;
  /** Output units to add so that there are some [units] */
  const outputReserved = inputLeg.held + outputLeg.held > 0 ? outputUnits : outputTested;
  return {
    units,
    outputUnits,
    bestSaving,
    mustBuy,
    tested,
    outputTested,
    reserved,
    outputReserved,
    input,
    output,
  };
});
