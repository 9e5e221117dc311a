import { type Cell, headingKey, type Row } from "../../files/file";

/** In the order of an exported sheet. */
export const HEADERS = {
  block: "Block",
  profile: "Profile",
  label: "Label",
  value: "Value",
  unit: "Unit",
  source: "Source",
  asOf: "As of",
  basis: "Basis",
} as const;
export type Field = keyof typeof HEADERS;

/** Headings that a sheet made by hand is likely to have, used where ours is absent. */
const ALSO_CALLED: Partial<Record<Field, readonly string[]>> = {
  label: ["Assumption", "Input"],
  value: ["Price"],
  unit: ["Units"],
  asOf: ["As of date", "Date"],
};

export interface Header {
  /** Fields that head more than one column. */
  readonly repeated: readonly Field[];
  cellOf(row: Row, field: Field): Cell;
}

/** The row as a header, if it has the two columns that every price sheet needs. */
export function headerOf(row: Row): Header | undefined {
  const keys = row.map(headingKey);
  const columns = new Map<Field, number>();
  const repeated: Field[] = [];
  for (const field of Object.keys(HEADERS) as Field[]) {
    const names = [HEADERS[field], ...(ALSO_CALLED[field] ?? [])].map(headingKey);
    const key = names.find((name) => keys.includes(name));
    if (key === undefined) continue;
    columns.set(field, keys.indexOf(key));
    if (keys.lastIndexOf(key) !== keys.indexOf(key)) repeated.push(field);
  }
  if (!columns.has("label") || !columns.has("value")) return undefined;
  return { repeated, cellOf: (cells, field) => cells[columns.get(field) ?? -1] ?? "" };
}
