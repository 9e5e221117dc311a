/** JSON as rows: an API page, a list of pages or of records, or one of those on each line. */

import { FileError, refusePast, type Cell, type InputFile, type Row } from "../../files/file";
import { readText } from "../../files/text";

export const JSON_LIMIT_MB = 50;
const MOST_KEYS = 500;
const DEEPEST = 8;

/** Keys under which a page holds its buckets or records, and a bucket its results. */
const LIST_KEYS = ["data", "results", "pages", "records", "rows", "items", "logs", "series"];

/** Prompts and replies, which logs may hold. They are never needed. */
const CONTENT_KEYS = new Set(["messages", "response", "proxy_server_request"]);

type JsonObject = Record<string, unknown>;

export async function jsonRows(file: InputFile): Promise<{ rows: Row[]; hasMorePages: boolean }> {
  refusePast(JSON_LIMIT_MB, "JSON", file);
  const root = parse(await readText(file), file.name);

  const columnOf = new Map<string, number>();
  const records: Row[] = [];
  const put = (row: Row, key: string, cell: Cell): void => {
    if (!columnOf.has(key)) columnOf.set(key, columnOf.size);
    if (columnOf.size > MOST_KEYS) {
      throw new FileError(`${file.name} has more than ${MOST_KEYS} keys. Is it a usage export?`);
    }
    row[columnOf.get(key) ?? 0] = cell;
  };

  for (const record of recordsOf(root, {}, 0)) {
    const row: Row = [];
    for (const [key, cell] of fieldsOf(record, "", 0)) put(row, key, cell);
    records.push(Array.from(row, (cell) => cell ?? ""));
  }
  const lastPage = Array.isArray(root) ? root.at(-1) : root;
  return {
    rows: [[...columnOf.keys()], ...records],
    hasMorePages: isObject(lastPage) && lastPage.has_more === true,
  };
}

function parse(text: string, name: string): unknown {
  try {
    return JSON.parse(text);
  } catch (wholeError) {
    // Values that follow one another: JSON Lines, or pages appended to one file.
    const pieces = text.trim().split(/(?<=\})\s*\n(?=\{)|(?<=\n\})(?=\{)/);
    try {
      return pieces.map((piece): unknown => JSON.parse(piece));
    } catch {
      const reason = (wholeError as Error).message.replace(/\s+/g, " ");
      throw new FileError(`${name} is not valid JSON (${reason}). Download it again.`);
    }
  }
}

/** Each result takes its bucket's fields, and an empty bucket is a record of its own. */
function* recordsOf(value: unknown, inherited: JsonObject, depth: number): Generator<JsonObject> {
  if (depth > DEEPEST) return;
  if (Array.isArray(value)) {
    for (const item of value) yield* recordsOf(item, inherited, depth + 1);
    return;
  }
  if (!isObject(value)) return;

  const listKey = LIST_KEYS.find((key) => Array.isArray(value[key]));
  if (listKey === undefined) {
    yield { ...inherited, ...value };
    return;
  }
  const { [listKey]: list, ...own } = value;
  const isBucket = "start_time" in own || "starting_at" in own;
  if (isBucket && (list as unknown[]).length === 0) yield own;
  else yield* recordsOf(list, isBucket ? own : {}, depth + 1);
}

function* fieldsOf(record: JsonObject, prefix: string, depth: number): Generator<[string, Cell]> {
  for (const [key, value] of Object.entries(record)) {
    if (CONTENT_KEYS.has(key) || Array.isArray(value)) continue;
    if (!isObject(value)) {
      yield [prefix + key, typeof value === "number" ? value : String(value ?? "")];
    } else if (key === "metadata") {
      // LiteLLM gives this as an object or as text; its format reads the text.
      yield [prefix + key, JSON.stringify(Object.fromEntries(leavesOf(value, depth)))];
    } else if (depth < DEEPEST) {
      yield* fieldsOf(value, `${prefix}${key}.`, depth + 1);
    }
  }
}

function leavesOf(record: JsonObject, depth: number): [string, Cell][] {
  if (depth >= DEEPEST) return [];
  return [...fieldsOf(record, "", depth + 1)].filter(([key]) => key.endsWith("tokens"));
}

function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
