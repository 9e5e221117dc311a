import { readFileSync } from "node:fs";
import fc from "fast-check";
import { isScalar } from "../../src/calc/inputs";
import { normalizeLabel } from "../../src/calc/labels";
import { outputsOf } from "../../src/calc/layout";
import { attempt, Problem } from "../../src/calc/problem";
import { trace } from "../../src/calc/trace";
import { LABELS } from "../../src/model/define";
import { FUNCTIONS, MODEL_FUNCTIONS } from "../../src/model/registry";
import { VOCABULARY } from "../../src/model/vocabulary";
import { referencePages } from "../../tools/docs/reference";
import { exampleArgs } from "../support/functions";

const named = <F extends { id: string }>(all: readonly F[]) =>
  all.map((fn) => [fn.id, fn] as const);

const oddCell = fc.oneof(
  fc.constantFrom(null, 0, "", " ", "abc", "5", "enter value", true, false, { code: "#DIV/0!" }),
  fc.constantFrom(-1, 0.5, 1, 2, 3, 40, 1e-300, 5e-324, 1e-12, 1e15, 1e30, 1e308, -1e308),
);
const oddArgument = fc.oneof(
  { weight: 6, arbitrary: oddCell.map((cell) => [[cell]]) },
  fc.constant(null),
  fc
    .integer({ min: 1, max: 3 })
    .chain((n) =>
      fc.array(fc.array(oddCell, { minLength: n, maxLength: n }), { minLength: 1, maxLength: 3 }),
    ),
);

/** Names of everything that a message may blame. */
function inputNames(fn: any): string[] {
  const inputs: any[] = Object.values(fn.calc?.inputs ?? {});
  const columns = inputs.flatMap((input) => Object.values(input.columns ?? {}));
  return [...fn.parameters.map((p: any) => p.name), ...[...inputs, ...columns].map((i) => i.label)];
}

function expectSound(fn: any, result: any[][]) {
  expect(result[0].length).toBeGreaterThan(0);
  expect(result.filter((row) => row.length !== result[0].length)).toEqual([]);
  const names = [...inputNames(fn), ...(fn.calc ? [] : inputNames(MODEL_FUNCTIONS[2]))];
  const unsound = result.flat().filter((cell) => {
    if (cell instanceof Problem) return !names.some((name) => cell.message.includes(name));
    if (typeof cell === "string") return /NaN|Infinity|undefined/.test(cell);
    return typeof cell !== "boolean" && !Number.isFinite(cell);
  });
  expect(unsound).toEqual([]);
}

describe.each(named(FUNCTIONS))("%s", (_, fn) => {
  test("gives its worked example", () => {
    const { row, column, expected } = fn.example;
    const result = fn.call(exampleArgs(fn));
    expect(result.flat().filter((cell) => cell instanceof Problem)).toEqual([]);
    const line = row === undefined ? result[0] : result.find(([first]) => first === row);
    const actual = line?.[column ? result[0].indexOf(column) : row === undefined ? 0 : 1];
    if (typeof expected !== "number") expect(actual).toBe(expected);
    else
      expect(Math.abs((actual as number) - expected)).toBeLessThanOrEqual(
        5e-6 * Math.abs(expected),
      );
  });

  test("has tooltips that fit Excel", () => {
    expect(fn.description).toMatch(/^[A-Z].{20,254}$/);
    expect(fn.description).toMatch(/\.$/);
    for (const { name, description } of fn.parameters) {
      expect(name).toMatch(/^[a-z][a-z0-9_]*$/);
      expect(description).toMatch(/^.{10,254}\.$/);
    }
    const optional = fn.parameters.map((parameter) => parameter.optional);
    expect(optional).toEqual(optional.toSorted());
  });

  test("answers any arguments with finite cells or an error that names an input", () => {
    const changes = fc.array(fc.tuple(fc.nat(fn.parameters.length - 1), oddArgument), {
      maxLength: 3,
    });
    fc.assert(
      fc.property(changes, (changed) => {
        const args = exampleArgs(fn);
        for (const [index, argument] of changed) args[index] = argument;
        const result = fn.call(Array.from(args, (arg) => arg ?? null));
        const [[first]] = result;
        // A stray label is named as typed, as it is no input of the function.
        if (!(first instanceof Problem && /label/.test(first.message))) expectSound(fn, result);
      }),
      { numRuns: 60 },
    );
  });
});

describe.each(named(MODEL_FUNCTIONS))("the definition of %s", (_, fn) => {
  const labelled = fn.slots.filter(({ positional }) => !positional).map(({ input }) => input);

  test("agrees with its step tree, also when one number is changed", () => {
    const { values } = fn.read(exampleArgs(fn));
    const numbers = fn.slots.filter(
      ({ key, input }: any) => typeof values[key] === "number" && !input.whole,
    );
    const variants = numbers.map(({ key }, i) => ({
      ...values,
      [key]: (values[key] as number) * (i % 2 ? 0.5 : 1.01),
    }));
    for (const variant of [values, ...variants.slice(0, 30)]) {
      const plain = attempt(() => fn.calc(variant as never));
      const traced = attempt(() => trace(fn.tree, variant));
      if (plain instanceof Problem) expect(traced).toEqual(plain);
      else expect(traced).toMatchObject(plain);
    }
  });

  test("takes its labels from the vocabulary, and names each output once", () => {
    for (const input of labelled) {
      const { kind, label, unit, description } = input;
      expect(isScalar(input) && LABELS.get(label)).toMatchObject({
        kind,
        label,
        unit,
        description,
      });
    }
    const outputs = outputsOf(fn.layout, fn.tree).map(({ label }) => label);
    expect(new Set(outputs).size).toBe(outputs.length);
  });

  if (labelled.length === 0) return;
  test("answers any labelled values with finite cells or an error that names an input", () => {
    const pair = fc.tuple(fc.constantFrom(...labelled), oddCell);
    fc.assert(
      fc.property(fc.array(pair, { minLength: 1, maxLength: 2 }), (pairs) => {
        const more = pairs.flatMap(([{ label }, cell]) => [[[label]], [[cell]]]);
        expectSound(fn, fn.call([...exampleArgs(fn), ...more]));
      }),
      { numRuns: 150 },
    );
  });
});

test("a label is in the vocabulary once", () => {
  const labels = VOCABULARY.map(({ label }) => normalizeLabel(label));
  expect(labels.filter((label, index) => labels.indexOf(label) !== index)).toEqual([]);
});

test("the function reference is current (npm run docs)", () => {
  for (const [path, markdown] of Object.entries(referencePages())) {
    expect(readFileSync(path, "utf8")).toBe(markdown);
  }
});
