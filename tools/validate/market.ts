/** Reads the three recorded feeds, and ties them to prices that are known from elsewhere. */
import { listPresets } from "../../src/catalog";
import type { QuoteField } from "../../src/catalog/types";
import { feedSource, type Lookup } from "../../src/market/feeds/feed";
import { previewOf } from "../../src/market/preview";
import { loadedBlocks } from "../loaded-blocks";
import { type Check, near, readCsv } from "./check";
import { readRecordings, type Recording } from "./recordings";

/** Where the table's October price is not August's. Each of these has a note in the table. */
const MOVED_SINCE_AUGUST = ["GPT-5.6 Sol", "DeepSeek V4 Pro", "DeepSeek V4 Flash"];

export function validateMarket(dir: string): Check[] {
  const recordings = readRecordings(dir);
  const [list, rents, street] = recordings.map(({ lookup }) => lookup);
  const table = readCsv(dir, "market/token_prices.csv");

  const listed = table
    .filter(
      (row) => row.found_in_recordings.includes("genai") && !MOVED_SINCE_AUGUST.includes(row.model),
    )
    .flatMap((row) => [
      [price(list, `list:${row.genai_prices_id}`, "input"), row.input_usd_per_m],
      [price(list, `list:${row.genai_prices_id}`, "cached") ?? "", row.cached_input_usd_per_m],
      [price(list, `list:${row.genai_prices_id}`, "output"), row.output_usd_per_m],
    ]);
  const recorded = table
    .filter((row) => row.openrouter_recorded_input_usd_per_m)
    .flatMap((row) => [
      [
        price(street, `street:${row.openrouter_id}`, "input"),
        row.openrouter_recorded_input_usd_per_m,
      ],
      [
        price(street, `street:${row.openrouter_id}`, "output"),
        row.openrouter_recorded_output_usd_per_m,
      ],
    ]);
  const gemini = list("list:google/gemini-3.7-flash");
  const [coming] = (gemini && "prices" in gemini && gemini.scheduled) || [];

  return [
    agreeing("genai-prices (per million) against the price table", listed),
    agreeing("OpenRouter (per token) against the price table", recorded),
    near(
      "Sonnet 4.6 input, per million",
      price(list, "list:anthropic/claude-sonnet-4-6", "input"),
      3,
    ),
    near(
      "Sonnet 4.6 input, per token",
      price(street, "street:anthropic/claude-sonnet-4.6", "input"),
      3,
    ),
    near(
      "GPT-5.6 Terra input, after its cut",
      price(list, "list:openai/gpt-5.6-terra", "input"),
      2,
    ),
    near(
      "Gemini 3.7 Flash input today",
      price(list, "list:google/gemini-3.7-flash", "input"),
      0.75,
    ),
    near(`Gemini 3.7 Flash input from ${coming?.asOf}`, coming?.prices.input, 1.5),
    near(
      "GLM-5.2 input, not its dearer batch row",
      price(street, "street:z-ai/glm-5.2", "input"),
      0.966,
    ),
    near("Nebius H100", price(rents, "rent:h100/nebius/on-demand", "rate"), 3.85),
    near("Together H100", price(rents, "rent:h100/together/on-demand", "rate"), 3.99),
    withheld("AWS H100, recorded at 12.29 against a true 6.88", rents, "rent:h100/aws/on-demand"),
    withheld(
      "Google H100, recorded at 9.80 against a true 11.06",
      rents,
      "rent:h100/gcp/on-demand",
    ),
    near("Changes that August's feeds offer to today's presets", changesToPresets(recordings), 0),
  ];
}

function price(lookup: Lookup, key: string, field: QuoteField): number | undefined {
  const listing = lookup(key);
  return listing && "prices" in listing ? listing.prices[field] : undefined;
}

function agreeing(name: string, pairs: readonly unknown[][]): Check {
  const count = pairs.filter(([actual, expected]) => Number(actual) === Number(expected)).length;
  return near(`${name}: prices that agree`, count, pairs.length);
}

function withheld(name: string, lookup: Lookup, key: string): Check {
  const listing = lookup(key);
  const passed = listing !== undefined && "withheld" in listing;
  return {
    name,
    expected: "withheld",
    actual: passed ? "withheld" : JSON.stringify(listing),
    passed,
  };
}

/** The recordings are the catalog's own source or older than it, so they must move nothing. */
function changesToPresets(recordings: readonly Recording[]): number {
  const sources = recordings.map(({ feed, lookup }) => feedSource(feed, lookup));
  const blocks = loadedBlocks(listPresets().flatMap(({ profiles }) => profiles));
  return previewOf(blocks, sources, recordings[0].asOf).changes.length;
}
