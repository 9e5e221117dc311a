import fc from "fast-check";
import { importUsage } from "../../src/usage/import";
import {
  ANTHROPIC_HEADER,
  hourly,
  inputs,
  isoAt,
  lines,
  marks,
  notes,
  openAiPage,
  question,
  read,
} from "./support";

const input = async (...args: Parameters<typeof read>) => (await read(...args)).totals.input;
const result = (tokens: number, model: string | null = null) => ({
  input_tokens: tokens,
  output_tokens: 1,
  model,
});
const log = (...rows: string[]) =>
  lines("time,input,output", ...rows.map((row) => `2026-01-05 00:${row}`));

describe("an overlap counts once", () => {
  test("however a series is cut into overlapping files", async () => {
    const series = fc.array(
      fc.integer({ min: 1, max: 999 }).map((n) => n * 10),
      { minLength: 4, maxLength: 20 },
    );
    await fc.assert(
      fc.asyncProperty(series, fc.nat(), fc.nat(), fc.boolean(), async (counts, a, b, swap) => {
        const [from, to] = [a, b]
          .map((cut) => 2 + (cut % (counts.length - 2)))
          .sort((x, y) => x - y);
        const files = [
          hourly(counts.slice(0, to)),
          hourly(counts.slice(from), from),
          hourly(counts.slice(from), from),
        ];
        expect(inputs(await read(swap ? files.reverse() : files))).toEqual(counts);
      }),
      { numRuns: 40 },
    );
  });

  test("however a log is cut, with identical requests kept", async () => {
    const requests = fc.array(
      fc.tuple(fc.integer({ min: 10, max: 14 }), fc.integer({ min: 1, max: 2 })),
      { minLength: 1 },
    );
    await fc.assert(
      fc.asyncProperty(requests, async (some) => {
        const all = [[10, 1], [12, 1], [14, 1], ...some];
        const file = (kept: number[][]) =>
          log(...kept.map(([minute, tokens]) => `${minute}:07,${tokens},1`));
        const files = [file(all.filter(([m]) => m <= 13)), file(all.filter(([m]) => m >= 12))];
        expect(await input(files)).toBe(all.reduce((sum, [, tokens]) => sum + tokens, 0));
      }),
      { numRuns: 40 },
    );
  });

  test("and the later export completes a bucket that the earlier one cut short", async () => {
    const early = openAiPage([
      [0, [result(100)]],
      [1, [result(40)]],
    ]);
    const late = openAiPage([
      [1, [result(90)]],
      [2, [result(70)]],
    ]);
    expect(inputs(await read([early, late]))).toEqual([100, 90, 70]);
    expect(inputs(await read([late, early]))).toEqual([100, 90, 70]);
  });

  test("between an export by model and one of the total, which keeps the models", async () => {
    const total = openAiPage([[0, [{ input_tokens: 100, output_tokens: 2 }]]]);
    const byModel = openAiPage([[0, [result(70, "sol"), result(30, "luna")]]]);
    expect(await input([total, byModel])).toBe(100);
    expect(await input([total, byModel], { models: ["luna"] })).toBe(30);
  });

  test("between a month of days and one of its days by the hour, which keeps the hours", async () => {
    const days = lines(
      ANTHROPIC_HEADER,
      "2026-01-05,m,k,w,240,0,0,0,24",
      "2026-01-06,m,k,w,100,0,0,0,2",
    );
    const hours = lines(
      ANTHROPIC_HEADER,
      "2026-01-06 03:00,m,k,w,70,0,0,0,1",
      "2026-01-06 04:00,m,k,w,30,0,0,0,1",
    );
    const usage = await read([days, hours]);
    expect(usage.totals.input).toBe(340);
    expect(inputs(usage).slice(26, 30)).toEqual([0, 70, 30, 0]);
    expect(marks(usage).slice(23, 28)).toEqual(["estimated", "idle", "idle", "idle", "measured"]);
  });

  test("between a log and its own hourly sums", async () => {
    expect(await input([log("10:07,60,6", "20:09,40,4"), hourly([100, 50])])).toBe(150);
  });

  test("between a log with IDs and the same log saved without its seconds", async () => {
    const csv =
      "request_id,time,input,output\nr1,2026-01-05 00:10:07,5,1\nr2,2026-01-05 00:10:09,5,1";
    expect(await input([csv, csv.replace(/:0[79],/g, ",")])).toBe(10);
  });

  test("unless the user says that it is different traffic", async () => {
    expect(await input([hourly([10, 20]), hourly([10, 20])], { overlap: "add" })).toBe(60);
    expect(await input([log("10:07,5,1"), log("10:07,5,1")], { overlap: "add" })).toBe(10);
  });
});

