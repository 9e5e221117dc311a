/** The rows that LADDER spills. */
import { at, calc, passed, row, series, text } from "../../calc";
import { layout, stack, starts } from "./ladder-leg";
import { outputLayout } from "./ladder-tries";

export const ladderTotal = calc(
  "Ladder total",
  {
    item: text("Item", "What the row prices."),
    cost: passed("Cost", "money"),
    presentCost: passed("Present cost", "money"),
    ladderCost: passed("Cost of the ladder", "money"),
    presentLadder: passed("Present cost of the ladder", "money"),
  },
  ({ item, cost, presentCost, ladderCost, presentLadder }) => {
    /** Ladder saves [money] */
    const saving = cost - ladderCost;
    /** Ladder saves in present value [money] */
    const presentSaving = presentCost - presentLadder;
    return { item, cost, presentCost, saving, presentSaving };
  },
);

export const flatTotal = calc(
  "Flat total",
  {
    ...ladderTotal.inputs,
    term: passed("Term", "months"),
    units: passed("Units"),
    outputUnits: passed("Output units"),
  },
  (inputs) => {
    const { item, cost, presentCost, term, units, outputUnits } = inputs;
    /** Total */
    const total = ladderTotal(inputs);
    /** Start month */
    const start = 1;
    /** Ladder saves [money] */
    const saving = total.saving;
    /** Ladder saves in present value [money] */
    const presentSaving = total.presentSaving;
    return { item, start, term, units, outputUnits, cost, presentCost, saving, presentSaving };
  },
);

export const ladderRest = calc(
  "Ladder overflow",
  { cost: ladderTotal.inputs.cost, presentCost: ladderTotal.inputs.presentCost },
  ({ cost, presentCost }) => {
    /** Item */
    const item = "Overflow and units held";
    return { item, cost, presentCost };
  },
);

export const tranche = calc(
  "Ladder tranche",
  {
    row,
    ...layout,
    ...outputLayout,
    starts,
    ranks: series("Tenor by slot", "", "1 is the longest."),
    base: stack.inputs.base,
  },
  (inputs) => {
    const { row, unitExpenses, unitValues, outputExpenses, outputValues } = inputs;
    /** Item */
    const item = `Tranche ${row}`;
    /** Start month */
    const start = at(inputs.starts, row);
    /** Tenor, longest first */
    const rank = at(inputs.ranks, row);
    /** Term [months] */
    const term = at(inputs.terms, rank);
    /** Input */
    const input = stack({ ...inputs, month: start, rank });
    /** Output */
    const output = stack({ ...inputs, month: start, rank, levels: inputs.outputLevels });
    /** Units */
    const units = input.tranche;
    /** Output units */
    const outputUnits = output.tranche;
    /** Cost [money] */
    const cost = units * at(unitExpenses, row) + outputUnits * at(outputExpenses, row);
    /** Present cost [money] */
    const presentCost = units * at(unitValues, row) + outputUnits * at(outputValues, row);
    return { item, start, term, units, outputUnits, cost, presentCost };
  },
);
