import { share, type Bounds } from "../../calc/inputs";
import { round } from "../../calc/operators";
import { attempt, Problem } from "../../calc/problem";
import { refuseSweeps, withValue } from "../../calc/read";
import { readTarget, type InspectorDefinition } from "./inspector";
import { numberSlots } from "./solve";

export const TORNADO_HEADER = [
  "Input",
  "Result down",
  "Result up",
  "Effect",
  "Base result",
  "Base value",
  "Value down",
  "Value up",
];

/** How far inside a bound that is itself not allowed a moved input stops. */
export const OPEN_BOUND_MARGIN = 1e-9;
/** Effects that agree to this many decimals of the largest result keep their input order. */
export const EFFECT_DECIMALS = 9;

/** The lowest and highest value that an input may be moved to. */
export function limitsOf({ above, atLeast, below, atMost, whole }: Bounds): [number, number] {
  const margin = whole ? 1 : OPEN_BOUND_MARGIN;
  // A swing below 100% never takes a positive input to 0, so that bound needs no margin.
  const lowest = above === undefined ? -Infinity : above === 0 && !whole ? 0 : above + margin;
  const highest = below === undefined ? Infinity : below - margin;
  return [atLeast ?? lowest, atMost ?? highest];
}

export function moved(value: number, by: number, bounds: Bounds): number {
  const [lowest, highest] = limitsOf(bounds);
  const next = value + by * Math.abs(value);
  return Math.min(highest, Math.max(lowest, bounds.whole ? round(round(next, 9), 0) : next));
}

export const TORNADO: InspectorDefinition = {
  id: "TORNADO",
  description:
    "Spills a CPST function's result with each numeric input moved down and up by a share, held within its bounds, largest effect first.",
  inputs: { swing: share("swing", "How far to move each input.", { above: 0, below: 1 }) },
  singleResultOnly: true,
  run(inspection) {
    const { target, own } = inspection;
    refuseSweeps(own, "TORNADO is a report and does not broadcast");
    const swing = own.values.swing as number;
    const reading = readTarget(inspection);
    const base = target.value(reading.values) as number;

    const bars = numberSlots(target)
      .filter(({ key }) => reading.values[key] !== undefined)
      .map(({ key, input }) => {
        const value = reading.values[key] as number;
        const ends = [-swing, swing].map((by) => moved(value, by, input));
        const results = ends.map((x) => attempt(() => target.value(withValue(reading, key, x))));
        // A side that the function refuses shows its error, and counts as no change.
        const [down, up] = results.map((y) => (y instanceof Problem ? base : (y as number)));
        const effect = Math.abs(up - down);
        return { effect, cells: [input.label, ...results, effect, base, value, ...ends] };
      });

    const scale = Math.max(Math.abs(base), ...bars.map(({ effect }) => effect)) || 1;
    const size = (effect: number): number => round(effect / scale, EFFECT_DECIMALS);
    bars.sort((a, b) => size(b.effect) - size(a.effect));
    return [TORNADO_HEADER, ...bars.map(({ cells }) => cells)];
  },
  example: {
    args: ["BREAKEVEN", 0.2, 10000, 1e9, 12.5],
    row: "on_demand_price",
    expected: 1,
    working: "10,000 ÷ (1,000 million × 12.5 × 0.8)",
  },
};
