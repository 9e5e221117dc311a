import type { Command } from "commander";
import { closest } from "fastest-levenshtein";
import type { Scalar } from "../calc/inputs";
import { search } from "../catalog";
import type { Entry, Shape } from "../catalog/types";

export function addProfile(program: Command): void {
  program
    .command("profile")
    .description("list the catalog, or print one block as JSON rows")
    .argument("[id]", "such as h100; rows are [label, value, unit, source, as_of, basis]")
    .action((id?: string) => console.log(id === undefined ? listCatalog() : printEntry(id)));
}

export function listCatalog(): string {
  const entries = search("");
  const width = Math.max(...entries.map(({ id }) => id.length));
  return entries
    .map(({ id, kind, title }) => `${id.padEnd(width)}  ${kind.padEnd(8)}  ${title}`)
    .join("\n");
}

export function printEntry(id: string): string {
  const entries = search("");
  const typed = id.trim().toLowerCase();
  const entry = entries.find((each) => each.id === typed);
  if (!entry) {
    const nearest =
      search(typed)[0]?.id ??
      closest(
        typed.slice(0, 80),
        entries.map((each) => each.id),
      );
    throw new Error(
      `The catalog has no "${id}". Did you mean "${nearest}"? Run "cpst profile" for the list.`,
    );
  }
  const lines = rowsOf(entry).map((row) => `  ${JSON.stringify(row)}`);
  return `[\n${lines.join(",\n")}\n]`;
}

/** A preset prints as one block. Where two of its profiles share a label, they agree on it. */
function rowsOf(entry: Entry): Scalar[][] {
  if (entry.kind === "shape") return shapeRows(entry);
  const profiles = entry.kind === "preset" ? entry.profiles : [entry];
  const rows = new Map(profiles.flatMap((profile) => profile.rows).map((row) => [row.label, row]));
  return [...rows.values()].map((row) => [
    row.label,
    row.value,
    row.unit,
    row.source,
    row.asOf,
    row.basis,
  ]);
}

function shapeRows({ weekday, weekend, source, asOf, basis }: Shape): Scalar[][] {
  return Object.entries({ Weekday: weekday, Weekend: weekend }).flatMap(([day, hours]) =>
    hours.map((value, hour) => {
      const label = `${day} ${String(hour).padStart(2, "0")}:00`;
      return [label, value, "percent of peak", source, asOf, basis];
    }),
  );
}
