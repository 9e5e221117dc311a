/** Both legs of a ladder together: each slot's level, then each tenor tried at the bottom. */
import { at, calc, passed, row, series } from "../../calc";
import { ends, flatLevel, layout, legLadder, slotLevel, starts } from "./ladder-leg";
import { legInputs, offerLeg } from "./leg";
import { leastCoverage, priceShare } from "./leg-size";
import { monthColumns } from "./leg-use";

const sizing = { row, ...legInputs, priceShare, leastCoverage };

export const outputLayout = {
  outputLevels: series("Output level by slot", "units", "Its least-cost size, standing alone."),
  outputExpenses: series("Output unit cost by slot", "money", "Over the slot."),
  outputValues: series("Present output unit cost by slot", "money", "Over the slot."),
};

export const slotLevels = calc(
  "Ladder levels",
  {
    ...sizing,
    scales: monthColumns.scales,
    presentWeights: monthColumns.presentWeights,
    starts,
    ends,
    unitValues: layout.unitValues,
    outputValues: outputLayout.outputValues,
  },
  (inputs) => {
    const { demand, outputValues } = inputs;
    /** Input leg */
    const inputLeg = offerLeg({ ...inputs, isOutput: false });
    /** Output leg */
    const outputLeg = offerLeg({ ...inputs, isOutput: true });
    /** Input */
    const input = slotLevel({ ...inputs, ...inputLeg, demand: demand.first });
    /** Output */
    const output = slotLevel({
      ...inputs,
      ...outputLeg,
      demand: demand.second,
      unitValues: outputValues,
    });
    /** Level [units] */
    const level = input.level;
    /** Output level [units] */
    const outputLevel = output.level;
    return { level, outputLevel };
  },
);

export const tenorTry = calc(
  "Tenor tried",
  { ...sizing, ...monthColumns, ...layout, ...outputLayout, ends },
  (inputs) => {
    const { demand, outputLevels, outputExpenses, outputValues } = inputs;
    /** Input leg */
    const inputLeg = offerLeg({ ...inputs, isOutput: false });
    /** Output leg */
    const outputLeg = offerLeg({ ...inputs, isOutput: true });
    /** Input ladder */
    const input = legLadder({ ...inputs, ...inputLeg, demand: demand.first });
    /** Output ladder */
    const output = legLadder({
      ...inputs,
      ...outputLeg,
      demand: demand.second,
      levels: outputLevels,
      unitExpenses: outputExpenses,
      unitValues: outputValues,
    });
    /** Flat input */
    const flatInput = flatLevel({ ...inputs, ...inputLeg, demand: demand.first });
    /** Flat output */
    const flatOutput = flatLevel({
      ...inputs,
      ...outputLeg,
      demand: demand.second,
      unitExpenses: outputExpenses,
      unitValues: outputValues,
    });
    /** Overflow cost [money] */
    const overflowCost = input.overflowCost + output.overflowCost;
    /** Present overflow cost [money] */
    const presentOverflow = input.presentOverflow + output.presentOverflow;
    /** Cost of tranches and overflow [money] */
    const cost = input.cost + output.cost;
    /** Its present value [money] */
    const presentCost = input.presentCost + output.presentCost;
    /** Flat size [units] */
    const flatUnits = flatInput.units;
    /** Flat output size [units] */
    const flatOutputUnits = flatOutput.units;
    /** Flat cost above no commitment [money] */
    const flatExtra = flatInput.extra + flatOutput.extra;
    /** Present value of that [money] */
    const presentFlatExtra = flatInput.presentExtra + flatOutput.presentExtra;
    return {
      overflowCost,
      presentOverflow,
      cost,
      presentCost,
      flatUnits,
      flatOutputUnits,
      flatExtra,
      presentFlatExtra,
    };
  },
);

export const cheapestSoFar = calc(
  "Cheapest tenor",
  {
    row,
    costs: series("Present cost by tenor", "money", "Longest first."),
    margin: passed("Margin of a tie", "money"),
    best: passed("Cheapest tenor above"),
  },
  ({ row, costs, margin, best }) => {
    // A tie goes to the shorter term, which binds the buyer less.
    /** Cheapest tenor */
    const rank = at(costs, row) <= at(costs, best) + margin ? row : best;
    return { rank };
  },
);
