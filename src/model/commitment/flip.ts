/** How far demand or the price must move before a size stops paying, or starts to. */
import { calc, column, last, max, passed, rows, sqrt } from "../../calc";
import { TIE } from "../units";
import { costOffer, sizes, WIDEST_FACTOR } from "./offer-cost";
import { offerInputs } from "./offer-size";

/** Leaves a bracket 0.06% wide, in which the saving is all but straight. */
const HALVINGS = 14;

const flipHalving = calc(
  "Flip search",
  {
    ...offerInputs,
    ...sizes,
    low: passed("Factor that does not pay", "ratio"),
    high: passed("Factor that pays", "ratio"),
    lowSaving: passed("Saving at the first", "money"),
    highSaving: passed("Saving at the second", "money"),
  },
  (inputs) => {
    const { low, high, lowSaving, highSaving } = inputs;
    /** Factor tried [ratio] */
    const middle = sqrt(low * high);
    /** Tried */
    const tried = costOffer({ ...inputs, demandFactor: inputs.demandFactor * middle });
    /** It pays */
    const pays = tried.presentSaving > TIE * tried.presentUnsigned;
    /** Next factor that does not pay [ratio] */
    const nextLow = pays ? low : middle;
    /** Next factor that pays [ratio] */
    const nextHigh = pays ? middle : high;
    /** Next saving at the first [money] */
    const nextLowSaving = pays ? lowSaving : tried.presentSaving;
    /** Next saving at the second [money] */
    const nextHighSaving = pays ? tried.presentSaving : highSaving;
    /** Factor where the line between them crosses 0 [ratio] */
    const crossing =
      nextHighSaving > max(0, nextLowSaving)
        ? nextLow +
          ((nextHigh - nextLow) * max(0, -nextLowSaving)) / (nextHighSaving - nextLowSaving)
        : nextHigh;
    return { nextLow, nextHigh, nextLowSaving, nextHighSaving, crossing };
  },
);

export const flipPoints = calc("Flip points", { ...offerInputs, ...sizes }, (inputs) => {
  /** As planned */
  const planned = costOffer(inputs);
  /** It pays */
  const pays = planned.presentSaving > TIE * planned.presentUnsigned;
  /** Furthest factor searched [ratio] */
  const limit = pays ? 1 / WIDEST_FACTOR : max(1, planned.headroom);
  /** At that factor */
  const furthest = costOffer({ ...inputs, demandFactor: inputs.demandFactor * limit });
  /** It pays there */
  const paysThere = furthest.presentSaving > TIE * furthest.presentUnsigned;
  /** Search */
  const search = rows(
    HALVINGS,
    flipHalving,
    {
      ...inputs,
      low: pays ? limit : 1,
      high: pays ? 1 : limit,
      lowSaving: pays ? furthest.presentSaving : planned.presentSaving,
      highSaving: pays ? planned.presentSaving : furthest.presentSaving,
    },
    { low: "nextLow", high: "nextHigh", lowSaving: "nextLowSaving", highSaving: "nextHighSaving" },
  );
  /** Demand can flip it */
  const demandFlips = pays !== paysThere;
  /** Demand factor at the flip [ratio] */
  const demandFactorAtFlip = last(column(search, "crossing"));
  /** Present on-demand cost avoided [money] */
  const avoided = planned.presentSaving + planned.presentObligation;
  // Spend is drawn down at list, so to it a change of price is a change of demand.
  /** The price can flip it */
  const priceFlips =
    inputs.offerKind === "spend" ? demandFlips : avoided > TIE * planned.presentObligation;
  /** Price factor at the flip [ratio] */
  const priceFactorAtFlip =
    inputs.offerKind === "spend" || !priceFlips
      ? demandFactorAtFlip
      : planned.presentObligation / avoided;
  return { pays, demandFlips, demandFactorAtFlip, priceFlips, priceFactorAtFlip };
});
