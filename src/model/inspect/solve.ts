import type { Slot } from "../../calc/bind";
import { broadcast } from "../../calc/broadcast";
import { describeCell, quote } from "../../calc/cells";
import { checkScalar } from "../../calc/check-scalar";
import { number, text, type NumberInput } from "../../calc/inputs";
import { LabelIndex } from "../../calc/labels";
import type { ModelFunction } from "../../calc/model-function";
import { refuse, unavailable } from "../../calc/problem";
import { withValue } from "../../calc/read";
import { readTarget, type InspectorDefinition } from "./inspector";

/** A result this close to the target, relative to its size, has reached it. */
const TOLERANCE = 1e-9;

export type NumberSlot = Slot & { readonly input: NumberInput };

export function numberSlots(fn: ModelFunction): NumberSlot[] {
  return fn.slots.filter((slot): slot is NumberSlot => slot.input.kind === "number");
}

export function slotToSolve(fn: ModelFunction, label: string): NumberSlot {
  const slots = new LabelIndex(numberSlots(fn).map((slot) => [slot.input.label, slot]));
  return (
    slots.get(label) ??
    refuse(
      `label is ${quote(label)}; it must be a numeric input of ${fn.id}. ${slots.suggest(label)}`,
    )
  );
}

interface Point {
  readonly x: number;
  readonly y: number;
}

function bisect(
  f: (x: number) => number,
  target: number,
  ends: number[],
  input: NumberInput,
): number {
  const pointAt = (x: number): Point => ({ x, y: f(x) });
  const miss = ({ y }: Point): number => Math.abs(y - target);
  const say = ({ x, y }: Point): string => `${describeCell(y)} at ${describeCell(x)}`;
  let [low, high] = ends.map(pointAt);
  const tolerance = TOLERANCE * (Math.abs(target) || Math.min(miss(low), miss(high)));
  const brackets = low.y < target !== high.y < target;

  while (brackets && miss(low) > 0 && miss(high) > 0) {
    const x = input.whole ? Math.floor((low.x + high.x) / 2) : (low.x + high.x) / 2;
    if (x === low.x || x === high.x) break;
    const middle = pointAt(x);
    if (middle.y < target === low.y < target) low = middle;
    else high = middle;
  }
  const nearest = miss(low) <= miss(high) ? low : high;
  if (miss(nearest) <= tolerance) return nearest.x;
  return unavailable(
    brackets
      ? `The result jumps over target ${target}: it is ${say(low)} and ${say(high)} of ${input.label}.`
      : `low and high do not bracket target ${target}: the result is ${say(low)} and ${say(high)} of ${input.label}. Widen them.`,
  );
}

export const SOLVE: InspectorDefinition = {
  id: "SOLVE",
  description:
    "The value of one input, in that input's unit, at which a CPST function reaches a target. Use it in place of Goal Seek, which gives wrong answers on add-in functions.",
  inputs: {
    label: text("label", "The input to vary: its label, or its argument name."),
    target: number("target", "unit of the result", "The result to reach."),
    low: number("low", "unit of the input", "One end of the search."),
    high: number("high", "unit of the input", "The other end of the search."),
  },
  singleResultOnly: true,
  run(inspection) {
    const { target: fn, own } = inspection;
    const { key, input } = slotToSolve(fn, String(own.values.label));
    const reading = readTarget(inspection, key);
    const f = (x: number): number => fn.value(withValue(reading, key, x)) as number;
    return broadcast(own, (values) => {
      const ends = ["low", "high"].map(
        (end) => checkScalar(input, values[end] as number, `${end} (${input.label})`) as number,
      );
      return bisect(f, values.target as number, ends, input);
    });
  },
  example: {
    args: ["BREAKEVEN", "on_demand_price", 0.5, 1, 100, 10000, 1e9, 12.5],
    expected: 20,
    working: "10,000 ÷ (1,000 million × 0.5)",
  },
};
