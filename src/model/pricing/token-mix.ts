import { calc, max, number, refuse, share, type NumberInput } from "../../calc";
import { TIE } from "../units";

const tokens = (label: string, description: string, byDefault?: number): NumberInput =>
  number(label, "tokens", description, { atLeast: 0, default: byDefault });

export const inputTokens = tokens("input_tokens", "All input, cached and cache-write included.");
export const outputTokens = tokens("output_tokens", "All output, reasoning included.");
export const cachedTokens = tokens("cached_tokens", "Input that is read from cache.", 0);
export const cacheWriteTokens = tokens("cache_write_tokens", "Input that is written to cache.", 0);
export const cachedShare = share("cached_share", "Share of input read from cache.", { default: 0 });

/** Puts each input token in one class only. */
export const splitInput = calc(
  "Input classes",
  { inputTokens, cachedTokens, cacheWriteTokens },
  ({ inputTokens, cachedTokens, cacheWriteTokens }) => {
    if (cachedTokens + cacheWriteTokens > inputTokens * (1 + TIE)) {
      refuse(
        `cached_tokens (${cachedTokens}) plus cache_write_tokens (${cacheWriteTokens}) must be at most input_tokens (${inputTokens}), which includes them.`,
      );
    }
    /** Uncached input [tokens] */
    const uncachedTokens = max(0, inputTokens - cachedTokens - cacheWriteTokens);
    return { uncachedTokens };
  },
);
