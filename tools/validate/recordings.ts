import { readFileSync } from "node:fs";
import { join } from "node:path";
import { FEEDS } from "../../src/market/feeds";
import type { Feed, Lookup } from "../../src/market/feeds/feed";
import { readCsv } from "./check";

export interface Recording {
  readonly feed: Feed;
  readonly text: string;
  readonly asOf: string;
  readonly lookup: Lookup;
}

/** Each feed's recorded reply, found by the address that the product would ask. */
export function readRecordings(dir: string): Recording[] {
  const manifest = readCsv(dir, "market/feeds/manifest.csv");
  return FEEDS.map((feed) => {
    const entry = manifest.find((row) => row.live_url === feed.url);
    if (!entry) throw new Error(`There is no recording of ${feed.url}.`);
    const text = readFileSync(join(dir, "market/feeds", entry.file), "utf8");
    return { feed, text, asOf: entry.as_of, lookup: feed.read([JSON.parse(text)], entry.as_of) };
  });
}
