import {
  abs,
  at,
  calc,
  ceil,
  column,
  fixed,
  largest,
  longestRun,
  max,
  min,
  passed,
  round,
  row,
  rows,
  slice,
  sum,
  sumProduct,
} from "../../calc";
import { define } from "../define";
import { DAYS_PER_WEEK, HOURS_PER_DAY, HOURS_PER_MONTH, TIE } from "../units";
import { commitment } from "../vocabulary/commitment";
import { workload } from "../vocabulary/workload";
import { wholeDays } from "./days";
import { EXAMPLE_DAY, EXAMPLE_OFFER } from "./example";
import { batchDiscount } from "./infill";
import { leg, offerLeg } from "./leg";
import { offerOutcome } from "./offer-cost";
import { offerBlock, sizeInputs, sizeOffer } from "./offer-size";
import { termMonth } from "./timeline";

/** Keeps an hour exactly at break-even from counting as above it, however it was rounded. */
const MARGIN = 1e-9;

const legDay = calc(
  "Reserve day",
  {
    row,
    demand: leg.demand,
    taken: passed("Reach of the units held", "tokens per hour"),
    full: passed("Reach of the units", "tokens per hour"),
    needed: passed("Utilization that an hour must pass", "share"),
    nearly: passed("The same for a near miss", "share"),
    lag: passed("Days back to the day it is compared with", "days"),
  },
  ({ row, demand, taken, full, needed, nearly, lag }) => {
    /** Last hour */
    const to = row * HOURS_PER_DAY;
    /** First hour */
    const from = to - HOURS_PER_DAY + 1;
    // No hour is more than 100% used.
    /** Longest run above break-even [hours] */
    const run =
      full > 0 && needed + MARGIN < 1
        ? longestRun(slice(demand, from, to), taken + full * (needed + MARGIN))
        : 0;
    /** Longest run for a near miss [hours] */
    const nearRun =
      full > 0 && nearly + MARGIN < 1
        ? longestRun(slice(demand, from, to), taken + full * (nearly + MARGIN))
        : 0;
    /** Demand, if there is a day to compare it with [tokens] */
    const tokens = row > lag ? sum(slice(demand, from, to)) : 0;
    /** Swing from that day [tokens] */
    const swing =
      row > lag
        ? abs(tokens - sum(slice(demand, from - lag * HOURS_PER_DAY, to - lag * HOURS_PER_DAY)))
        : 0;
    return { run, nearRun, tokens, swing };
  },
);

const legVolume = calc(
  "Reserve volume",
  {
    ...leg,
    units: passed("Units to add", "units"),
    scale: passed("Scale of a unit against past demand", "ratio"),
    days: passed("Whole days", "days"),
    needed: legDay.inputs.needed,
    nearMissShare: commitment.nearMissShare,
    goodDayShare: commitment.goodDayShare,
  },
  (inputs) => {
    const { demand, share, days, needed } = inputs;
    // The units held take their traffic first, so the new ones are tested on what is left.
    /** Reach of the units held [tokens per hour] */
    const taken = inputs.held * inputs.reach * inputs.scale;
    /** Reach of the units [tokens per hour] */
    const full = inputs.units * inputs.reach * inputs.scale;
    /** Days of the leg */
    const each = rows(days, legDay, {
      demand,
      taken,
      full,
      needed,
      nearly: needed * (1 - inputs.nearMissShare),
      lag: days > DAYS_PER_WEEK ? DAYS_PER_WEEK : 1,
    });
    /** Good days needed [days] */
    const goodDays = max(1, ceil(inputs.goodDayShare * days));
    // A leg with no units sets no limit.
    /** Run that so many days reach [hours] */
    const run = full > 0 ? largest(column(each, "run"), goodDays) : HOURS_PER_DAY;
    /** The same for a near miss [hours] */
    const nearRun = full > 0 ? largest(column(each, "nearRun"), goodDays) : HOURS_PER_DAY;
    /** Demand compared [tokens] */
    const tokens = share * sum(column(each, "tokens"));
    /** Swings [tokens] */
    const swings = share * sum(column(each, "swing"));
    return { run, nearRun, tokens, swings };
  },
);

