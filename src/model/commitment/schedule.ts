import { calc, ceil, max, mean, min, row, rows } from "../../calc";
import { define } from "../define";
import { HOURS_PER_MONTH } from "../units";
import { EXAMPLE_DAY, EXAMPLE_OFFER } from "./example";
import { offerLeg } from "./leg";
import { requiredCoverage } from "./leg-size";
import { legMonth } from "./leg-use";
import { sizes } from "./offer-cost";
import { offerBlock, offerInputs, sizeInputs, sizeOffer } from "./offer-size";
import { termMonth } from "./timeline";

export const scheduleMonth = calc("Schedule month", { row, ...offerInputs, ...sizes }, (inputs) => {
  const { row, demand, units, outputUnits, termMonths, prepaidShare } = inputs;
  /** Month */
  const month = row;
  /** Timeline */
  const now = termMonth(inputs);
  /** Rule */
  const rule = requiredCoverage(inputs);
  /** Input leg */
  const inputLeg = offerLeg({ ...inputs, isOutput: false });
  /** Output leg */
  const outputLeg = offerLeg({ ...inputs, isOutput: true });
  /** Input */
  const input = legMonth({
    ...inputLeg,
    ...rule,
    ...now,
    demand: demand.first,
    total: inputLeg.held + units,
  });
  /** Output */
  const output = legMonth({
    ...outputLeg,
    ...rule,
    ...now,
    demand: demand.second,
    total: outputLeg.held + outputUnits,
  });
  /** Input, not signed */
  const inputBefore = legMonth({
    ...inputLeg,
    ...rule,
    ...now,
    demand: demand.first,
    total: inputLeg.held,
  });
  /** Output, not signed */
  const outputBefore = legMonth({
    ...outputLeg,
    ...rule,
    ...now,
    demand: demand.second,
    total: outputLeg.held,
  });

  /** Mean past demand [weighted tokens per hour] */
  const hourly = inputLeg.share * mean(demand.first) + outputLeg.share * mean(demand.second);
  /** Demand [weighted tokens] */
  const tokens = hourly * now.tokenWeight;
  /** Overflow [weighted tokens] */
  const overflow = (input.overflow + output.overflow) * now.tokenWeight;
  /** Served [weighted tokens] */
  const served = max(0, tokens - overflow);
  /** Capacity [weighted tokens] */
  const capacity = (input.capacity + output.capacity) * now.tokenWeight;
  /** Utilization [share] */
  const utilization = capacity > 0 ? min(1, served / capacity) : 0;

  /** Monthly cost of the purchase [per month] */
  const monthly = (units * inputLeg.rate + outputUnits * outputLeg.rate) * HOURS_PER_MONTH;
  /** Commitment expense [money] */
  const commitmentCost = (monthly * now.hours) / HOURS_PER_MONTH;
  /** Units held expense [money] */
  const heldCost = (inputLeg.held * inputLeg.rate + outputLeg.held * outputLeg.rate) * now.hours;
  /** Overflow cost [money] */
  const overflowCost = (input.charged + output.charged) * now.costWeight;
  /** Expense [money] */
  const expense = commitmentCost + heldCost + overflowCost;
  /** Prepayment [money] */
  const prepayment = row === 1 ? prepaidShare * monthly * termMonths : 0;
  /** Paid at the month's end [money] */
  const arrears = expense - prepaidShare * commitmentCost;
  /** Cash [money] */
  const cash = prepayment + arrears;
  /** Present cost [money] */
  const presentCost = prepayment + arrears * now.discount;
  /** Cost without committing [money] */
  const unsignedCost = heldCost + (inputBefore.charged + outputBefore.charged) * now.costWeight;
  /** Saving [money] */
  const saving = unsignedCost - expense;
  /** Obligation left [money] */
  const obligationLeft = (1 - prepaidShare) * monthly * max(0, termMonths - row);
  /** Prepaid balance [money] */
  const prepaidLeft = prepaidShare * monthly * max(0, termMonths - row);
  /** Cost all on demand [money] */
  const onDemandCost = hourly * now.costWeight;
  /** On-demand value of what the units serve [money] */
  const servedValue = onDemandCost - (input.overflow + output.overflow) * now.costWeight;
  /** Discount factor [ratio] */
  const discount = now.discount;
  return {
    month,
    tokens,
    served,
    overflow,
    capacity,
    utilization,
    commitmentCost,
    heldCost,
    overflowCost,
    expense,
    prepayment,
    cash,
    presentCost,
    unsignedCost,
    saving,
    obligationLeft,
    prepaidLeft,
    onDemandCost,
    servedValue,
    discount,
  };
});

const commitSchedule = calc("Commit schedule", sizeInputs, (inputs) => {
  /** Size */
  const size = sizeOffer(inputs);
  /** Months */
  const months = rows(max(1, ceil(inputs.termMonths)), scheduleMonth, { ...inputs, ...size });
  return { months };
});

export const COMMIT_SCHEDULE = define({
  id: "COMMIT_SCHEDULE",
  description:
    "Spills a commitment month by month over its term, with demand growth and price drift: tokens, expense, cash, saving and obligation left. The size is the least-cost one unless Units to buy is given.",
  calc: commitSchedule,
  args: ["demand", offerBlock],
  result: {
    table: ["months"],
    columns: [
      "month",
      "tokens",
      "served",
      "overflow",
      "capacity",
      "utilization",
      "commitmentCost",
      "heldCost",
      "overflowCost",
      "expense",
      "cash",
      "presentCost",
      "unsignedCost",
      "saving",
      "obligationLeft",
      "prepaidLeft",
    ],
  },
  example: {
    args: [EXAMPLE_DAY, EXAMPLE_OFFER, "Prepaid share", 0.25],
    row: 1,
    column: "Cash (money)",
    expected: 24637.5,
    working:
      "3 units cost 6,570 a month: a quarter of 12 months at signing, and three quarters of month 1",
  },
});
