/** Settles what a table's input and output columns already include. */

import { headingKey, quoted, wordsOf, type Row } from "../../files/file";
import { UsageQuestion, type Note, type Role, type UsageSettings } from "../settings";
import { withRole, type Column, type Named } from "./columns";
import type { CountReader } from "./counts";
import { guessTokens } from "./headings";
import { chosenRole, type Layout } from "./layout";

export interface Classes {
  cacheInside: boolean;
  /** Only the names say so, and a row may yet prove them wrong. */
  cacheAssumed: boolean;
  addReasoning: boolean;
  notes: Note[];
}

export function settleClasses(
  layout: Layout,
  metrics: Named[],
  readCount: CountReader,
  settings: UsageSettings,
): Classes {
  const { columns, rows, format, where } = layout;
  const named = [...columns, ...metrics];
  const sum = (row: Row, some: Column[]): number =>
    some.reduce((total, { index }) => total + (readCount(row[index] ?? "") ?? 0), 0);
  const of = (row: Row, ...roles: Role[]): number => sum(row, withRole(columns, ...roles));

  /** Whether a Total column shows that these classes come on top of input and output. */
  const total = columns.find(
    ({ heading, role }) => role === "ignore" && guessTokens(heading)?.role === "total",
  );
  const onTop = (roles: Role[], others: Role[]): boolean | undefined => {
    const telling = rows.filter((row) => of(row, ...roles) > 0);
    if (!total || telling.length === 0) return undefined;
    const always = (extra: Role[]): boolean =>
      telling.every((row) => {
        const rest = sum(row, [total]) - of(row, "input", "uncached", "output", ...extra);
        return rest === 0 || rest === of(row, ...others);
      });
    if (always([])) return false;
    return always(roles) ? true : undefined;
  };

  const notes: Note[] = [];
  const cacheRoles: Role[] = ["cached", "cache-write"];

  function isCacheInside(): boolean {
    const [input] = withRole(named, "input");
    const [cache] = withRole(named, ...cacheRoles);
    if (!input) return false;
    if (format.cache) return format.cache === "inside";
    if (!cache) return true;
    if (settings.cache) return settings.cache === "inside";
    if (rows.some((row) => of(row, ...cacheRoles) > of(row, "input"))) return false;
    const shown = onTop(cacheRoles, ["reasoning"]);
    if (shown !== undefined) return !shown;

    const inside = cacheInsideByName(input.heading, withRole(named, ...cacheRoles));
    if (inside === undefined) {
      const pair = `${quoted(input.heading)} includes ${quoted(cache.heading)}`;
      throw new UsageQuestion(`${where}: the file does not show whether ${pair}.`, "cache");
    }
    const text = `${where}: going by the names, ${quoted(cache.heading)} is taken to be ${inside ? "part" : "on top"} of the input.`;
    notes.push({ text, setting: "cache" });
    return inside;
  }

  function isReasoningExtra(): boolean {
    const [reasoning] = withRole(named, "reasoning");
    if (!reasoning) return false;
    if (chosenRole(reasoning.heading, settings)) return true;
    const shown = onTop(["reasoning"], cacheRoles);
    if (shown !== undefined) return shown;

    // Gemini's "thoughts" are outside its output count; other providers count reasoning inside.
    const extra = wordsOf(reasoning.heading).includes("thoughts");
    const text = `${where}: ${quoted(reasoning.heading)} is taken to be ${extra ? "on top" : "part"} of the output.`;
    notes.push({ text, setting: "columns" });
    return extra;
  }

  const cacheInside = isCacheInside();
  const cacheAssumed = notes.length > 0;
  return { cacheInside, cacheAssumed, addReasoning: isReasoningExtra(), notes };
}

/** OpenAI and Google say "prompt" or "cached" and count it inside; Anthropic and AWS do neither. */
function cacheInsideByName(input: string, cache: Named[]): boolean | undefined {
  const keys = cache.map(({ heading }) => headingKey(heading));
  if (headingKey(input).includes("prompt")) return true;
  if (keys.some((key) => key.includes("cached"))) return true;
  return keys.some((key) => /cache(read|creation|write)input/.test(key)) ? false : undefined;
}
