import {
  calc,
  column,
  max,
  mean,
  min,
  passed,
  row,
  rows,
  slice,
  sum,
  sumAbove,
  withDefault,
} from "../../calc";
import { define } from "../define";
import { HOURS_PER_DAY, HOURS_PER_MONTH, MILLION } from "../units";
import { commitment } from "../vocabulary/commitment";
import { prices } from "../vocabulary/prices";
import { wholeDays } from "./days";
import { EXAMPLE_DAY, EXAMPLE_OFFER } from "./example";
import { hourlyDemand, offerLeg } from "./leg";
import { offerOutcome } from "./offer-cost";
import { offerBlock, sizeInputs, sizeOffer } from "./offer-size";
import { termMonth } from "./timeline";

export const batchDiscount = withDefault(prices.batchDiscount, 0.5);

const infillDay = calc(
  "Infill day",
  {
    row,
    demand: hourlyDemand,
    inputLevel: passed("Reach of the input units", "tokens per hour"),
    outputLevel: passed("Reach of the output units", "tokens per hour"),
    inputWork: passed("Work for the input units", "tokens per day"),
    outputWork: passed("Work for the output units", "tokens per day"),
  },
  ({ row, demand, inputLevel, outputLevel, inputWork, outputWork }) => {
    /** Last hour */
    const to = row * HOURS_PER_DAY;
    /** First hour */
    const from = to - HOURS_PER_DAY + 1;
    /** Headroom of the input units [tokens] */
    const inputRoom =
      inputLevel * HOURS_PER_DAY -
      sum(slice(demand.first, from, to)) +
      sumAbove(slice(demand.first, from, to), inputLevel);
    /** Headroom of the output units [tokens] */
    const outputRoom =
      outputLevel * HOURS_PER_DAY -
      sum(slice(demand.second, from, to)) +
      sumAbove(slice(demand.second, from, to), outputLevel);
    // A request needs both legs, so the tighter one sets the pace.
    /** Share of the day's work that fits [share] */
    const fitted = max(
      0,
      min(
        1,
        inputWork > 0 ? inputRoom / inputWork : 1,
        outputWork > 0 ? outputRoom / outputWork : 1,
      ),
    );
    return { fitted };
  },
);

const infill = calc(
  "Infill",
  { ...sizeInputs, deferrableWork: commitment.deferrableWork, batchDiscount },
  (inputs) => {
    const { demand, deferrableWork, demandFactor } = inputs;
    /** History */
    const history = wholeDays(inputs);
    /** Size */
    const size = sizeOffer(inputs);
    /** Units added [units] */
    const units = size.reserved;
    /** Output units added [units] */
    const outputUnits = size.outputReserved;
    /** Real-time traffic */
    const live = offerOutcome({ ...inputs, units, outputUnits, termMonths: 1 });
    /** First month */
    const month = termMonth({ ...inputs, row: 1, termMonths: 1 });
    /** Input leg */
    const inputLeg = offerLeg({ ...inputs, isOutput: false });
    /** Output leg */
    const outputLeg = offerLeg({ ...inputs, isOutput: true });
    /** Output leg's share of the work [share] */
    const outputShare =
      live.tokens > 0 ? live.money.output.signed.tokens / live.tokens : inputs.outputLegShare;
    /** Days */
    const days = rows(history.days, infillDay, {
      demand,
      inputLevel: (inputLeg.held + units) * inputLeg.reach * month.scale,
      outputLevel: (outputLeg.held + outputUnits) * outputLeg.reach * month.scale,
      inputWork: (deferrableWork * (1 - outputShare)) / (demandFactor * inputLeg.share),
      outputWork:
        outputLeg.share > 0 ? (deferrableWork * outputShare) / (demandFactor * outputLeg.share) : 0,
    });

    /** Deferrable work [weighted tokens per month] */
    const work = (deferrableWork * HOURS_PER_MONTH) / HOURS_PER_DAY;
    /** Headroom [weighted tokens per month] */
    const headroom = live.idle;
    /** Work filled in [weighted tokens per month] */
    const filled = min(headroom, work * mean(column(days, "fitted")));
    /** Work left over [weighted tokens per month] */
    const leftOver = work - filled;
    /** Utilization without infill [share] */
    const before = live.utilization;
    /** Utilization with infill [share] */
    const after = live.capacity > 0 ? min(1, (live.served + filled) / live.capacity) : 0;
    /** Batch price [per M weighted tokens] */
    const batchPrice = inputs.overflowPrice * inputs.priceFactor * (1 - inputs.batchDiscount);
    /** Value of the infill [per month] */
    const infillValue = (filled * batchPrice) / MILLION;
    /** Cost of the work left over [per month] */
    const leftOverCost = (leftOver * batchPrice) / MILLION;
    /** Cost without infill [per month] */
    const costBefore = live.money.cost + leftOverCost + infillValue;
    /** Cost with infill [per month] */
    const costAfter = live.money.cost + leftOverCost;
    /** Cost per million without infill [per M weighted tokens] */
    const unitBefore = (costBefore / (live.tokens + work)) * MILLION;
    /** Cost per million with infill [per M weighted tokens] */
    const unitAfter = (costAfter / (live.tokens + work)) * MILLION;
    /** Cost with no units [per month] */
    const noUnits =
      (live.tokens * inputs.overflowPrice * inputs.priceFactor + work * batchPrice) / MILLION;
    /** Saving against no units [per month] */
    const saving = noUnits - costAfter;
    return {
      units,
      outputUnits,
      before,
      after,
      headroom,
      work,
      filled,
      leftOver,
      batchPrice,
      infillValue,
      leftOverCost,
      costBefore,
      costAfter,
      unitBefore,
      unitAfter,
      noUnits,
      saving,
    };
  },
);

export const INFILL = define({
  id: "INFILL",
  description:
    "Spills a month in which deferrable work fills the headroom that real-time traffic leaves each day: utilization, cost per million and work left over. The work is valued at the batch price, not at list.",
  calc: infill,
  args: ["demand", offerBlock],
  result: {
    report: [
      "units",
      "outputUnits",
      "before",
      "after",
      "headroom",
      "work",
      "filled",
      "leftOver",
      "batchPrice",
      "infillValue",
      "leftOverCost",
      "costBefore",
      "costAfter",
      "unitBefore",
      "unitAfter",
      "noUnits",
      "saving",
    ],
  },
  example: {
    args: [EXAMPLE_DAY, EXAMPLE_OFFER, "Deferrable work", 20e6],
    row: "Value of the infill",
    expected: 1216.667,
    working: "3 units leave 16 million a day; at half of 5 that is 40 a day, × 730 ÷ 24",
  },
});
