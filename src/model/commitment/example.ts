import type { Matrix } from "../../calc/cells";

/** A made-up offer for the worked examples. It breaks even at 60% use. */
export const EXAMPLE_OFFER: Matrix = [
  ["Unit capacity", 1e6],
  ["Unit cost", 3],
  ["Overflow price", 5],
  ["Term", 12],
];

/** One day: 1 million tokens an hour for 8 hours, then 3 million for 16. */
export const EXAMPLE_DAY: Matrix = [
  Array.from({ length: 24 }, (_, hour) => (hour < 8 ? 1e6 : 3e6)),
];
