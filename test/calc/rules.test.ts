import { Problem } from "../../src/calc/problem";
import { callFunction } from "../../src/model/call";
import { EXAMPLE_FLEET as FLEET, EXAMPLE_SHAPE as SHAPE } from "../../src/model/fleet/example";
import { asColumn, refusal, spill, value } from "../support/functions";

const BLANKS = [0, null, ""];
const roic = (...more: any[]) => value("SPOT_ROIC", FLEET, SHAPE, ...more);
const without = (label: string) => FLEET.filter(([each]) => each !== label);

describe("positional arguments", () => {
  test("an omitted argument takes its default, which may be another argument", () => {
    expect(value("TOKEN_COST", 1e6, 0, 3, 15, 4e5)).toBeCloseTo(3, 12);
    expect(value("DECODE_TPS", 70, 2, 3.5, null, null, 2)).toBeCloseTo(50, 12);
  });

  test.each(BLANKS)("a blank that arrives as %p is 0, never the default", (blank) => {
    expect(value("IDLE_COST", 100, [[blank]])).toBe(100);
    expect(refusal("PER_TASK", 1, 0.5, 1, 0.5, [[blank]])).toMatch(
      /fallback_cost is 0; it must be above 0/,
    );
    expect(refusal("DECODE_TPS", 70, 2, 3, 1, 0, 1, [[blank]])).toMatch(/tflops is 0/);
    expect(refusal("TOKEN_COST", 10, 0, 3, 15, 5, [[blank]])).toMatch(/cached_price is 0/);
    for (const label of [
      "System capex",
      "Peak utilization",
      "Input sale price",
      "Electricity price",
    ]) {
      expect(refusal("SPOT_ROIC", [...without(label), [label, blank]], SHAPE)).toContain(
        `${label} is 0`,
      );
    }
  });

  test("a price that no token pays may be blank", () => {
    expect(value("TOKEN_COST", 2e6, 0, 3, 0, 0, 0, 0, 0)).toBe(6);
  });

  test.each([
    ["12.5", 'the text "12.5"'],
    ["enter value", 'the text "enter value"'],
    [true, "TRUE"],
    [-1, "-1"],
    [1e300, "1e+300"],
  ])("%p is refused by name, value and rule", (cell, shown) => {
    expect(refusal("BREAKEVEN", 1, 1, cell)).toContain(
      `#VALUE! on_demand_price is ${shown}; it must be`,
    );
  });

  test("a missing argument, a contradiction and an overflow each name their input", () => {
    expect(refusal("BREAKEVEN", 1, null, 1)).toMatch(/capacity_tokens is missing/);
    expect(refusal("TOKEN_COST", 100, 1, 3, 15, 80, 1, 30)).toMatch(/at most input_tokens \(100\)/);
    expect(refusal("COST_PER_MTOK", 1e20, 1e-300)).toMatch(/tokens is 1e-300/);
    expect(refusal("PER_TASK", 1, 0.5, 2.5)).toMatch(
      /max_attempts is 2.5; it must be a whole number/,
    );
  });
});

describe("blocks and pairs", () => {
  test("labels match whatever their case, outer spaces, order or spelling", () => {
    const typed = FLEET.map(([label, cell]) => [
      ` ${String(label).replace("utilization", "utilisation").toUpperCase()}\u00a0`,
      cell,
    ]);
    expect(value("SPOT_ROIC", typed.toReversed(), SHAPE)).toBe(roic());
    expect(roic("cannibalisation", 0.1, "Licence share", 0.2)).toBe(
      roic("Cannibalization", 0.1, "License share", 0.2),
    );
  });

  test("unlabeled rows, headings, header rows, further columns and unused labels are skipped", () => {
    const extras = [
      ["Label", "Value"],
      ["Costs:", "x"],
      ...BLANKS.map((blank) => [blank, 7]),
      ["Concurrency", "enter value"],
    ];
    const wide = [...extras, ...FLEET].map((row) => [...row, "a note"]);
    expect(value("SPOT_ROIC", wide, SHAPE)).toBe(roic());
  });

  test("the later block or pair wins, even over a bad value", () => {
    const low = [["Spare fill rate", 0.1]];
    expect(roic(low, "Spare fill rate", 0.4)).toBe(roic());
    expect(roic("Spare fill rate", "enter value", low)).toBe(roic("Spare fill rate", 0.1));
    expect(roic(low)).toBeLessThan(roic());
  });

  test.each<[any[], RegExp]>([
    [[without("PUE"), SHAPE], /PUE is missing/],
    [[[...FLEET, ["chips", 8]], SHAPE], /fleet has the label "Chips" twice/],
    [
      [[...FLEET, ["Spare fil rate", 1]], SHAPE],
      /unknown label "Spare fil rate". Did you mean "Spare fill rate"\?/,
    ],
    [[FLEET, SHAPE, "Concurrency", 8], /SPOT_ROIC does not use Concurrency/],
    [[FLEET, SHAPE, "Chips"], /Chips has no value after it/],
    [[FLEET, SHAPE, 0.4], /Argument 3 \(more\) is 0.4/],
    [[SHAPE, FLEET], /fleet has 30 as a label/],
    [
      [FLEET, SHAPE, "Stays powered", "maybe"],
      /Stays powered is the text "maybe"; it must be TRUE or FALSE/,
    ],
  ])("refusal %#", (args, message) => expect(refusal("SPOT_ROIC", ...args)).toMatch(message));
});

