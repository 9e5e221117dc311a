import { at, calc, column, count, countAbove, highest, last, refuse, rows } from "../../calc";
import { define } from "../define";
import { TIE } from "../units";
import { commitment } from "../vocabulary/commitment";
import { EXAMPLE_DAY, EXAMPLE_OFFER } from "./example";
import { flatTotal, ladderRest, ladderTotal, tranche } from "./ladder-rows";
import { ladderSlot, rankedTenor, tenors } from "./ladder-slots";
import { cheapestSoFar, slotLevels, tenorTry } from "./ladder-tries";
import { legInputs } from "./leg";
import { overflowRules, requiredCoverage } from "./leg-size";
import { costOffer } from "./offer-cost";
import { offerBlock } from "./offer-size";
import { outlookInputs, termMonth } from "./timeline";

/** The workings grow with the square of this. */
const MAX_TENORS = 6;

const ladder = calc(
  "Ladder",
  {
    ...legInputs,
    ...outlookInputs,
    ...overflowRules,
    tenors,
    ladderMonths: commitment.ladderMonths,
    rateDrift: commitment.rateDrift,
  },
  (inputs) => {
    const { tenors, ladderMonths } = inputs;
    /** Tenors on offer */
    const tenorCount = countAbove(tenors.termMonths, 0);
    if (tenorCount === 0 || tenorCount > MAX_TENORS) {
      refuse(`tenors has ${tenorCount} terms; it must have from 1 to ${MAX_TENORS}.`);
    }
    /** Longest term [months] */
    const longest = highest(tenors.termMonths);
    /** Months of the ladder [months] */
    const horizon = ladderMonths === undefined ? longest : ladderMonths;
    if (horizon < longest) {
      refuse(
        `Ladder months is ${horizon}; it must be at least the longest Term in tenors, ${longest}.`,
      );
    }
    /** Months */
    const months = rows(horizon, termMonth, { ...inputs, termMonths: horizon });
    /** Tenors, longest first */
    const ranked = rows(
      tenorCount,
      rankedTenor,
      { ...inputs, horizon, longer: 0, slotsBefore: 0 },
      { longer: "term", slotsBefore: "lastSlot" },
    );
    /** Slots */
    const slots = rows(last(column(ranked, "lastSlot")), ladderSlot, {
      ...inputs,
      terms: column(ranked, "term"),
      firstSlots: column(ranked, "firstSlot"),
      lastSlots: column(ranked, "lastSlot"),
      positions: column(ranked, "position"),
      hours: column(months, "hours"),
      discounts: column(months, "discount"),
    });
    /** Rule */
    const rule = requiredCoverage(inputs);
    /** Not committing */
    const unsigned = costOffer({
      ...inputs,
      termMonths: horizon,
      prepaidShare: 0,
      units: 0,
      outputUnits: 0,
    });
    /** Levels */
    const levels = rows(count(column(slots, "start")), slotLevels, {
      ...inputs,
      ...rule,
      scales: column(months, "scale"),
      presentWeights: column(months, "presentWeight"),
      starts: column(slots, "start"),
      ends: column(slots, "end"),
      unitValues: column(slots, "unitValue"),
      outputValues: column(slots, "outputValue"),
    });
    /** Each tenor at the bottom */
    const tries = rows(tenorCount, tenorTry, {
      ...inputs,
      ...rule,
      scales: column(months, "scale"),
      tokenWeights: column(months, "tokenWeight"),
      costWeights: column(months, "costWeight"),
      presentWeights: column(months, "presentWeight"),
      ends: column(slots, "end"),
      terms: column(ranked, "term"),
      firstSlots: column(ranked, "firstSlot"),
      lastSlots: column(ranked, "lastSlot"),
      levels: column(levels, "level"),
      unitExpenses: column(slots, "unitExpense"),
      unitValues: column(slots, "unitValue"),
      outputLevels: column(levels, "outputLevel"),
      outputExpenses: column(slots, "outputExpense"),
      outputValues: column(slots, "outputValue"),
    });
    /** Margin of a tie [money] */
    const margin = TIE * unsigned.presentCost;
    /** Ladders compared */
    const ladders = rows(
      tenorCount,
      cheapestSoFar,
      { costs: column(tries, "presentCost"), margin, best: 1 },
      { best: "rank" },
    );
    /** Flat commitments compared */
    const flats = rows(
      tenorCount,
      cheapestSoFar,
      { costs: column(tries, "presentFlatExtra"), margin, best: 1 },
      { best: "rank" },
    );
    /** Tenor at the bottom */
    const base = last(column(ladders, "rank"));
    /** Tenor of the best flat commitment */
    const flatRank = last(column(flats, "rank"));
    /** Cost of the ladder [money] */
    const ladderCost = unsigned.heldCost + at(column(tries, "cost"), base);
    /** Present cost of the ladder [money] */
    const presentLadder = unsigned.presentHeld + at(column(tries, "presentCost"), base);

    /** Ladder */
    const total = ladderTotal({
      item: "Ladder",
      cost: ladderCost,
      presentCost: presentLadder,
      ladderCost,
      presentLadder,
    });
    /** Flat */
    const flat = flatTotal({
      item: "Best flat commitment",
      term: at(column(ranked, "term"), flatRank),
      units: at(column(tries, "flatUnits"), flatRank),
      outputUnits: at(column(tries, "flatOutputUnits"), flatRank),
      cost: unsigned.cost + at(column(tries, "flatExtra"), flatRank),
      presentCost: unsigned.presentCost + at(column(tries, "presentFlatExtra"), flatRank),
      ladderCost,
      presentLadder,
    });
    /** None */
    const none = ladderTotal({ ...unsigned, item: "No commitment", ladderCost, presentLadder });
    /** Rest */
    const rest = ladderRest({
      cost: unsigned.heldCost + at(column(tries, "overflowCost"), base),
      presentCost: unsigned.presentHeld + at(column(tries, "presentOverflow"), base),
    });
    /** Tranches */
    const tranches = rows(count(column(slots, "start")), tranche, {
      base,
      starts: column(slots, "start"),
      ranks: column(slots, "rank"),
      terms: column(ranked, "term"),
      firstSlots: column(ranked, "firstSlot"),
      lastSlots: column(ranked, "lastSlot"),
      levels: column(levels, "level"),
      unitExpenses: column(slots, "unitExpense"),
      unitValues: column(slots, "unitValue"),
      outputLevels: column(levels, "outputLevel"),
      outputExpenses: column(slots, "outputExpense"),
      outputValues: column(slots, "outputValue"),
    });
    return { total, flat, none, rest, tranches };
  },
);

export const LADDER = define({
  id: "LADDER",
  description:
    "Spills a ladder of commitments for growing demand: its cost beside the best flat commitment and none, then each tranche's start, term and size. Long terms go at the bottom and shorter ones top them up.",
  calc: ladder,
  args: ["demand", offerBlock, "tenors"],
  result: {
    table: ["total", "flat", "none", "rest", "tranches"],
    columns: [
      "item",
      "start",
      "term",
      "units",
      "outputUnits",
      "cost",
      "presentCost",
      "saving",
      "presentSaving",
    ],
  },
  example: {
    args: [
      EXAMPLE_DAY,
      EXAMPLE_OFFER,
      [
        ["Term", "Unit cost"],
        [2, 3],
        [1, 4],
      ],
    ],
    row: "No commitment",
    column: "Ladder saves (money)",
    expected: 3893.333,
    working:
      "With no growth, 3 units for 2 months save 64 a day, and no top-up pays; 64 × 1,460 ÷ 24",
  },
});
