import { openSandbox } from "../../sandbox/headless";
import { listPresets } from "../../src/catalog";
import { applyUpdates, load } from "../../src/excel/actions";
import { readWorkbook } from "../../src/excel/workbook";
import { catalogSource } from "../../src/market/catalog-source";
import { FEEDS } from "../../src/market/feeds";
import { feedSource, parseJson } from "../../src/market/feeds/feed";
import { previewOf } from "../../src/market/preview";
import { itemsFor } from "../../src/sheets/load";
import { loadedBlocks } from "../loaded-blocks";
import { type Figure, medianMs } from "./figure";
import { sampleFeeds } from "./market-feeds";

const TODAY = "2036-03-10";

export async function benchMarket(): Promise<Figure[]> {
  return [await previewing(), await applying()];
}

/** From the three replies as text to the list of changes, for a buyer's and an owner's blocks. */
async function previewing(): Promise<Figure> {
  const texts = sampleFeeds(TODAY);
  const presets = listPresets().filter(({ id }) => ["coding-agent", "fleet-owner"].includes(id));
  const blocks = loadedBlocks(presets.flatMap(({ profiles }) => profiles));
  const [measured, baseline] = await medianMs(
    40,
    () => {
      const sources = FEEDS.map((feed, index) =>
        feedSource(feed, feed.read([parseJson(texts[index])], TODAY)),
      );
      const { changes } = previewOf(blocks, [...sources, catalogSource], TODAY);
      if (changes.length === 0) throw new Error("The sample feeds changed nothing.");
    },
    () => texts.map((text) => JSON.parse(text)),
  );
  const name = "Read and preview three feeds, parsing included";
  return { name, measured, baseline, unit: "ms", baselineName: "JSON.parse alone", atMost: 5 };
}

async function applying(): Promise<Figure> {
  const book = await openSandbox();
  try {
    for (const preset of listPresets())
      await load(itemsFor(preset, preset.id.replace("-", "")), preset.title);
    const { blocks } = await readWorkbook();
    const updates = blocks.flatMap((block) =>
      block.rows.flatMap((row) =>
        typeof row.value === "number"
          ? {
              block,
              row,
              value: row.value + 1,
              source: "Benchmark",
              asOf: TODAY,
              basis: "list" as const,
            }
          : [],
      ),
    );
    const before = book.roundTrips;
    await applyUpdates(updates, blocks);
    const name = `Apply ${updates.length} changes`;
    return {
      name,
      measured: book.roundTrips - before,
      baseline: 1,
      unit: "round trips",
      baselineName: "one",
      atMost: 3,
    };
  } finally {
    book.dispose();
  }
}
