import type { Matrix } from "../../calc/cells";

/** A made-up fleet for the worked examples. */
export const EXAMPLE_FLEET: Matrix = [
  ["Chips", 512],
  ["Total throughput per chip", 2000],
  ["Input per output", 8],
  ["Input sale price", 1.4],
  ["Output sale price", 4.4],
  ["Cached share", 0.6],
  ["Cached sale price", 0.26],
  ["Peak utilization", 0.8],
  ["Spare fill rate", 0.4],
  ["Maker fee", 100],
  ["System capex", 42000],
  ["Networking capex", 8000],
  ["Power draw", 1.71],
  ["Standby share", 0.3],
  ["PUE", 1.3],
  ["Electricity price", 0.09],
  ["Colo price", 190],
  ["Economic life", 5],
  ["Cost of capital", 0.12],
];

/** Four six-hour periods, for a weekday and a weekend day. */
export const EXAMPLE_SHAPE: Matrix = [
  [30, 20],
  [60, 40],
  [100, 70],
  [70, 50],
];
