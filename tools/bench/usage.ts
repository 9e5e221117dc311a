import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import Papa from "papaparse";
import { openFiles } from "../../src/cli/usage";
import { DAY_MS } from "../../src/files/dates";
import { MEGABYTE } from "../../src/files/file";
import { importUsage } from "../../src/usage/import";
import { seededRandom } from "../../src/usage/sample";
import { medianMs, type Figure } from "./figure";

const ROWS = 1_000_000;
const MODELS = ["gpt-6-sol", "gpt-6-luna", "claude-sonnet-4-6", "glm-5.2"];

/** Ninety days of requests, in the manner of the Azure traces with a model added. */
function requestLog(): string {
  const random = seededRandom(5);
  const below = (limit: number): number => Math.floor(random() * limit);
  const rows = Array.from({ length: ROWS }, (_, row) => {
    const time = new Date(Date.UTC(2026, 0, 1) + ((row + random()) / ROWS) * 90 * DAY_MS);
    const text = time.toISOString().replace("T", " ").replace("Z", "0000");
    return `${text},${MODELS[below(MODELS.length)]},${below(8000)},${below(600)}`;
  });
  return `timestamp,model,input_tokens,output_tokens\n${rows.join("\n")}`;
}

/** The peak resident memory of the whole `cpst usage` process. */
function peakMb(path: string): number {
  const report = `process.on("exit", () => console.log(process.resourceUsage().maxRSS))`;
  const args = ["--import", `data:text/javascript,${report}`, "lib/cpst.js", "usage", path];
  const kibibytes = execFileSync(process.execPath, args, { encoding: "utf8" })
    .trim()
    .split("\n")
    .at(-1);
  return (Number(kibibytes) * 1024) / MEGABYTE;
}

export async function benchUsage(): Promise<Figure[]> {
  const folder = mkdtempSync(join(tmpdir(), "cpst-bench-"));
  try {
    const path = join(folder, "requests.csv");
    writeFileSync(path, requestLog());
    const [importMs, parseMs, streamMs] = await medianMs(
      3,
      async () => {
        const { requests } = await importUsage(await openFiles([path]));
        if (requests !== ROWS) throw new Error(`${requests} of ${ROWS} rows were imported.`);
      },
      () => Papa.parse(readFileSync(path, "utf8")),
      () => Papa.parse(readFileSync(path, "utf8"), { step: () => undefined }),
    );
    const name = "Import a million requests";
    const time = { name, measured: importMs, unit: "ms", atMost: 3 };
    return [
      { ...time, baseline: parseMs, baselineName: "Papa Parse alone" },
      { ...time, baseline: streamMs, baselineName: "Papa Parse alone, keeping no row" },
      {
        name: `${name}: peak memory`,
        measured: peakMb(path),
        baseline: 300,
        unit: "MB",
        baselineName: "the budget",
        atMost: 1,
      },
    ];
  } finally {
    rmSync(folder, { recursive: true });
  }
}
