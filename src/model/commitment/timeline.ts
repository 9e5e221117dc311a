/** Every month of a term repeats the hours of past demand, at that month's level and price. */
import { calc, min, row, series, withDefault } from "../../calc";
import { HOURS_PER_MONTH, MILLION, MONTHS_PER_YEAR } from "../units";
import { commitment } from "../vocabulary/commitment";
import { offer } from "../vocabulary/offer";
import { ownership } from "../vocabulary/ownership";

export const outlookInputs = {
  offerKind: offer.offerKind,
  overflowPrice: offer.overflowPrice,
  demandFactor: commitment.demandFactor,
  priceFactor: commitment.priceFactor,
  demandGrowth: commitment.demandGrowth,
  priceDrift: commitment.priceDrift,
  costOfCapital: withDefault(ownership.costOfCapital, 0),
};
export const timelineInputs = { ...outlookInputs, termMonths: offer.termMonths };

export const termMonth = calc("Term month", { row, ...timelineInputs }, (inputs) => {
  const { row, termMonths } = inputs;
  /** Hours in the month [hours] */
  const hours = min(1, termMonths - (row - 1)) * HOURS_PER_MONTH;
  /** Demand level [ratio] */
  const demandLevel =
    inputs.demandFactor * (1 + inputs.demandGrowth) ** ((row - 1) / MONTHS_PER_YEAR);
  /** Price level [ratio] */
  const priceLevel = inputs.priceFactor * (1 + inputs.priceDrift) ** ((row - 1) / MONTHS_PER_YEAR);
  /** Discount factor at the month's end [ratio] */
  const discount = (1 + inputs.costOfCapital) ** (-min(row, termMonths) / MONTHS_PER_YEAR);
  // Shrinking the units costs the same as growing the demand, and copies no series.
  // Spend is drawn down at list, so it buys more tokens when the price falls.
  /** Scale of a unit against past demand [ratio] */
  const scale = 1 / (demandLevel * (inputs.offerKind === "spend" ? priceLevel : 1));
  /** Tokens for one token an hour of past demand [hours] */
  const tokenWeight = hours * demandLevel;
  /** Their on-demand cost [money] */
  const costWeight = (tokenWeight * priceLevel * inputs.overflowPrice) / MILLION;
  /** Its present value [money] */
  const presentWeight = costWeight * discount;
  return { hours, discount, scale, tokenWeight, costWeight, presentWeight };
});

/** Columns of the months, as other calculations take them. */
export const scales = series("Scale by month", "ratio", "A unit against past demand.");
export const tokenWeights = series("Token weight by month", "hours", "Turns a mean into tokens.");
export const costWeights = series("Cost weight by month", "money", "Turns a mean into a cost.");
export const presentWeights = series("Present weight by month", "money", "The same, discounted.");
