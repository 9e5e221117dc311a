import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { LISTINGS } from "../../src/catalog/quotes";
import { formatListings, type Listings, renew } from "../../tools/renew-catalog/renew";
import { GENAI, genaiJson, SOL, TODAY } from "./fixtures";

const KEY = "list:openai/gpt-6-sol";
const OLD: Listings = {
  [KEY]: {
    asOf: "2026-10-15",
    via: "genaiPrices",
    input: 2,
    cached: 0.2,
    cacheWrite: 2.5,
    output: 10,
  },
};
const feedWith = (prices: object) => genaiJson({ "openai/gpt-6-sol": { ...SOL, ...prices } });
const renewed = (prices: object, day = TODAY, accepted: string[] = []) =>
  renew(OLD, [KEY], [{ via: GENAI.id, lookup: GENAI.read([feedWith(prices)], day) }], accepted);

test("the catalog's file is in the form that the command writes", () => {
  expect(readFileSync("src/catalog/tables/quotes.json", "utf8")).toBe(formatListings(LISTINGS));
});

test.each([
  ["an older feed", { input_mtok: 1.8 }, "2026-10-14", "older"],
  ["a large move", { input_mtok: 1 }, TODAY, "held"],
  ["a dropped price", { cache_read_mtok: undefined }, TODAY, "held"],
])("%s leaves the listing as it was", (_, prices, day, status) => {
  expect(renewed(prices, day)).toEqual({
    listings: OLD,
    outcomes: [expect.objectContaining({ status })],
  });
});

test("a large move can be accepted by name, but an implausible one cannot", () => {
  expect(renewed({ input_mtok: 1 }, TODAY, [KEY]).listings[KEY]).toMatchObject({
    input: 1,
    asOf: TODAY,
  });
  expect(renewed({ input_mtok: 0.000002 }, TODAY, [KEY]).listings).toEqual(OLD);
});

test("the command rewrites the file and prints what changed", () => {
  const folder = mkdtempSync(join(tmpdir(), "cpst-renew-"));
  const [quotes, feed] = ["quotes.json", `list-${TODAY}.json`].map((name) => join(folder, name));
  writeFileSync(quotes, formatListings(OLD));
  writeFileSync(feed, JSON.stringify(feedWith({ output_mtok: 9 })));
  const command = [
    require.resolve("tsx/cli"),
    "tools/renew-catalog/main.ts",
    "--quotes",
    quotes,
    feed,
  ];
  const { stdout } = spawnSync(process.execPath, command, { encoding: "utf8" });
  const written = JSON.parse(readFileSync(quotes, "utf8"));
  rmSync(folder, { recursive: true });

  expect(stdout).toBe(
    `changed  ${KEY}  output 10 -> 9\n1 changed, 0 confirmed, 0 held, 0 older than the catalog\n`,
  );
  expect(written).toEqual({ [KEY]: { ...OLD[KEY], output: 9, asOf: TODAY } });
});
