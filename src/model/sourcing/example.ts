import type { Matrix } from "../../calc/cells";
import { EXAMPLE_BLOCKS } from "../serving/example";

const [CHIP, MODEL] = EXAMPLE_BLOCKS;

/** The made-up case that docs/sourcing.md works by hand, in the order of RUNGS's arguments. */
export const EXAMPLE_ARGS: readonly Matrix[] = [
  [
    ["Precision", "bf16"],
    ["Chips per replica", 1],
    ["Input tokens per request", 1000],
    ["Output tokens per request", 1000],
    ["Tasks per month", 73_000_000],
    ["P99 budget", 600_000],
    ["Interruptible", true],
    ["Success rate", 0.8],
    ["Open model success rate", 0.5],
  ],
  [[40], [60], [100], [200]],
  [
    ["Input price", 2],
    ["Output price", 8],
  ],
  [
    ["Unit capacity", 50_000_000],
    ["Unit cost", 60],
    ["Overflow price", 2],
    ["Term", 24],
    ["Output weight", 4],
    ["Offer input price", 2],
    ["Offer output price", 8],
    ["Offer input per output", 1],
  ],
  [
    ...CHIP,
    ["System capex", 43_800],
    ["Power draw", 1],
    ["Standby share", 0.5],
    ["PUE", 1.25],
    ["Electricity price", 0.16],
    ["Colo price", 146],
    ["Economic life", 5],
    ["Cost of capital", 0],
  ],
  [...MODEL, ["Street input price", 1], ["Street output price", 2]],
  [
    ["Spot rate", 2],
    ["On-demand rate", 4],
    ["Reserved rate", 2.5],
    ["Bare metal rate", 2.2],
    ["Bare metal term", 36],
  ],
  [
    ["Horizon", 12],
    ["Engineer cost", 120_000],
    ["Measured throughput", 2500],
    ["Measured concurrency", 400],
    ["Measured peak utilization", 0.5],
  ],
];
