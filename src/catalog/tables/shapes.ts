import { assumed, CATALOG_DATE } from "../sources";
import type { Provenance, Shape } from "../types";

const ILLUSTRATION = assumed("An illustration; import your own usage");

/** Page views stand in for chat, and the source gives no weekend level, so both peak alike. */
const WIKIPEDIA: Provenance = {
  source: "Wikimedia page views (CC0), averaged by BEKO2210/global-audience-pulse, as a proxy",
  asOf: "2026-10-11",
  basis: "assumed",
};

function measured(source: string, asOf: string): Provenance {
  return { source, asOf, basis: "measured" };
}

function shape(
  id: string,
  title: string,
  summary: string,
  provenance: Provenance,
  weekday: readonly number[],
  weekend: readonly number[] = weekday,
): Shape {
  return { id: `shape-${id}`, kind: "shape", title, summary, ...provenance, weekday, weekend };
}

// prettier-ignore
export const SHAPES: readonly Shape[] = [
  shape("business", "Business hours",
    "Office work across a few time zones, with quiet nights and weekends.", ILLUSTRATION,
    [12, 10, 9, 9, 10, 13, 22, 42, 70, 92, 100, 97, 86, 92, 96, 91, 78, 58, 40, 30, 24, 20, 17, 14],
    [10, 9, 8, 8, 8, 9, 10, 12, 15, 18, 20, 21, 21, 21, 21, 20, 19, 18, 17, 16, 15, 14, 12, 11]),
  shape("consumer-global", "Consumers worldwide",
    "German, Japanese and Portuguese Wikipedia readers in equal parts, in UTC.", WIKIPEDIA,
    [71, 68, 63, 61, 56, 55, 59, 61, 63, 69, 80, 93, 100, 100, 93, 84, 80, 79, 85, 88, 84, 76, 72, 72],
    [73, 69, 62, 56, 52, 52, 56, 60, 63, 67, 75, 86, 91, 93, 90, 83, 78, 77, 82, 85, 83, 76, 74, 73]),
  shape("consumer-regional", "Consumers in one region",
    "German Wikipedia readers: a deep night and an evening peak.", WIKIPEDIA,
    [33, 20, 14, 12, 12, 14, 24, 37, 50, 57, 60, 61, 64, 65, 66, 64, 63, 62, 62, 71, 90, 100, 88, 59],
    [41, 24, 16, 12, 10, 11, 15, 26, 40, 50, 55, 56, 57, 59, 60, 60, 62, 64, 65, 72, 92, 100, 91, 63]),
  shape("call-center", "Call center",
    "Calls peak in the late morning and go on through the weekend.", ILLUSTRATION,
    [5, 4, 3, 3, 3, 5, 12, 32, 68, 94, 100, 96, 88, 88, 86, 82, 76, 66, 50, 36, 25, 16, 10, 7],
    [5, 4, 3, 3, 3, 4, 7, 15, 30, 44, 50, 50, 46, 43, 40, 37, 33, 28, 23, 18, 14, 10, 8, 6]),
  shape("developer", "Developer day",
    "Long working days, with agents that run on through the night.", ILLUSTRATION,
    [34, 30, 27, 26, 26, 28, 33, 44, 62, 82, 95, 98, 88, 94, 100, 99, 93, 80, 64, 54, 50, 47, 43, 38],
    [27, 25, 23, 22, 22, 22, 23, 25, 28, 32, 35, 37, 37, 37, 38, 38, 37, 35, 33, 32, 31, 30, 29, 28]),
  shape("spiky", "Spiky",
    "Two short bursts on working days, and little else.", ILLUSTRATION,
    [1, 1, 1, 1, 1, 1, 2, 5, 22, 100, 38, 16, 8, 12, 18, 24, 70, 20, 6, 3, 2, 1, 1, 1],
    [1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 1, 1, 1, 1, 1, 1, 1]),
  shape("flat", "Flat",
    "A queue that is fed around the clock.", assumed("Level by definition"),
    Array<number>(24).fill(100)),
  shape("burstgpt", "BurstGPT mean day",
    "Tokens by hour of the day over 61 days of GPT traffic. Single days are far burstier.",
    measured("BurstGPT, Wang et al. (CC BY 4.0); the trace has no dates", CATALOG_DATE),
    [79, 72, 42, 31, 24, 15, 11, 6, 6, 17, 39, 58, 68, 67, 94, 97, 100, 98, 82, 87, 91, 73, 75, 89]),
  shape("servegen", "ServeGen mean day",
    "Estimated tokens by hour of the day over 14 days of a large model's API traffic.",
    { source: "Estimated from Alibaba ServeGen (Apache-2.0); the trace has no dates", asOf: CATALOG_DATE, basis: "assumed" },
    [94, 95, 80, 85, 88, 80, 74, 75, 66, 69, 77, 74, 73, 72, 67, 75, 74, 77, 80, 76, 89, 82, 100, 97]),
  shape("cloud", "Cloud data platform",
    "Virtual machines in use at Snowflake over three years, all regions, in UTC.",
    measured("Snowflake Shaved Ice dataset (Apache-2.0)", "2024-01-31"),
    [80, 81, 82, 83, 87, 93, 96, 99, 100, 99, 95, 94, 94, 94, 93, 90, 86, 79, 77, 76, 74, 71, 69, 77],
    [68, 67, 68, 71, 71, 73, 72, 70, 68, 67, 66, 66, 64, 63, 62, 62, 61, 59, 59, 59, 58, 57, 58, 66]),
];
