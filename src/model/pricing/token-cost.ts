import { calc, number, refuse, type NumberInput } from "../../calc";
import { define } from "../define";
import { MILLION } from "../units";
import {
  cachedShare,
  cachedTokens,
  cacheWriteTokens,
  inputTokens,
  outputTokens,
  splitInput,
} from "./token-mix";

// A price may be 0 only while no token pays it; the guards below hold that.
const price = (label: string, description: string, defaultFrom?: string): NumberInput =>
  number(label, "per M tokens", description, { atLeast: 0, defaultFrom });

const inputPrice = price("input_price", "Price of uncached input.");
const outputPrice = price("output_price", "Price of output.");
const cachedPrice = price("cached_price", "Price of cached input.", "inputPrice");
const cacheWritePrice = price("cache_write_price", "Price of cache writes.", "inputPrice");

export const tokenCost = calc(
  "Token cost",
  {
    inputTokens,
    outputTokens,
    inputPrice,
    outputPrice,
    cachedTokens,
    cachedPrice,
    cacheWriteTokens,
    cacheWritePrice,
  },
  (inputs) => {
    const { outputTokens, cachedTokens, cacheWriteTokens } = inputs;
    const { inputPrice, outputPrice, cachedPrice, cacheWritePrice } = inputs;
    /** Input classes */
    const split = splitInput(inputs);
    if (split.uncachedTokens > 0 && inputPrice === 0) {
      refuse("input_price is 0 or blank; it must be above 0 while there is uncached input.");
    }
    if (outputTokens > 0 && outputPrice === 0) {
      refuse("output_price is 0 or blank; it must be above 0 while there is output.");
    }
    if (cachedTokens > 0 && cachedPrice === 0) {
      refuse("cached_price is 0 or blank; it must be above 0 while there is cached input.");
    }
    if (cacheWriteTokens > 0 && cacheWritePrice === 0) {
      refuse("cache_write_price is 0 or blank; it must be above 0 while there are cache writes.");
    }
    /** Cost of uncached input [money] */
    const uncachedCost = (split.uncachedTokens * inputPrice) / MILLION;
    /** Cost of the cache [money] */
    const cacheCost = (cachedTokens * cachedPrice + cacheWriteTokens * cacheWritePrice) / MILLION;
    /** Cost of output [money] */
    const outputCost = (outputTokens * outputPrice) / MILLION;
    /** Token cost [money] */
    const cost = uncachedCost + cacheCost + outputCost;
    return { cost };
  },
);

export const TOKEN_COST = define({
  id: "TOKEN_COST",
  description: "Pay-per-token cost, in the currency of the prices. Each token is charged once.",
  calc: tokenCost,
  args: [
    "inputTokens",
    "outputTokens",
    "inputPrice",
    "outputPrice",
    "cachedTokens",
    "cachedPrice",
    "cacheWriteTokens",
    "cacheWritePrice",
  ],
  result: { value: "cost" },
  example: {
    args: [2000, 100, 3, 15, 500, 0.3, 300, 3.75],
    expected: 0.006375,
    working: "(1,200 × 3 + 500 × 0.3 + 300 × 3.75 + 100 × 15) ÷ 1,000,000",
  },
});

export const blendedPrice = calc(
  "Blended price",
  {
    inputPrice,
    outputPrice: { ...outputPrice, atLeast: undefined, above: 0 },
    inputPerOutput: number("input_per_output", "ratio", "Input tokens for each output token.", {
      atLeast: 0,
    }),
    cachedShare,
    cachedPrice,
  },
  ({ inputPrice, outputPrice, inputPerOutput, cachedShare, cachedPrice }) => {
    if (inputPerOutput > 0 && cachedShare < 1 && inputPrice === 0) {
      refuse("input_price is 0 or blank; it must be above 0 while there is uncached input.");
    }
    if (inputPerOutput > 0 && cachedShare > 0 && cachedPrice === 0) {
      refuse("cached_price is 0 or blank; it must be above 0 while there is cached input.");
    }
    /** Mean input price [per M tokens] */
    const meanInputPrice = (1 - cachedShare) * inputPrice + cachedShare * cachedPrice;
    /** Blended price [per M tokens] */
    const price = (inputPerOutput * meanInputPrice + outputPrice) / (inputPerOutput + 1);
    return { price };
  },
);

export const BLENDED_PRICE = define({
  id: "BLENDED_PRICE",
  description:
    "Price per million tokens, input and output together. It is per raw token: do not set it against the weighted capacity of a provisioned unit.",
  calc: blendedPrice,
  args: ["inputPrice", "outputPrice", "inputPerOutput", "cachedShare", "cachedPrice"],
  result: { value: "price" },
  example: { args: [2, 8, 3], expected: 3.5, working: "(3 × 2 + 8) ÷ 4" },
});
