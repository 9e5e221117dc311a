/** The places that a ladder may fill: each term on offer, back to back from month 1. */
import {
  at,
  calc,
  count,
  countAbove,
  floor,
  largest,
  passed,
  positionOf,
  refuse,
  row,
  series,
  slice,
  sum,
  sumProduct,
  table,
} from "../../calc";
import { MONTHS_PER_YEAR } from "../units";
import { commitment } from "../vocabulary/commitment";
import { offer } from "../vocabulary/offer";

export const tenors = table(
  "tenors",
  "The terms on offer, one a row, under the headings Term and Unit cost; Output unit cost, Commit discount and Prepaid share are optional.",
  {
    termMonths: { ...offer.termMonths, whole: true },
    unitCost: offer.unitCost,
    outputUnitCost: offer.outputUnitCost,
    commitDiscount: offer.commitDiscount,
    prepaidShare: offer.prepaidShare,
  },
);

const horizon = passed("Months of the ladder", "months");
/** By tenor, longest first. */
export const terms = series("Term by tenor", "months", "Longest first.");
export const firstSlots = series(
  "First slot by tenor",
  "",
  "Slots are numbered through all tenors.",
);
export const lastSlots = series("Last slot by tenor", "", "Slots are numbered through all tenors.");

export const rankedTenor = calc(
  "Ladder tenor",
  {
    row,
    tenors,
    horizon,
    offerKind: offer.offerKind,
    longer: passed("Term of the tenor above", "months"),
    slotsBefore: passed("Slots of the tenors above"),
  },
  ({ row, tenors, horizon, offerKind, longer, slotsBefore }) => {
    /** Term [months] */
    const term = largest(tenors.termMonths, row);
    if (term === longer) refuse(`tenors has the Term ${term} twice; keep one row for each.`);
    /** Row of the table */
    const position = positionOf(tenors.termMonths, term);
    if (offerKind === "input and output" && at(tenors.outputUnitCost, position) === 0) {
      refuse(`tenors has no Output unit cost for the Term ${term}; this offer needs one above 0.`);
    }
    /** Slots */
    const slots = floor(horizon / term);
    /** First slot */
    const firstSlot = slotsBefore + 1;
    /** Last slot */
    const lastSlot = slotsBefore + slots;
    return { term, position, firstSlot, lastSlot };
  },
);

export const ladderSlot = calc(
  "Ladder slot",
  {
    row,
    tenors,
    terms,
    firstSlots,
    lastSlots,
    positions: series("Table row by tenor", "", "Where its prices stand."),
    hours: series("Hours by month", "hours", "Of the whole ladder."),
    discounts: series("Discount factor by month", "ratio", "At each month's end."),
    costOfCapital: passed("Cost of capital", "share"),
    rateDrift: commitment.rateDrift,
  },
  (inputs) => {
    const { row, tenors, terms, hours, discounts } = inputs;
    /** Tenor, longest first */
    const rank = count(terms) - countAbove(inputs.lastSlots, row - 1) + 1;
    /** Term [months] */
    const term = at(terms, rank);
    /** Start month */
    const start = (row - at(inputs.firstSlots, rank)) * term + 1;
    /** End month */
    const end = start + term - 1;
    /** Row of the table */
    const position = at(inputs.positions, rank);
    /** Years until it starts [years] */
    const wait = (start - 1) / MONTHS_PER_YEAR;
    /** Share of the unit cost that is paid [ratio] */
    const paid = (1 - at(tenors.commitDiscount, position)) * (1 + inputs.rateDrift) ** wait;
    /** Prepaid share [share] */
    const prepaid = at(tenors.prepaidShare, position);
    /** Hours paid for [hours] */
    const paidHours = paid * sum(slice(hours, start, end));
    /** Those hours, discounted [hours] */
    const presentHours =
      prepaid * paidHours * (1 + inputs.costOfCapital) ** -wait +
      (1 - prepaid) * paid * sumProduct(slice(hours, start, end), slice(discounts, start, end));
    /** Cost of a unit [money] */
    const unitExpense = at(tenors.unitCost, position) * paidHours;
    /** Present cost of a unit [money] */
    const unitValue = at(tenors.unitCost, position) * presentHours;
    /** Cost of an output unit [money] */
    const outputExpense = at(tenors.outputUnitCost, position) * paidHours;
    /** Present cost of an output unit [money] */
    const outputValue = at(tenors.outputUnitCost, position) * presentHours;
    return { rank, term, start, end, unitExpense, unitValue, outputExpense, outputValue };
  },
);
