import { passed, type Inputs, type Values } from "./inputs";

export type Calc<I extends Inputs, O> = ((values: Values<I>) => O) & {
  /** Unique; also the name of the calculation's workings sheet in a diligence copy. */
  readonly title: string;
  readonly inputs: I;
};
export type AnyCalc = ((values: never) => object) & Pick<Calc<Inputs, object>, "title" | "inputs">;

const byTitle = new Map<string, AnyCalc>();

/** Declares a calculation. The body must keep to the subset in docs/add-a-function.md. */
export function calc<const I extends Inputs, O extends object>(
  title: string,
  inputs: I,
  body: (values: Values<I>) => O,
): Calc<I, O> {
  const declared = Object.assign(body, { title, inputs });
  byTitle.set(title, declared);
  return declared;
}

export function calcTitled(title: string): AnyCalc {
  const found = byTitle.get(title);
  if (!found) throw new Error(`No calculation is titled "${title}".`);
  return found;
}

/** Declare this input to learn which row of `rows` is being worked out, counting from 1. */
export const row = passed("Row");

/** Runs a calculation `count` times. `carry` names, for an input, the result of the row above. */
export function rows<I extends Inputs, O>(
  count: number,
  each: Calc<I, O>,
  first: Omit<Values<I>, "row">,
  carry: { readonly [K in keyof I]?: keyof O } = {},
): O[] {
  const values: Record<string, unknown> = { row: 1, ...first };
  const results: O[] = [];
  for (let position = 1; position <= count; position++) {
    values.row = position;
    const result = each(values as Values<I>);
    for (const key in carry) values[key] = result[carry[key] as keyof O];
    results.push(result);
  }
  return results;
}

/** One result of every row, for the series operators or for another calculation. */
export function column<O, K extends keyof O>(table: readonly O[], key: K): O[K][] {
  return table.map((result) => result[key]);
}
