import { number, optional, share } from "../../calc/inputs";

/** Labels of how a model is served, beyond the chip, the model and the workload. */
export const serving = {
  usableMemoryShare: share(
    "Usable memory share",
    "Share of a chip's memory that weights and cache may fill.",
    { above: 0, default: 0.95 },
  ),
  networkGbS: number(
    "Network bandwidth",
    "GB/s",
    "One-way bandwidth of one chip to chips outside its scale-up domain.",
    { above: 0, default: 50 },
  ),
  networkUs: number(
    "Network latency",
    "µs",
    "Extra time of each layer when a replica spans more than one scale-up domain.",
    { atLeast: 0, default: 50 },
  ),
  speculativeSpeedUp: number(
    "Speculative speed-up",
    "ratio",
    "How many times faster speculative decoding makes decode; 1 is off.",
    { atLeast: 1, atMost: 10, default: 1 },
  ),
  measuredTps: optional(
    number(
      "Measured throughput",
      "output tokens/s per chip",
      "Your own result for this chip, model and workload, at the Measured concurrency.",
      { above: 0 },
    ),
  ),
  measuredConcurrency: optional(
    number(
      "Measured concurrency",
      "requests",
      "Requests in flight on one replica when you measured.",
      { atLeast: 1 },
    ),
  ),
  budgetStepMs: number("Budget step", "ms", "Extra P99 budget to put a price on.", {
    above: 0,
    default: 100,
  }),
  curvePoints: number("Curve points", "rows", "Concurrencies on the batch curve.", {
    atLeast: 3,
    atMost: 200,
    whole: true,
    default: 12,
  }),
};
