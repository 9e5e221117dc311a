import { calc, number, share } from "../../calc";
import { define } from "../define";
import { MILLION } from "../units";
import { reservedCost } from "./breakeven";

const costPerMtok = calc(
  "Cost per million",
  {
    cost: number("cost", "money", "What was paid.", { above: 0 }),
    tokens: number("tokens", "tokens", "What was served for it.", { above: 0 }),
  },
  ({ cost, tokens }) => {
    /** Cost per million [per M tokens] */
    const perMillion = (cost * MILLION) / tokens;
    return { perMillion };
  },
);

export const COST_PER_MTOK = define({
  id: "COST_PER_MTOK",
  description: "Effective cost per million tokens.",
  calc: costPerMtok,
  args: ["cost", "tokens"],
  result: { value: "perMillion" },
  example: { args: [10000, 2e8], expected: 50, working: "10,000 ÷ 200 million" },
});

const effectiveRate = calc(
  "Effective rate",
  {
    rate: number("rate", "per hour or unit", "Price paid, whether used or not.", { above: 0 }),
    utilization: share("utilization", "Share that does useful work.", { above: 0 }),
  },
  ({ rate, utilization }) => {
    /** Effective rate [per useful hour or unit] */
    const effective = rate / utilization;
    return { effective };
  },
);

export const EFFECTIVE_RATE = define({
  id: "EFFECTIVE_RATE",
  description: "Cost per useful hour or unit, once idle time is paid for.",
  calc: effectiveRate,
  args: ["rate", "utilization"],
  result: { value: "effective" },
  example: { args: [3, 0.6], expected: 5, working: "3 ÷ 0.6" },
});

const idleCost = calc(
  "Idle cost",
  { reservedCost, utilization: share("utilization", "Share of the reservation that is used.") },
  ({ reservedCost, utilization }) => {
    /** Idle cost [money] */
    const cost = reservedCost * (1 - utilization);
    return { cost };
  },
);

export const IDLE_COST = define({
  id: "IDLE_COST",
  description: "Money paid for reserved capacity that stands idle.",
  calc: idleCost,
  args: ["reservedCost", "utilization"],
  result: { value: "cost" },
  example: { args: [10000, 0.2], expected: 8000, working: "10,000 × (1 − 0.2)" },
});
