/** Reads each input into a source, with progress and a way to stop. */

import { FileError, headingKey, quoted } from "../../files/file";
import { SeenRequests } from "../merge/requests";
import { UsageQuestion, type Note, type Role, type UsageSettings } from "../settings";
import { TABLE } from "./formats";
import { checkLayout, findLayout } from "./layout";
import { checkMetrics, findMetrics } from "./metrics";
import { SourceReader, type Prepared, type Source } from "./source";
import { headOf, tablesOf, type Head, type Table, type UsageInput } from "./tables";
import { timeReader } from "./times";

/** How a table is read: what the user confirms or corrects. */
export interface Mapping {
  /** The roles come from the headings, not from a known format. */
  isGuessed: boolean;
  /** Columns, then the metrics of a long layout. */
  columns: { heading: string; role: Role; sample: string }[];
}

export interface Watcher {
  signal?: AbortSignal;
  /** From 0 to 1. */
  onProgress?(share: number): void;
  /** Called before any question about that table is thrown. */
  onMapping?(mapping: Mapping): void;
}

export async function readSources(
  inputs: UsageInput[],
  settings: UsageSettings,
  watcher: Watcher,
): Promise<{ sources: Source[]; notes: Note[] }> {
  // Every file is opened first, so that a fault in the last one does not wait for the others.
  const notes: Note[] = [];
  const tables: Prepared[] = [];
  for (const input of inputs) tables.push(...(await prepareInput(input, settings, watcher, notes)));

  checkChosenColumns(tables, settings);

  const seen = tables.length > 1 && settings.overlap !== "add" ? new SeenRequests() : undefined;
  const sources: Source[] = [];
  for (const prepared of tables) {
    const reader = new SourceReader(prepared, settings, seen);
    for await (const { rows, progress } of prepared.table.batches()) {
      watcher.signal?.throwIfAborted();
      for (const row of rows) reader.take(row);
      watcher.onProgress?.((sources.length + progress) / tables.length);
    }
    sources.push(reader.finish());
  }
  return { sources, notes };
}

function checkChosenColumns(tables: Prepared[], { columns = {} }: UsageSettings): void {
  const named = tables.flatMap(({ layout, metrics }) => [
    ...layout.columns,
    ...(metrics?.list ?? []),
  ]);
  const keys = new Set(named.map(({ heading }) => headingKey(heading)));
  const unknown = Object.keys(columns).find((heading) => !keys.has(headingKey(heading)));
  if (unknown === undefined) return;
  throw new UsageQuestion(`No file has a column called ${quoted(unknown)}.`, "columns");
}

/** A workbook's sheets of notes or charts are left out, as long as some sheet holds usage. */
async function prepareInput(
  input: UsageInput,
  settings: UsageSettings,
  watcher: Watcher,
  notes: Note[],
): Promise<Prepared[]> {
  const usable: Omit<Prepared, "times">[] = [];
  const refused: { error: FileError; rows: number }[] = [];
  for (const table of await tablesOf(input)) {
    const head = await headOf(table);
    try {
      usable.push(await mapTable(table, head, settings, watcher));
    } catch (error) {
      if (!(error instanceof FileError)) throw error;
      refused.push({ error, rows: head.rows.length });
    }
  }
  if (usable.length === 0) {
    const [longest] = refused.sort((a, b) => b.rows - a.rows);
    throw longest?.error ?? new FileError(`${input.name} has no sheets.`);
  }
  for (const { error } of refused.filter(({ rows }) => rows > 0)) {
    notes.push({ text: `A sheet is left out. ${error.message}` });
  }

  const prepared: Prepared[] = [];
  for (const one of usable) {
    prepared.push({ ...one, times: await timeReader(one.table, one.layout, settings) });
  }
  return prepared;
}

async function mapTable(
  table: Table,
  head: Head,
  settings: UsageSettings,
  watcher: Watcher,
): Promise<Omit<Prepared, "times">> {
  const layout = findLayout(table, head, settings);
  const metrics = await findMetrics(table, layout, settings);
  const columns = layout.columns
    .filter(({ pattern }) => !pattern)
    .map(({ heading, role, samples }) => ({
      heading,
      role,
      sample: `${samples[0] ?? ""}`.slice(0, 60),
    }));
  const named = metrics?.list.map((metric) => ({ ...metric, sample: "a metric" })) ?? [];
  watcher.onMapping?.({
    isGuessed: layout.format === TABLE,
    columns: [...columns, ...named],
  });

  checkLayout(layout, settings);
  if (metrics) checkMetrics(metrics, layout.where, settings);
  return { table, layout, metrics };
}
