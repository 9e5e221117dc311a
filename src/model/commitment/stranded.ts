import {
  calc,
  ceil,
  column,
  count,
  max,
  min,
  refuse,
  rows,
  slice,
  sum,
  sumProduct,
} from "../../calc";
import { define } from "../define";
import { MONTHS_PER_YEAR, TIE } from "../units";
import { commitment } from "../vocabulary/commitment";
import { EXAMPLE_DAY, EXAMPLE_OFFER } from "./example";
import { sizes } from "./offer-cost";
import { offerBlock, offerInputs, sizeInputs, sizeOffer } from "./offer-size";
import { scheduleMonth } from "./schedule";

const monthsLeft = calc(
  "Months left",
  { ...offerInputs, ...sizes, newModelMonth: commitment.newModelMonth },
  (inputs) => {
    const { newModelMonth, prepaidShare } = inputs;
    /** Months */
    const months = rows(max(1, ceil(inputs.termMonths)), scheduleMonth, inputs);
    /** Last month */
    const end = count(column(months, "month"));
    /** Discount factor at the arrival [ratio] */
    const atArrival = (1 + inputs.costOfCapital) ** (-(newModelMonth - 1) / MONTHS_PER_YEAR);
    /** Purchase left [money] */
    const bought = sum(slice(column(months, "commitmentCost"), newModelMonth, end));
    /** Commitment left [money] */
    const committed = bought + sum(slice(column(months, "heldCost"), newModelMonth, end));
    // What was prepaid is valued at the arrival, when an exit would return it.
    /** Its present value [money] */
    const presentCommitted =
      prepaidShare * bought * atArrival +
      (1 - prepaidShare) *
        sumProduct(
          slice(column(months, "commitmentCost"), newModelMonth, end),
          slice(column(months, "discount"), newModelMonth, end),
        ) +
      sumProduct(
        slice(column(months, "heldCost"), newModelMonth, end),
        slice(column(months, "discount"), newModelMonth, end),
      );
    /** Cost all on demand [money] */
    const onDemand = sum(slice(column(months, "onDemandCost"), newModelMonth, end));
    /** On-demand value of what the units serve [money] */
    const served = sum(slice(column(months, "servedValue"), newModelMonth, end));
    /** Present value of that [money] */
    const presentServed = sumProduct(
      slice(column(months, "servedValue"), newModelMonth, end),
      slice(column(months, "discount"), newModelMonth, end),
    );
    /** Saving before the arrival [money] */
    const savedBefore =
      sum(column(months, "servedValue")) -
      served -
      (sum(column(months, "commitmentCost")) + sum(column(months, "heldCost")) - committed);
    return { atArrival, committed, presentCommitted, onDemand, served, presentServed, savedBefore };
  },
);

const strandedCost = calc(
  "Stranded cost",
  {
    ...sizeInputs,
    newModelMonth: commitment.newModelMonth,
    newModelPriceFactor: commitment.newModelPriceFactor,
    modelSwapRight: commitment.modelSwapRight,
    swapCapacityFactor: commitment.swapCapacityFactor,
    exitRight: commitment.exitRight,
    exitFeeShare: commitment.exitFeeShare,
  },
  (inputs) => {
    const { newModelMonth, newModelPriceFactor, termMonths, exitRight, exitFeeShare } = inputs;
    if (newModelMonth > max(1, ceil(termMonths))) {
      refuse(
        `New model month is ${newModelMonth}; it must fall within the Term, which is ${termMonths}.`,
      );
    }
    /** Size */
    const size = sizeOffer(inputs);
    // A spend commitment is money, so it buys as much more as the new model is cheaper.
    /** Gain in capacity from a swap [ratio] */
    const gain = inputs.offerKind === "spend" ? 1 / newModelPriceFactor : inputs.swapCapacityFactor;
    /** On the old model */
    const old = monthsLeft({ ...inputs, ...size });
    /** On the new model */
    const swapped = monthsLeft({
      ...inputs,
      ...size,
      unitCapacity: inputs.unitCapacity * gain,
      outputUnitCapacity: inputs.outputUnitCapacity * gain,
    });
    /** The units move to the new model */
    const swaps = inputs.modelSwapRight && gain >= 1;

    /** Months left [months] */
    const remaining = termMonths - (newModelMonth - 1);
    /** Cost with no commitment [money] */
    const freeCost = newModelPriceFactor * old.onDemand;
    /** Loss from staying [money] */
    const stayLoss = old.committed - newModelPriceFactor * (swaps ? swapped.served : old.served);
    /** Loss from leaving [money] */
    const leaveLoss = (exitRight ? exitFeeShare : 1) * old.committed;
    /** Present loss from staying [money] */
    const presentStay =
      old.presentCommitted -
      newModelPriceFactor * (swaps ? swapped.presentServed : old.presentServed);
    /** Present loss from leaving [money] */
    const presentLeave = exitRight ? leaveLoss * old.atArrival : old.presentCommitted;
    /** Cost of staying [money] */
    const stayCost = freeCost + stayLoss;
    /** Cost of leaving [money] */
    const leaveCost = freeCost + leaveLoss;
    /** Leaving is cheaper */
    const leaves = presentLeave < presentStay - TIE * old.committed;
    /** Best course */
    const course =
      old.committed === 0
        ? "Nothing is committed"
        : leaves
          ? "Leave"
          : swaps
            ? "Stay and swap"
            : "Stay";
    /** Stranded cost [money] */
    const stranded = max(0, leaves ? leaveLoss : stayLoss);
    /** Present stranded cost [money] */
    const presentStranded = max(0, min(presentStay, presentLeave));
    /** Saving over the whole term [money] */
    const netSaving = old.savedBefore - (leaves ? leaveLoss : stayLoss);
    return {
      course,
      stranded,
      presentStranded,
      size,
      remaining,
      old,
      freeCost,
      stayCost,
      leaveCost,
      stayLoss,
      leaveLoss,
      presentStay,
      presentLeave,
      netSaving,
    };
  },
);

export const STRANDED_COST = define({
  id: "STRANDED_COST",
  description:
    "Spills the loss from staying in a commitment, and from leaving it, when a better or cheaper model arrives in a given month. Both are against a buyer who is free to move.",
  calc: strandedCost,
  args: ["demand", offerBlock],
  result: {
    report: [
      "course",
      "stranded",
      "presentStranded",
      "stayLoss",
      "leaveLoss",
      "presentStay",
      "presentLeave",
      "size.units",
      "size.outputUnits",
      "remaining",
      "old.committed",
      "freeCost",
      "stayCost",
      "leaveCost",
      "old.savedBefore",
      "netSaving",
    ],
  },
  example: {
    args: [EXAMPLE_DAY, EXAMPLE_OFFER, "New model month", 7, "New model price factor", 0.5],
    row: "Loss from staying",
    expected: 13870,
    working: "3 units cost 216 a day, and the new model would cost 140 on demand; 76 × 182.5 days",
  },
});
