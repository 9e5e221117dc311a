import {
  calc,
  ceil,
  column,
  count,
  floor,
  highest,
  lowest,
  max,
  round,
  rows,
  text,
} from "../../calc";
import { define } from "../define";
import { HOURS_PER_MONTH } from "../units";
import { EXAMPLE_DAY, EXAMPLE_OFFER } from "./example";
import { leg, offerLeg } from "./leg";
import { legCover } from "./leg-size";
import { costOffer, offerOutcome, sizes } from "./offer-cost";
import { offerBlock, offerInputs, sizeOffer } from "./offer-size";
import { scales, termMonth } from "./timeline";

const legOptions = calc(
  "Leg options",
  { ...leg, scales, coverage: offerInputs.coverage },
  (inputs) => {
    const { demand, share, reach, held, smallest, step, scales } = inputs;
    /** Room under the quietest hour [units] */
    const room = share > 0 ? lowest(demand) / (reach * highest(scales)) - held : 0;
    /** Floor [units] */
    const floorUnits =
      round(room - smallest, 9) < 0 ? 0 : smallest + max(0, floor((room - smallest) / step)) * step;
    /** Coverage */
    const covering = legCover(inputs);
    /** Peak */
    const peak = legCover({ ...inputs, coverage: 1 });
    return { floorUnits, covering, peak };
  },
);

const commitOption = calc(
  "Commit option",
  { ...offerInputs, ...sizes, name: text("Option", "How the size was chosen.") },
  (inputs) => {
    const { name, demand } = inputs;
    /** Over the term */
    const term = offerOutcome(inputs);
    /** On past demand */
    const past = costOffer({
      ...inputs,
      termMonths: 1,
      demandFactor: 1,
      priceFactor: 1,
    });
    /** Units */
    const size = inputs.units;
    /** Output units */
    const outputSize = inputs.outputUnits;
    /** Cost [money] */
    const cost = term.money.cost;
    /** Saving [money] */
    const saving = term.money.saving;
    /** Utilization [share] */
    const utilization = term.utilization;
    /** Overflow share [share] */
    const overflowShare = term.overflowShare;
    /** Idle cost [money] */
    const idleCost = term.idleCost;
    /** Cost per million [per M weighted tokens] */
    const costPerMtok = term.costPerMtok;
    /** Present cost [money] */
    const presentCost = term.money.presentCost;
    /** Present saving [money] */
    const presentSaving = term.money.presentSaving;
    /** Cost on past demand [money] */
    const pastCost = (past.cost * count(demand.first)) / HOURS_PER_MONTH;
    /** Status */
    const status = term.money.isOpen
      ? "open"
      : inputs.overflowAllowed
        ? "closed: misses Coverage"
        : "closed: turns traffic away";
    return {
      name,
      size,
      outputSize,
      cost,
      saving,
      utilization,
      overflowShare,
      idleCost,
      costPerMtok,
      presentCost,
      presentSaving,
      pastCost,
      status,
    };
  },
);

const commitOptions = calc("Commit options", offerInputs, (inputs) => {
  const { demand, termMonths } = inputs;
  /** Months */
  const months = rows(max(1, ceil(termMonths)), termMonth, inputs);
  /** Input leg */
  const inputLeg = offerLeg({ ...inputs, isOutput: false });
  /** Output leg */
  const outputLeg = offerLeg({ ...inputs, isOutput: true });
  /** Input */
  const input = legOptions({
    ...inputs,
    ...inputLeg,
    demand: demand.first,
    scales: column(months, "scale"),
  });
  /** Output */
  const output = legOptions({
    ...inputs,
    ...outputLeg,
    demand: demand.second,
    scales: column(months, "scale"),
  });
  /** Best */
  const best = sizeOffer({ ...inputs, unitsToBuy: undefined, outputUnitsToBuy: undefined });
  /** None */
  const none = commitOption({ ...inputs, name: "None", units: 0, outputUnits: 0 });
  /** Floor */
  const atFloor = commitOption({
    ...inputs,
    name: "Floor",
    units: input.floorUnits,
    outputUnits: output.floorUnits,
  });
  /** Least cost */
  const leastCost = commitOption({ ...inputs, ...best, name: "Least cost" });
  /** At coverage */
  const atCoverage = commitOption({
    ...inputs,
    name: "Coverage",
    units: input.covering.units,
    outputUnits: output.covering.units,
  });
  /** Peak */
  const atPeak = commitOption({
    ...inputs,
    name: "Peak",
    units: input.peak.units,
    outputUnits: output.peak.units,
  });
  return { none, atFloor, leastCost, atCoverage, atPeak };
});

export const COMMIT_OPTIONS = define({
  id: "COMMIT_OPTIONS",
  description:
    "Spills five sizes of an offer (none, floor, least cost, coverage, peak) with cost, saving, utilization, overflow and idle cost over the term. Least cost is ranked on present value.",
  calc: commitOptions,
  args: ["demand", offerBlock],
  result: {
    table: ["none", "atFloor", "leastCost", "atCoverage", "atPeak"],
    columns: [
      "name",
      "size",
      "outputSize",
      "cost",
      "saving",
      "utilization",
      "overflowShare",
      "idleCost",
      "costPerMtok",
      "presentCost",
      "presentSaving",
      "pastCost",
      "status",
    ],
  },
  example: {
    args: [EXAMPLE_DAY, EXAMPLE_OFFER],
    row: "Least cost",
    column: "Saving (money)",
    expected: 23360,
    working: "A day costs 56 × 5 = 280 on demand and 3 units × 3 × 24 = 216 committed; 64 × 365",
  },
});