describe("the same hours add up", () => {
  test("for different models, even with equal counts", async () => {
    expect(await input([hourly([10, 20], 0, "sol"), hourly([10, 20], 0, "luna")])).toBe(60);
  });

  test("for different providers, even with equal counts", async () => {
    const anthropic = lines(ANTHROPIC_HEADER, "2026-01-05,,,,100,0,0,0,1");
    expect(await input([openAiPage([[0, [result(100)]]], 24), anthropic])).toBe(200);
  });

  test("for a gateway and a provider, with a warning", async () => {
    const gateway = "created_at,tokens_prompt,tokens_completion\n2026-01-05 00:10:07,100,1";
    const usage = await read([openAiPage([[0, [result(100)]]]), gateway]);
    expect(usage.totals.input).toBe(200);
    expect(notes(usage)).toContain("If OpenRouter routes to that account");
  });

  test("for two logs of different requests", async () => {
    expect(await input([log("10:07,5,1"), log("10:08,5,1")])).toBe(10);
  });

  test("for unnamed files that never agree, with a note", async () => {
    const usage = await read([hourly([10, 20, 30]), hourly([50, 60, 70])]);
    expect(inputs(usage)).toEqual([60, 80, 100]);
    expect(notes(usage)).toContain("so they are added up");
  });

  test("for identical rows of one file", async () => {
    expect(await input(lines(hourly([10]), `${isoAt(0)},10,1`))).toBe(20);
    expect(await input(log("10:07,5,1", "10:07,5,1"))).toBe(10);
  });
});

test("files that disagree about one model are asked about", async () => {
  const files = [hourly([10, 20, 30], 0, "sol"), hourly([50, 10, 70], 0, "sol")];
  expect(await question(files)).toBe(
    'overlap: For "sol" at 2026-01-05 00:00, a.csv has 11 tokens and b.csv has 55 tokens. They may be the same traffic, or two accounts.',
  );
  expect(await input(files, { overlap: "add" })).toBe(190);
  expect(await input(files, { overlap: "once" })).toBe(140);
});

describe("filters", () => {
  const csv = lines(
    "time,model,team,input,output",
    `${isoAt(0)},GPT-6.1,Search,1,1`,
    `${isoAt(1)},gpt-6.1,Chat,10,1`,
    `${isoAt(2)},gpt-601,Chat,100,1`,
  );

  test("match names in any case, and patterns", async () => {
    expect(await input(csv, { models: ["gpt-6.1"] })).toBe(11);
    expect(await input(csv, { models: ["gpt*"], projects: ["chat"] })).toBe(110);
  });

  test("leave the other traffic's hours idle, and every name on offer", async () => {
    const usage = await read(csv, { projects: ["Search"] });
    expect(marks(usage)).toEqual(["measured", "idle", "idle"]);
    expect(usage.projects).toEqual([
      { name: "Chat", tokens: 112 },
      { name: "Search", tokens: 2 },
    ]);
  });

  test("a name that matches nothing is an error, not a zero", async () => {
    expect(await question(csv, { models: ["gpt-7"] })).toMatch(
      /^models: .*"gpt-7".*"gpt-601", "GPT-6.1"/,
    );
  });
});

test("an import reports its progress and can be stopped", async () => {
  const files = [{ name: "a.csv", blob: new Blob([log(...Array(30_000).fill("10:07,5,1"))]) }];
  const shares: number[] = [];
  await importUsage(files, {}, { onProgress: (share) => shares.push(share) });
  expect(shares.length).toBeGreaterThan(2);
  expect(shares).toEqual([...shares.slice(0, -1).sort(), 1]);

  const stop = new AbortController();
  const stopped = importUsage(files, {}, { signal: stop.signal, onProgress: () => stop.abort() });
  await expect(stopped).rejects.toMatchObject({ name: "AbortError" });
});
