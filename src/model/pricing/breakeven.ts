import { calc, number } from "../../calc";
import { define } from "../define";
import { MILLION } from "../units";

export const reservedCost = number(
  "reserved_cost",
  "money",
  "Cost of the reservation for one period.",
  {
    above: 0,
  },
);
const onDemandPrice = number(
  "on_demand_price",
  "per M tokens",
  "Pay-per-token price. For provisioned units, give the price of a weighted token, not a blended one.",
  { above: 0 },
);

const breakeven = calc(
  "Break-even",
  {
    reservedCost,
    capacityTokens: number(
      "capacity_tokens",
      "tokens",
      "What the reservation can serve in the same period. For provisioned units, weighted tokens.",
      { above: 0 },
    ),
    onDemandPrice,
  },
  ({ reservedCost, capacityTokens, onDemandPrice }) => {
    /** On-demand cost of the whole capacity [money] */
    const onDemandCost = (capacityTokens * onDemandPrice) / MILLION;
    /** Break-even utilization [share] */
    const utilization = reservedCost / onDemandCost;
    return { utilization };
  },
);

export const BREAKEVEN = define({
  id: "BREAKEVEN",
  description:
    "Utilization, as a fraction, at which a reservation costs the same as paying per token. Above 1 means that it never pays.",
  calc: breakeven,
  args: ["reservedCost", "capacityTokens", "onDemandPrice"],
  result: { value: "utilization" },
  example: { args: [10000, 1e9, 12.5], expected: 0.8, working: "10,000 ÷ (1,000 million × 12.5)" },
});

const breakevenTokens = calc(
  "Break-even tokens",
  { reservedCost, onDemandPrice },
  ({ reservedCost, onDemandPrice }) => {
    /** Break-even volume [tokens] */
    const tokens = (reservedCost / onDemandPrice) * MILLION;
    return { tokens };
  },
);

export const BREAKEVEN_TOKENS = define({
  id: "BREAKEVEN_TOKENS",
  description: "Tokens in a period at which a reservation costs the same as paying per token.",
  calc: breakevenTokens,
  args: ["reservedCost", "onDemandPrice"],
  result: { value: "tokens" },
  example: { args: [10000, 12.5], expected: 8e8, working: "10,000 ÷ 12.5 = 800 million" },
});