describe("broadcasting", () => {
  test("a row against a column gives a grid of the single results", () => {
    expect(spill("IDLE_COST", [[100, 200]], asColumn([0, 0.5, 1]))).toEqual([
      [100, 200],
      [50, 100],
      [0, 0],
    ]);
    const grid = spill(
      "SPOT_ROIC",
      FLEET,
      SHAPE,
      "Spot price share",
      [[0.3, 0.5]],
      "Spare fill rate",
      [[0.1], [0.4]],
    );
    expect([grid[1][1], grid[0][0]]).toEqual([
      roic(),
      roic("Spot price share", 0.3, "Spare fill rate", 0.1),
    ]);
  });

  test("ranges along one axis pair up, and a default follows its swept leader", () => {
    expect(spill("EFFECTIVE_RATE", [[1, 3]], [[0.5, 0.25]])).toEqual([[2, 12]]);
    expect(spill("TOKEN_COST", 1e6, 0, [[2, 4]], 1, 5e5)).toEqual([[2, 4]]);
  });

  test("a bad or contradictory member fails its own cell only", () => {
    const cells = callFunction("TOKEN_COST", [[1e6, "x", 10, 2e6]], 0, 1, 1, 100)[0];
    expect(cells).toEqual([1, expect.any(Problem), expect.any(Problem), 2]);
  });

  test("unequal ranges, a 2-D range, a report and an oversized grid are refused", () => {
    expect(refusal("IDLE_COST", [[1, 2]], [[0, 0, 0]])).toMatch(
      /utilization has 3 values and reserved_cost has 2/,
    );
    expect(refusal("IDLE_COST", SHAPE, 0)).toMatch(/reserved_cost is a range of 4 × 2/);
    expect(refusal("SPOT_REPORT", FLEET, SHAPE, "Chips", [[1, 2]])).toMatch(
      /Chips .* does not broadcast/,
    );
    const many = Array(501).fill(1);
    expect(refusal("IDLE_COST", [many], asColumn(many))).toMatch(
      /251001 cells; this call allows at most 250000/,
    );
  });
});

describe("series", () => {
  const cost = (demand: any) => ["HYBRID_COST", demand, 1, 1e6, 1, 5] as const;

  test("a row and a column are read whole, blanks as 0", () => {
    expect(value(...cost([[3e6, null, "", 1e6]]))).toBe(14);
    expect(value(...cost(asColumn([3e6, 0, 0, 1e6])))).toBe(14);
  });

  test.each(BLANKS)(
    "more than 72 closing %p cells are refused, naming the last used row",
    (blank) => {
      const padded = (zeros: number) => asColumn([5, 6, 7, ...Array(zeros).fill(blank)]);
      expect(value(...cost(padded(72)))).toBe(75);
      expect(refusal(...cost(padded(73)))).toMatch(/demand ends in 73 zeros.*last used row is 3/);
    },
  );

  test("text, a negative and a second column are refused by position", () => {
    expect(refusal(...cost(asColumn(["tokens", 1])))).toMatch(
      /demand, row 1, is the text "tokens".*header/,
    );
    expect(refusal(...cost([[1, -2]]))).toMatch(/demand, column 2, is -2/);
    expect(refusal(...cost(SHAPE))).toMatch(/demand is a range of 4 × 2/);
  });
});
