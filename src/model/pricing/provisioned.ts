import { calc, ceil, max, number, type NumberInput } from "../../calc";
import { define } from "../define";
import {
  cachedShare,
  cachedTokens,
  cacheWriteTokens,
  inputTokens,
  outputTokens,
  splitInput,
} from "./token-mix";

const weight = (label: string, of: string, rules: Partial<NumberInput>): NumberInput =>
  number(
    label,
    "ratio",
    `Capacity that one ${of} token takes, where uncached input takes 1.`,
    rules,
  );

const outputWeight = weight("output_weight", "output", { above: 0 });
const cachedWeight = weight("cached_weight", "cached", { atLeast: 0, default: 0 });
const cacheWriteWeight = weight("cache_write_weight", "cache-write", { atLeast: 0, default: 1 });

export const minimum = number("minimum", "units", "Smallest size on offer.", {
  atLeast: 0,
  default: 0,
});
export const increment = number("increment", "units", "Step between sizes above the minimum.", {
  above: 0,
  default: 1,
});

export const weightedTokens = calc(
  "Weighted tokens",
  {
    inputTokens,
    outputTokens,
    outputWeight,
    cachedTokens,
    cachedWeight,
    cacheWriteTokens,
    cacheWriteWeight,
  },
  (inputs) => {
    const { outputTokens, cachedTokens, cacheWriteTokens } = inputs;
    const { outputWeight, cachedWeight, cacheWriteWeight } = inputs;
    /** Input classes */
    const split = splitInput(inputs);
    /** Weighted input [weighted tokens] */
    const weightedInput =
      split.uncachedTokens + cachedTokens * cachedWeight + cacheWriteTokens * cacheWriteWeight;
    /** Weighted tokens [weighted tokens] */
    const weighted = weightedInput + outputTokens * outputWeight;
    return { weighted };
  },
);

export const WEIGHTED_TOKENS = define({
  id: "WEIGHTED_TOKENS",
  description: "Tokens as a provisioned unit counts them: each class times its weight.",
  calc: weightedTokens,
  args: [
    "inputTokens",
    "outputTokens",
    "outputWeight",
    "cachedTokens",
    "cachedWeight",
    "cacheWriteTokens",
    "cacheWriteWeight",
  ],
  result: { value: "weighted" },
  example: { args: [200, 20, 8, 100], expected: 260, working: "100 + 100 × 0 + 20 × 8" },
});

const ptuUnits = calc(
  "Provisioned size",
  {
    requestsPerMinute: number("requests_per_minute", "requests/min", "Request rate at peak.", {
      atLeast: 0,
    }),
    inputTokens: { ...inputTokens, description: "Input of one request, cached included." },
    outputTokens: { ...outputTokens, description: "Output of one request, reasoning included." },
    tpmPerUnit: number("tpm_per_unit", "weighted tokens/min", "Capacity of one unit.", {
      above: 0,
    }),
    outputWeight,
    cachedShare,
    cachedWeight,
    minimum,
    increment,
  },
  (inputs) => {
    const { requestsPerMinute, inputTokens, outputTokens, tpmPerUnit, minimum, increment } = inputs;
    const { outputWeight, cachedShare, cachedWeight } = inputs;
    /** Weighted tokens per request [weighted tokens] */
    const perRequest =
      inputTokens * (1 - cachedShare + cachedShare * cachedWeight) + outputTokens * outputWeight;
    /** Weighted tokens per minute [weighted tokens/min] */
    const weightedTpm = requestsPerMinute * perRequest;
    /** Units needed [units] */
    const needed = weightedTpm / tpmPerUnit;
    /** Size to buy [units] */
    const units = minimum + max(0, ceil((needed - minimum) / increment)) * increment;
    return { units };
  },
);

export const PTU_UNITS = define({
  id: "PTU_UNITS",
  description: "Smallest provisioned size, in units, that carries the weighted tokens per minute.",
  calc: ptuUnits,
  args: [
    "requestsPerMinute",
    "inputTokens",
    "outputTokens",
    "tpmPerUnit",
    "outputWeight",
    "cachedShare",
    "cachedWeight",
    "minimum",
    "increment",
  ],
  result: { value: "units" },
  example: {
    args: [1000, 200, 20, 3400, 8, 0, 0, 15, 5],
    expected: 110,
    working: "1,000 × (200 + 20 × 8) ÷ 3,400 = 105.9, and the next size is 110",
  },
});
