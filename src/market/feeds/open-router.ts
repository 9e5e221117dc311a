/** Street prices of open models: strings, per token. */

import * as z from "zod/mini";
import { type Prices, streetPriceKey } from "../../catalog/quote-keys";
import { rounded } from "../../catalog/rows";
import type { Withheld } from "../quote";
import { changedFormat, type Feed, type FeedListing, parseAs, UNREADABLE } from "./feed";

const MINUTES_PER_DAY = 1440;

const PAGE = z.object({ data: z.array(z.object({ id: z.string(), pricing: z.unknown() })) });
const LINKS = z.object({ links: z.object({ next: z.string() }) });

const PER_TOKEN = z.optional(z.string().check(z.regex(/^-?\d+(\.\d+)?(e-?\d+)?$/i)));
const RATES = z.object({ prompt: PER_TOKEN, completion: PER_TOKEN, input_cache_read: PER_TOKEN });

/** Times are UTC, written as 1630 for 16:30. An override without them is for long contexts. */
const OVERRIDE = z.extend(RATES, {
  utc_start: z.optional(z.number()),
  utc_end: z.optional(z.number()),
});
const PRICING = z.extend(RATES, { overrides: z.optional(z.array(OVERRIDE)) });
type Override = z.infer<typeof OVERRIDE>;

export const openRouter: Feed = {
  id: "openRouter",
  name: "OpenRouter",
  covers: "Street prices of open models",
  url: "https://openrouter.ai/api/v1/models",
  homepage: "https://openrouter.ai",
  nextPage: (page) => LINKS.safeParse(page).data?.links.next,
  read(pages, day) {
    const models = pages.flatMap((page) => parseAs(PAGE, page).data);
    if (!models.some(({ pricing }) => "prices" in listingOf(pricing, day))) {
      throw changedFormat("no model has a prompt price");
    }
    // Ids match exactly, which leaves out the free, batch and alias rows of the same model.
    const entries = new Map(models.map(({ id, pricing }) => [streetPriceKey(id), pricing]));
    return (key) => (entries.has(key) ? listingOf(entries.get(key), day) : undefined);
  },
};

function listingOf(entry: unknown, day: string): FeedListing | Withheld {
  const pricing = PRICING.safeParse(entry).data;
  if (pricing?.prompt === undefined) return UNREADABLE;
  const windows = (pricing.overrides ?? []).filter((override) => override.utc_start !== undefined);
  if (windows.length === 0) return { asOf: day, prices: perMillion(pricing) };

  // The top-level price is then whichever applied when we asked, so it would flip between refreshes.
  const minutesAt = (price: Override["prompt"]): number =>
    windows
      .filter(({ prompt }) => prompt === price)
      .reduce((sum, each) => sum + minutesIn(each), 0);
  const [usual] = windows.toSorted((a, b) => minutesAt(b.prompt) - minutesAt(a.prompt));
  const caution = "The price changes with the time of day; this one holds for the most hours.";
  return { asOf: day, prices: perMillion(usual), caution };
}

function minutesIn({ utc_start = 0, utc_end = 0 }: Override): number {
  const minutes = (clock: number): number => Math.floor(clock / 100) * 60 + (clock % 100);
  return (minutes(utc_end) - minutes(utc_start) + MINUTES_PER_DAY) % MINUTES_PER_DAY;
}

function perMillion(rates: z.infer<typeof RATES>): Prices {
  const scaled = (perToken: string | undefined): number | undefined =>
    perToken === undefined ? undefined : rounded(Number(perToken) * 1e6, 10);
  return {
    input: scaled(rates.prompt),
    cached: scaled(rates.input_cache_read),
    output: scaled(rates.completion),
  };
}
