/** The layering rule, for one leg of an offer. */
import {
  at,
  calc,
  column,
  count,
  floor,
  last,
  max,
  mod,
  passed,
  round,
  row,
  rows,
  series,
  slice,
  sum,
  sumProduct,
} from "../../calc";
import { firstSlots, lastSlots, terms } from "./ladder-slots";
import { leg } from "./leg";
import { leastCoverage, legSize, priceShare } from "./leg-size";
import { legMonth, legUse, monthColumns } from "./leg-use";

const { scales, costWeights, presentWeights } = monthColumns;
export const starts = series("Start by slot", "", "First month.");
export const ends = series("End by slot", "", "Last month.");
const unitExpenses = series("Unit cost by slot", "money", "Over the slot.");
const unitValues = series("Present unit cost by slot", "money", "Over the slot.");
const sizing = { ...leg, priceShare, leastCoverage };

/** The least-cost size of one slot, as if it stood alone. */
export const slotLevel = calc(
  "Ladder level",
  { row, ...sizing, scales, presentWeights, starts, ends, unitValues },
  (inputs) => {
    /** Start month */
    const start = at(inputs.starts, inputs.row);
    /** End month */
    const end = at(inputs.ends, inputs.row);
    /** Best */
    const best = legSize({
      ...inputs,
      scales: slice(inputs.scales, start, end),
      presentWeights: slice(inputs.presentWeights, start, end),
      unitValue: at(inputs.unitValues, inputs.row),
    });
    /** Level [units] */
    const level = best.units;
    return { level };
  },
);

const flatSize = calc(
  "Flat size",
  {
    ...sizing,
    ...monthColumns,
    unitValue: legSize.inputs.unitValue,
    unitExpense: passed("Cost of a unit", "money"),
  },
  (inputs) => {
    /** Best */
    const best = legSize(inputs);
    /** Not signed */
    const unsigned = legUse({ ...inputs, total: inputs.held });
    /** Signed */
    const signed = legUse({ ...inputs, total: inputs.held + best.units });
    /** Cost above no commitment [money] */
    const extra = best.units * inputs.unitExpense + signed.overflowCost - unsigned.overflowCost;
    return { best, extra };
  },
);

/** The least-cost size of one tenor, renewed unchanged for as long as it fits. */
export const flatLevel = calc(
  "Flat commitment",
  { row, ...sizing, ...monthColumns, firstSlots, lastSlots, ends, unitExpenses, unitValues },
  (inputs) => {
    /** First slot */
    const from = at(inputs.firstSlots, inputs.row);
    /** Last slot */
    const to = at(inputs.lastSlots, inputs.row);
    /** End month */
    const end = at(inputs.ends, to);
    /** Flat */
    const flat = flatSize({
      ...inputs,
      scales: slice(inputs.scales, 1, end),
      tokenWeights: slice(inputs.tokenWeights, 1, end),
      costWeights: slice(inputs.costWeights, 1, end),
      presentWeights: slice(inputs.presentWeights, 1, end),
      unitExpense: sum(slice(inputs.unitExpenses, from, to)),
      unitValue: sum(slice(inputs.unitValues, from, to)),
    });
    /** Size [units] */
    const units = flat.best.units;
    /** Cost above no commitment [money] */
    const extra = flat.extra;
    /** Present cost above no commitment [money] */
    const presentExtra = -flat.best.presentSaving;
    return { units, extra, presentExtra };
  },
);

const levels = series("Level by slot", "units", "Its least-cost size, standing alone.");
export const layout = { terms, firstSlots, lastSlots, levels, unitExpenses, unitValues };
const stackInputs = { ...layout, base: passed("Tenor at the bottom"), month: passed("Month") };

const layer = calc(
  "Ladder layer",
  {
    row,
    ...stackInputs,
    top: passed("Units below", "units"),
    below: passed("Term below", "months"),
  },
  (inputs) => {
    const { row, top, below } = inputs;
    /** Term [months] */
    const term = at(inputs.terms, row);
    // A term that divides the one below never straddles its renewal.
    /** The tenor is used */
    const isUsed = row >= inputs.base && mod(below, term) === 0;
    /** Slot */
    const slot = at(inputs.firstSlots, row) + floor((inputs.month - 1) / term);
    /** Tranche [units] */
    const units =
      isUsed && slot <= at(inputs.lastSlots, row)
        ? max(0, round(at(inputs.levels, slot) - top, 9))
        : 0;
    /** One month of its cost [money] */
    const expense = units > 0 ? (units * at(inputs.unitExpenses, slot)) / term : 0;
    /** One month of its present cost [money] */
    const value = units > 0 ? (units * at(inputs.unitValues, slot)) / term : 0;
    /** Units with it [units] */
    const nextTop = top + units;
    /** Term for the next layer to divide [months] */
    const nextBelow = isUsed ? term : below;
    return { units, expense, value, nextTop, nextBelow };
  },
);

/** The tranches in force in one month, from the longest tenor down to `rank`. */
export const stack = calc(
  "Ladder stack",
  { ...stackInputs, rank: passed("Last tenor counted") },
  (inputs) => {
    /** Layers */
    const layers = rows(
      inputs.rank,
      layer,
      { ...inputs, top: 0, below: at(inputs.terms, inputs.base) },
      { top: "nextTop", below: "nextBelow" },
    );
    /** Tranche of the last tenor [units] */
    const tranche = last(column(layers, "units"));
    /** All tranches [units] */
    const units = sum(column(layers, "units"));
    /** Their cost [money] */
    const expense = sum(column(layers, "expense"));
    /** Their present cost [money] */
    const value = sum(column(layers, "value"));
    return { tranche, units, expense, value };
  },
);

const running = {
  demand: leg.demand,
  share: leg.share,
  reach: leg.reach,
  held: leg.held,
  priceShare,
  scales,
};

const ladderMonth = calc(
  "Ladder month",
  { row, ...running, ...layout, base: stackInputs.base },
  (inputs) => {
    /** Layers */
    const layers = stack({ ...inputs, month: inputs.row, rank: count(inputs.terms) });
    /** Use */
    const use = legMonth({
      ...inputs,
      total: inputs.held + layers.units,
      scale: at(inputs.scales, inputs.row),
    });
    /** Cost of the tranches [money] */
    const expense = layers.expense;
    /** Their present cost [money] */
    const value = layers.value;
    /** Overflow in a mean past hour, at the full price [weighted tokens per hour] */
    const charged = use.charged;
    return { expense, value, charged };
  },
);

/** The ladder that has the tenor of this row at the bottom. */
export const legLadder = calc(
  "Ladder of a leg",
  { row, ...running, ...layout, costWeights, presentWeights },
  (inputs) => {
    /** Months */
    const months = rows(count(inputs.scales), ladderMonth, { ...inputs, base: inputs.row });
    /** Overflow cost [money] */
    const overflowCost = sumProduct(column(months, "charged"), inputs.costWeights);
    /** Present overflow cost [money] */
    const presentOverflow = sumProduct(column(months, "charged"), inputs.presentWeights);
    /** Cost [money] */
    const cost = sum(column(months, "expense")) + overflowCost;
    /** Present cost [money] */
    const presentCost = sum(column(months, "value")) + presentOverflow;
    return { overflowCost, presentOverflow, cost, presentCost };
  },
);
