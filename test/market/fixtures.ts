/** Small feeds and workbooks, written for these tests in the formats that the real ones have. */
import { findProfile } from "../../src/catalog";
import type { Profile } from "../../src/catalog/types";
import { FEEDS } from "../../src/market/feeds";
import { feedSource } from "../../src/market/feeds/feed";
import { previewOf } from "../../src/market/preview";
import type { Source } from "../../src/market/quote";
import { isFormula } from "../../src/sheets/plan";
import { loadedBlocks } from "../../tools/loaded-blocks";

/** Later than any catalog, so that renewing the catalog does not make the fixtures old. */
export const TODAY = "2036-03-10";

export const [GENAI, RENTS, OPEN_ROUTER] = FEEDS;

export const genaiJson = (models: Record<string, unknown>) =>
  Object.entries(models).map(([path, prices]) => {
    const [id, model] = path.split("/");
    return { id, name: id, models: [{ id: model, match: { equals: model }, prices }] };
  });

export const openRouterJson = (models: Record<string, unknown>, next: string | null = null) => ({
  data: Object.entries(models).map(([id, pricing]) => ({ id, name: id, pricing })),
  links: { next },
});

type Rent = [provider: string, gpu: string, usd: unknown, kind?: string];
export const rentsJson = (rents: Rent[], stale: string[] = [], date = TODAY) => ({
  date,
  offers: rents.map(([provider, gpu, usd_hr, kind = "on-demand"]) => ({
    provider,
    gpu,
    usd_hr,
    kind,
  })),
  providers: Object.fromEntries(rents.map(([id]) => [id, { stale: stale.includes(id) }])),
});

export const sourceOf = (feed: (typeof FEEDS)[number], json: unknown, day = TODAY) =>
  feedSource(feed, feed.read([json], day));

/** Per label: a value loaded in place of the catalog's, with any other field; `typed` is the user's. */
export type Edits = Record<string, Record<string, any>>;

export function blockOf(from: string | Profile, edits: Edits = {}) {
  const profile = typeof from === "string" ? findProfile(from)! : from;
  const rows = profile.rows.map((row) => ({ ...row, ...edits[row.label] }));
  const [block] = loadedBlocks([{ ...profile, rows }]);
  const withTyped = block.rows.map((row) => {
    const typed = edits[row.label]?.typed;
    if (typed === undefined) return row;
    return { ...row, content: typed, value: isFormula(typed) ? row.value : typed, own: true };
  });
  return { ...block, rows: withTyped };
}

const dated = (value: number) => ({ value, asOf: "2026-10-15", basis: "list" });

export const solPrices = (edits: Edits = {}) =>
  blockOf("prices-gpt-6-sol", {
    "Input price": { ...dated(2), ...edits["Input price"] },
    "Cached price": { ...dated(0.2), ...edits["Cached price"] },
    "Cache write price": dated(2.5),
    "Output price": { ...dated(10), ...edits["Output price"] },
  });

export const SOL = { input_mtok: 2, cache_read_mtok: 0.2, cache_write_mtok: 2.5, output_mtok: 10 };

export const preview = (block: ReturnType<typeof blockOf>, ...sources: Source[]) =>
  previewOf([block], sources, TODAY);

export const valuesOf = (updates: readonly { row: { label: string }; value: unknown }[]) =>
  Object.fromEntries(updates.map(({ row, value }) => [row.label, value]));

export const csvFile = (text: string, name = "prices.csv") => ({ name, blob: new Blob([text]) });
