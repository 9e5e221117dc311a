/** List prices of tokens: numbers, per million tokens. */

import * as z from "zod/mini";
import { listPriceKey, type Prices } from "../../catalog/quote-keys";
import type { Withheld } from "../quote";
import { changedFormat, type Feed, type FeedListing, parseAs, UNREADABLE } from "./feed";

const PROVIDERS = z.array(
  z.object({ id: z.string(), models: z.array(z.object({ id: z.string(), prices: z.unknown() })) }),
);

/** Tiers are for long contexts; the catalog's prices are the base ones. */
const PRICE = z.optional(z.union([z.number(), z.object({ base: z.number() })]));
const PRICES = z.object({
  input_mtok: PRICE,
  cache_read_mtok: PRICE,
  cache_write_mtok: PRICE,
  output_mtok: PRICE,
});
const SCHEDULE = z.array(
  z.object({
    constraint: z.optional(z.looseObject({ start_date: z.optional(z.iso.date()) })),
    prices: PRICES,
  }),
);

export const genaiPrices: Feed = {
  id: "genaiPrices",
  name: "genai-prices",
  covers: "List prices of tokens",
  url: "https://raw.githubusercontent.com/pydantic/genai-prices/main/prices/new_data/v2/data.json",
  homepage: "https://github.com/pydantic/genai-prices",
  read([page], day) {
    const entries = new Map<string, unknown>();
    for (const provider of parseAs(PROVIDERS, page)) {
      for (const { id, prices } of provider.models)
        entries.set(listPriceKey(`${provider.id}/${id}`), prices);
    }
    if (![...entries.values()].some((entry) => "prices" in listingOf(entry, day))) {
      throw changedFormat("no model has an input price");
    }
    return (key) => (entries.has(key) ? listingOf(entries.get(key), day) : undefined);
  },
};

function listingOf(entry: unknown, day: string): FeedListing | Withheld {
  const schedule =
    SCHEDULE.safeParse(Array.isArray(entry) ? entry : [{ prices: entry }]).data ?? [];
  const allDay = schedule
    .filter(({ constraint = {} }) => Object.keys(constraint).every((key) => key === "start_date"))
    .map(({ constraint, prices }) => ({
      asOf: constraint?.start_date ?? "",
      prices: perMillion(prices),
    }));

  const current = allDay.findLast(({ asOf }) => asOf <= day);
  if (current?.prices.input === undefined) return UNREADABLE;
  return {
    asOf: day,
    prices: current.prices,
    scheduled: allDay.filter(({ asOf }) => asOf > day),
    caution:
      allDay.length < schedule.length ? "Other prices apply at some times of day." : undefined,
  };
}

function perMillion(prices: z.infer<typeof PRICES>): Prices {
  const base = (price: z.infer<typeof PRICE>): number | undefined =>
    typeof price === "object" ? price.base : price;
  return {
    input: base(prices.input_mtok),
    cached: base(prices.cache_read_mtok),
    cacheWrite: base(prices.cache_write_mtok),
    output: base(prices.output_mtok),
  };
}