const reserveDecision = calc(
  "Reserve decision",
  {
    ...sizeInputs,
    latencyCritical: workload.latencyCritical,
    batchDiscount,
    contiguousHours: commitment.contiguousHours,
    goodDayShare: commitment.goodDayShare,
    swingLimit: commitment.swingLimit,
    nearMissShare: commitment.nearMissShare,
    rateLimitLoss: commitment.rateLimitLoss,
    latencyLoss: commitment.latencyLoss,
    batchInTroughs: commitment.batchInTroughs,
    troughCut: commitment.troughCut,
  },
  (inputs) => {
    const { demand, termMonths, latencyCritical, contiguousHours, swingLimit } = inputs;
    /** History */
    const history = wholeDays(inputs);
    /** Size */
    const size = sizeOffer(inputs);
    /** Reserved */
    const reserved = offerOutcome({
      ...inputs,
      units: size.tested,
      outputUnits: size.outputTested,
    });
    /** Months */
    const months = rows(max(1, ceil(termMonths)), termMonth, inputs);
    /** Input leg */
    const inputLeg = offerLeg({ ...inputs, isOutput: false });
    /** Output leg */
    const outputLeg = offerLeg({ ...inputs, isOutput: true });

    /** Cut in utilization [share] */
    const cut = inputs.batchInTroughs ? 0 : inputs.troughCut;
    /** Projected utilization [share] */
    const projected = reserved.newUtilization * (1 - cut);
    /** Utilization that an hour must pass [share] */
    const needed = reserved.breakeven / (1 - cut);
    /** Input */
    const input = legVolume({
      ...inputs,
      ...inputLeg,
      ...history,
      demand: demand.first,
      units: size.tested,
      scale: at(column(months, "scale"), 1),
      needed,
    });
    /** Output */
    const output = legVolume({
      ...inputs,
      ...outputLeg,
      ...history,
      demand: demand.second,
      units: size.outputTested,
      scale: at(column(months, "scale"), 1),
      needed,
    });
    /** Contiguous hours above break-even [hours a day] */
    const run = min(input.run, output.run);
    /** Hours test */
    const hoursTest = run > contiguousHours ? "Pass" : "Fail";
    /** Mean swing [share] */
    const meanSwing =
      input.tokens + output.tokens > 0
        ? (input.swings + output.swings) / (input.tokens + output.tokens)
        : 0;
    /** Day-to-day swing [share] */
    const swing = history.days > 1 ? meanSwing : "not measured";
    /** Predictability test */
    const swingTest = round(meanSwing - swingLimit, 9) > 0 ? "Fail" : "Pass";
    /** Volume test */
    const volumeTest =
      swingTest === "Fail"
        ? "Fail"
        : hoursTest === "Pass"
          ? "Pass"
          : min(input.nearRun, output.nearRun) >
              round(contiguousHours * (1 - inputs.nearMissShare), 9)
            ? "Slightly short"
            : "Fail";
    /** Losses from rate limits and latency [money] */
    const losses = (inputs.rateLimitLoss + inputs.latencyLoss) * termMonths;
    /** Idle cost [money] */
    const idleCost = reserved.money.obligation * (1 - projected);
    /** Losses test */
    const lossTest = losses > idleCost + TIE * reserved.money.obligation ? "Pass" : "Fail";
    /** Verdict */
    const verdict =
      (volumeTest === "Pass" && latencyCritical) || (volumeTest !== "Fail" && lossTest === "Pass")
        ? "Reserve"
        : volumeTest === "Pass"
          ? "Batch endpoints"
          : "On-demand";
    /** Reason */
    const reason =
      swingTest === "Fail"
        ? "Demand swings too much from day to day to be predictable."
        : `Demand stays above break-even for ${fixed(run, 0)} contiguous ${run === 1 ? "hour" : "hours"} a day, against a bar of more than ${round(contiguousHours, 2)}${volumeTest === "Pass" && latencyCritical ? ", and latency or availability is critical" : verdict === "Reserve" ? ", and the losses from rate limits and latency exceed the idle cost" : volumeTest === "Pass" ? ", and the work can wait" : ""}.`;

    /** Cost of reserving [money] */
    const reserveCost = reserved.money.cost;
    /** Cost on demand [money] */
    const onDemandCost = reserved.money.unsignedCost + losses;
    /** Cost of batch endpoints [money] */
    const batchCost =
      onDemandCost - inputs.batchDiscount * (reserved.money.unsignedCost - reserved.money.heldCost);
    /** Present losses [money] */
    const presentLosses =
      ((inputs.rateLimitLoss + inputs.latencyLoss) *
        sumProduct(column(months, "hours"), column(months, "discount"))) /
      HOURS_PER_MONTH;
    /** Present cost of reserving [money] */
    const presentReserve = reserved.money.presentCost;
    /** Present cost on demand [money] */
    const presentOnDemand = reserved.money.presentUnsigned + presentLosses;
    /** Present cost of batch endpoints [money] */
    const presentBatch =
      presentOnDemand -
      inputs.batchDiscount * (reserved.money.presentUnsigned - reserved.money.presentHeld);
    /** Batch is open and cheaper than on-demand */
    const batchWins = !latencyCritical && presentBatch < presentOnDemand * (1 - TIE);
    /** Present cost without a reservation [money] */
    const presentFree = batchWins ? presentBatch : presentOnDemand;
    /** Cheapest choice */
    const cheapest =
      presentReserve < presentFree * (1 - TIE)
        ? "Reserve"
        : batchWins
          ? "Batch endpoints"
          : "On-demand";
    /** Present cost of following the verdict [money] */
    const penalty = max(
      0,
      (verdict === "Reserve"
        ? presentReserve
        : verdict === "On-demand"
          ? presentOnDemand
          : presentBatch) - min(presentReserve, presentFree),
    );
    /** Verdict and cost agree */
    const agree = verdict === cheapest;
    /** Advice */
    const advice = agree
      ? `The rules of thumb and the cost agree: ${cheapest}.`
      : `The rules of thumb say ${verdict}, but ${cheapest} costs ${fixed(penalty, 0)} less over the term. Follow the cost.`;
    return {
      size,
      reserved,
      cut,
      projected,
      run,
      contiguousHours,
      hoursTest,
      swing,
      swingLimit,
      swingTest,
      volumeTest,
      latencyCritical,
      losses,
      idleCost,
      lossTest,
      verdict,
      reason,
      reserveCost,
      batchCost,
      onDemandCost,
      presentReserve,
      presentBatch,
      presentOnDemand,
      cheapest,
      agree,
      advice,
    };
  },
);

export const RESERVE_DECISION = define({
  id: "RESERVE_DECISION",
  description:
    "Spills the rule-of-thumb tests for a reservation and their verdict (Reserve, Batch endpoints or On-demand), then the exact cost of all three. Where they disagree, follow the cost.",
  calc: reserveDecision,
  args: ["demand", offerBlock],
  result: {
    report: [
      "size.tested",
      "size.outputTested",
      "reserved.breakeven",
      "cut",
      "projected",
      "run",
      "contiguousHours",
      "hoursTest",
      "swing",
      "swingLimit",
      "swingTest",
      "volumeTest",
      "latencyCritical",
      "losses",
      "idleCost",
      "lossTest",
      "verdict",
      "reason",
      "reserveCost",
      "batchCost",
      "onDemandCost",
      "presentReserve",
      "presentBatch",
      "presentOnDemand",
      "cheapest",
      "agree",
      "advice",
    ],
  },
  example: {
    args: [EXAMPLE_DAY, EXAMPLE_OFFER],
    row: "Verdict",
    expected: "Reserve",
    working:
      "3 units are full for 16 hours in a row, above the 60% break-even, and latency is critical by default",
  },
});
