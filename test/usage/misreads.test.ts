/** Files that would give a plausible but wrong total if they were taken at face value. */

import { scaleOf } from "../../src/usage/read/headings";
import { lines, notes, question, read, totals } from "./support";

describe("units", () => {
  test.each([
    ["Input (M tokens)", 1e6],
    ["Input (1M tokens)", 1e6],
    ["Input (1M)", 1e6],
    ["Input tokens (in millions)", 1e6],
    ["input_k_tokens", 1e3],
    ["Input tokens (x1,000)", 1e3],
    ["Input ('000)", 1e3],
    ["Input (B)", 1e9],
    ["Input B", 1],
    ["Input tokens 1M context", 1],
    ["cache_write_5m_tokens", 1],
  ])("%s", (heading, scale) => expect(scaleOf(heading)).toBe(scale));

  test("a heading or a metric scales its counts", async () => {
    const wide = lines("date,Input (M tokens),Output (K tokens)", "2026-01-05,1.5,3");
    expect(await totals(wide)).toEqual([1_500_000, 0, 0, 3000]);
    const long = lines(
      "date,metric,value",
      "2026-01-05,Input tokens (millions),1.5",
      "2026-01-05,Output tokens,3",
    );
    expect(await totals(long)).toEqual([1_500_000, 0, 0, 3]);
  });

  test("a column of units gets a warning", async () => {
    const csv = lines(
      "date,meter,quantity,unit",
      "2026-01-05,input,12,1K",
      "2026-01-05,output,3,1K",
    );
    expect(notes(await read(csv))).toContain('read as single tokens, despite "1K"');
  });

  test("a rate is not a count", async () => {
    const csv = lines(
      "time,input_tokens_per_minute,output_tokens_per_minute",
      "2026-01-05 01:00,9,1",
    );
    expect(await question(csv)).toContain("no column is known to hold input or output tokens");
  });

  test.each([
    ["Time (UTC+2)", "2026-01-05T10:00:00.000Z"],
    ["Time GMT-05:30", "2026-01-05T17:30:00.000Z"],
    ["Time (UTC)", "2026-01-05T12:00:00.000Z"],
  ])("%s states its zone", async (heading, instant) => {
    const usage = await read(lines(`${heading},input,output`, "2026-01-05 12:00,9,1"));
    expect(new Date(usage.firstMs).toISOString()).toBe(instant);
  });
});

describe("a provider's cache column under another name", () => {
  test("is added where the cache is outside input", async () => {
    const csv = lines(
      "usage_date_utc,usage_input_tokens_no_cache,usage_input_tokens_cache_write,usage_input_tokens_cache_read,usage_output_tokens",
      "2026-01-05,1,20,300,4",
    );
    expect(await totals(csv)).toEqual([321, 300, 20, 4]);
  });

  test("counts once beside LiteLLM's metadata", async () => {
    const record = { request_id: "a", startTime: "2026-01-05T00:00:01Z", spend: 1 };
    const counts = { prompt_tokens: 100, completion_tokens: 5, cache_read_input_tokens: 40 };
    for (const metadata of [{}, { usage: { cached_tokens: 40 } }]) {
      expect(await totals({ data: [{ ...record, ...counts, metadata }] })).toEqual([100, 40, 0, 5]);
    }
  });
});

describe("rows that repeat others", () => {
  const rows = (heading: string, ...labels: string[]) =>
    lines(`${heading},date,input,output`, ...labels.map((label) => `${label},2026-01-05,10,1`));

  test.each([
    ["model", "Total (1 model)"],
    ["remark", "Total"],
  ])("a dated total under %s is skipped", async (heading, label) => {
    expect(await totals(rows(heading, "a", label))).toEqual([10, 0, 0, 1]);
  });

  test('"All models" gets a warning beside other models, and none alone', async () => {
    expect(notes(await read(rows("model", "a", "All models")))).toContain("counts twice");
    expect(notes(await read(rows("model", "All models")))).not.toContain("counts twice");
  });
});

describe("CloudWatch", () => {
  const withThird = (metric: string, status = "Complete") =>
    lines(
      `StatusCode,Complete,Complete,${status}`,
      `Full label,ModelId:a InputTokenCount Sum 60,ModelId:a OutputTokenCount Sum 60,${metric} 60`,
      "2026/01/05 00:00:00,100,10,30",
    );

  test.each([
    "ContextWindow:1M ModelId:a InputTokenCount Sum",
    "ModelId:a InputTokenCount Average",
  ])("%s is already in the model's sum", async (metric) =>
    expect(await totals(withThird(metric))).toEqual([100, 0, 0, 10]),
  );

  test("a model with only an average is not left out unseen", async () => {
    const csv = withThird("ModelId:b InputTokenCount Average");
    await expect(read(csv)).rejects.toThrow('"InputTokenCount Average" is not a total');
  });

  test("partial data gets a warning", async () => {
    const usage = await read(withThird("ModelId:b InputTokenCount Sum", "PartialData"));
    expect(notes(usage)).toContain('marks a metric as "PartialData"');
  });
});
