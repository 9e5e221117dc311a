import type { Matrix } from "../../calc/cells";

/** A made-up chip, dense model and workload, in round figures that can be followed by hand. */
export const EXAMPLE_BLOCKS: readonly Matrix[] = [
  [
    ["Vendor", "NVIDIA"],
    ["Memory", 80],
    ["Bandwidth", 2],
    ["Native precision", "bf16"],
    ["BF16 compute", 1000],
    ["FP8 compute", 1000],
    ["FP4 compute", 1000],
    ["Link bandwidth", 400],
    ["Chips per node", 8],
    ["Scale-up domain", 8],
    ["Chip-hour price", 2],
  ],
  [
    ["Total parameters", 9],
    ["Active parameters", 9],
    ["Always-read parameters", 9],
    ["Layers", 40],
    ["Hidden size", 4000],
    ["Attention heads", 32],
    ["KV heads", 8],
    ["KV per token", 60_000],
    ["Max context", 32_000],
  ],
  [
    ["Precision", "bf16"],
    ["Chips per replica", 1],
    ["Concurrency", 20],
    ["Input tokens per request", 1000],
    ["Output tokens per request", 1000],
    ["P99 budget", 20_000],
    ["Tasks per month", 10_000_000],
    ["Peak to average", 1],
  ],
];
