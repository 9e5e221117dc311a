import { findPreset, findProfile } from "../../src/catalog";
import { valueOf } from "../../src/catalog/types";
import { catalogSource } from "../../src/market/catalog-source";
import { followOn } from "../../src/market/derived";
import { previewOf } from "../../src/market/preview";
import {
  blockOf,
  GENAI,
  genaiJson,
  OPEN_ROUTER,
  openRouterJson,
  preview,
  RENTS,
  rentsJson,
  SOL,
  solPrices,
  sourceOf,
  TODAY,
  valuesOf,
} from "./fixtures";

const sol = (prices: object, day?: string) =>
  sourceOf(GENAI, genaiJson({ "openai/gpt-6-sol": { ...SOL, ...prices } }), day);

test("a change has its old and new value, size, source and date, and equal prices are confirmed", () => {
  const { changes, confirmed } = preview(solPrices(), sol({ input_mtok: 1.8 }));
  expect(changes).toMatchObject([
    {
      row: { label: "Input price", value: 2 },
      value: 1.8,
      move: expect.closeTo(-0.1),
      source: expect.stringContaining("genai-prices"),
      asOf: TODAY,
      basis: "list",
      flags: [],
    },
  ]);
  expect(valuesOf(confirmed)).toEqual({
    "Cached price": 0.2,
    "Cache write price": 2.5,
    "Output price": 10,
  });
});

test.each([
  ["a move of 25%", {}, 2.5, []],
  ["a larger move", {}, 2.6, [/large move/]],
  ["the user's own value", { typed: 1.9 }, 1.8, [/your own value/]],
  ["the user's own formula", { typed: { formula: "=B1" } }, 1.8, [/your own formula/]],
  ["a measurement", { basis: "measured", source: "Our invoices" }, 1.8, [/measurement/]],
  ["a contracted figure", { basis: "contracted" }, 1.8, [/contracted/]],
])("%s gets the flags that leave it unticked", (_, edit, input_mtok, flags) => {
  const [change] = preview(solPrices({ "Input price": edit }), sol({ input_mtok })).changes;
  expect(change.flags).toEqual(flags.map((flag) => expect.stringMatching(flag)));
});

test.each([
  [{ input_mtok: -1 }, /-1 is not a price/],
  [{ input_mtok: 0 }, /0 is not a price/],
  [{ input_mtok: 0.000002 }, /20 times.*per M tokens/],
  [{ input_mtok: 2000 }, /20 times/],
  [{ cache_read_mtok: undefined }, /missing/],
])("%j is never offered", (prices, reason) => {
  const { changes, refused } = preview(solPrices(), sol(prices));
  expect(changes).toEqual([]);
  expect(refused).toMatchObject([
    { sourceName: "genai-prices", reason: expect.stringMatching(reason) },
  ]);
});

test("an older price is never offered, nor does it date the figure back", () => {
  const result = preview(solPrices(), sol({ input_mtok: 1.8 }, "2026-10-14"));
  expect([result.changes, result.confirmed]).toEqual([[], []]);
  expect(result.refused[0].reason).toBe(
    "Its 1.8 is of 2026-10-14, older than the workbook's figure of 2026-10-15.",
  );
});

test("a slip in the user's own value does not hide the market's price", () => {
  const { changes } = preview(solPrices({ "Input price": { typed: 0.000002 } }), sol({}));
  expect(valuesOf(changes)).toEqual({ "Input price": 2 });
});

test("a scheduled price is shown apart, for the figures that it moves", () => {
  const schedule = [
    { prices: SOL },
    { constraint: { start_date: "2036-04-01" }, prices: { ...SOL, output_mtok: 20 } },
  ];
  const result = preview(solPrices(), sourceOf(GENAI, genaiJson({ "openai/gpt-6-sol": schedule })));
  expect(result.changes).toEqual([]);
  expect(result.scheduled).toMatchObject([
    { row: { label: "Output price" }, value: 20, asOf: "2036-04-01" },
  ]);
});

test("what no source covers is listed with its age, the undated and oldest first", () => {
  const edits = {
    PUE: { asOf: "2006" },
    "Colo price": { asOf: "" },
    Memory: { asOf: "2016-03-10" },
  };
  const { uncovered } = preview(
    blockOf("b200", edits),
    sourceOf(RENTS, rentsJson([["lambda", "b200", 7]])),
  );
  expect(uncovered.slice(0, 3).map(({ row, ageDays }) => [row.label, ageDays])).toEqual([
    ["Colo price", undefined],
    ["PUE", 30 * 365 + 7 + 69],
    ["Memory", 20 * 365 + 5],
  ]);
  expect(uncovered.map(({ row }) => row.label)).not.toContain("Market rent");
});

test("a block that the user has retitled takes no price of what it was", () => {
  const block = blockOf("prices-gpt-6-sol", { "Price list": { typed: "Our private deal" } });
  expect(preview(block, sol({ input_mtok: 1.8 })).changes).toEqual([]);
});

test("a figure that was left to the user is offered one, within the usual range", () => {
  const block = blockOf("mi355x", { "Market rent": { value: "enter value", asOf: "2040" } });
  const offered = (rate: number) =>
    valuesOf(preview(block, sourceOf(RENTS, rentsJson([["vultr", "mi355x", rate]]))).changes);
  expect([offered(5), offered(3650)]).toEqual([{ "Market rent": 5 }, {}]);
});

test("a cache price that stood in for the input price follows it", () => {
  const stoodIn = { value: 0.1, basis: "assumed" };
  const block = blockOf("llama-3.3-70b", {
    "Street input price": { value: 0.1 },
    "Street cached price": stoodIn,
  });
  const feed = openRouterJson({ "meta-llama/llama-3.3-70b-instruct": { prompt: "0.00000009" } });
  const { changes } = preview(block, sourceOf(OPEN_ROUTER, feed));
  expect(changes).toMatchObject([
    { value: 0.09, basis: "list" },
    { value: 0.09, basis: "assumed" },
  ]);
});

describe("the bundled catalog", () => {
  test("has nothing new for what was just loaded from it", () => {
    const blocks = findPreset("coding-agent")!.profiles.map((profile) => blockOf(profile));
    expect(previewOf(blocks, [catalogSource], TODAY)).toMatchObject({
      changes: [],
      confirmed: [],
      refused: [],
    });
  });

  test("renews a workbook of an earlier release, but never with its own placeholders", () => {
    const old = blockOf("b200", {
      Bandwidth: { value: 7.7, asOf: "2025" },
      "Cost of capital": { value: 0.1, asOf: "2025" },
    });
    expect(valuesOf(preview(old, catalogSource).changes)).toEqual({ Bandwidth: 8 });
  });

  test("gives way to a newer feed, and not to an older one", () => {
    const old = solPrices({ "Input price": { value: 1.7, asOf: "2025" } });
    const bundled = valueOf(findProfile("prices-gpt-6-sol")!, "Input price");
    const offered = (day: string) =>
      preview(old, catalogSource, sol({ input_mtok: 1.8 }, day)).changes[0].value;
    expect([offered(TODAY), offered("2025-06-01")]).toEqual([1.8, bundled]);
  });
});

describe("an offer's derived rows", () => {
  const terms = {
    "Offer input price": { value: 2 },
    "Offer cached price": { value: 0.2 },
    "Offer cache write price": { value: 2.5 },
    "Offer output price": { value: 10 },
  };
  const followed = (id: string, prices: object, overflow = {}) =>
    followOn(
      preview(blockOf(id, { ...terms, "Overflow price": { value: 2, ...overflow } }), sol(prices))
        .changes,
    );

  test("the overflow price follows the accepted prices, at the block's own mix", () => {
    // Three input tokens at 2 and one output at 8, over 3 + 5 weighted.
    expect(valuesOf(followed("azure-gpt-6-sol-1y", { output_mtok: 8 }).updates)).toEqual({
      "Overflow price": 1.75,
    });
  });

  test("a spend unit buys more tokens when prices fall", () => {
    const cut = { input_mtok: 1.6, cache_read_mtok: 0.16, cache_write_mtok: 2, output_mtok: 8 };
    expect(valuesOf(followed("openai-reserved-gpt-6-sol-1m", cut).updates)).toEqual({
      "Overflow price": 1.6,
      "Unit capacity": 37_500_000,
    });
  });

  test("the user's own overflow price is kept, and they are told", () => {
    const { updates, kept } = followed("azure-gpt-6-sol-1y", { output_mtok: 8 }, { typed: 1.9 });
    expect([updates, valuesOf(kept)]).toEqual([[], { "Overflow price": 1.75 }]);
  });
});
