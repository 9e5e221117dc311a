import type { Scalar } from "../../calc/inputs";
import { attempt, Problem, refuse } from "../../calc/problem";
import { type Basis, ENTER_VALUE } from "../../catalog/types";
import {
  type Cell,
  cleanText,
  FileError,
  type InputFile,
  isBlank,
  quoted,
  refusePast,
  type Row,
} from "../../files/file";
import { readSheets } from "../../files/sheets";
import { INPUTS } from "../subjects";
import { readAsOf, readBasis, readText, readValue, type Spelling, spellingOf } from "./cells";
import { type Field, headerOf, HEADERS } from "./columns";

export const SHEET_LIMIT_MB = 5;
export const MAX_LINES = 10_000;
const HEADER_WITHIN_ROWS = 30;
const MAX_SOURCE_CHARS = 500;
const OTHER_CURRENCY = /(?!\$)\p{Sc}|EUR|GBP/iu;

export interface PriceLine {
  /** Such as "line 7", or "Quotes, row 7" in a workbook. */
  readonly where: string;
  /** Empty for any block, and for any profile. */
  readonly block: string;
  readonly profile: string;
  readonly label: string;
  readonly value: Scalar;
  readonly source: string;
  readonly asOf?: string;
  readonly basis: Basis;
  /** As its value or unit spells it, unless that is dollars. */
  readonly currency?: string;
}

export interface PriceSheet {
  readonly name: string;
  readonly lines: readonly PriceLine[];
  /** One sentence for each line that could not be read. The other lines still count. */
  readonly problems: readonly string[];
}

interface RawLine {
  readonly where: string;
  cell(field: Field): Cell;
  readonly overflows: boolean;
}

export async function readPriceSheet(file: InputFile): Promise<PriceSheet> {
  refusePast(SHEET_LIMIT_MB, "a price sheet", file);
  const tables = (await readSheets(file)).flatMap(({ name, rows }) => {
    const raw = linesUnderHeader(rows, name === file.name ? "line" : `${name}, row`, file.name);
    return raw ? [raw] : [];
  });
  if (tables.length === 0) {
    throw new FileError(
      `${file.name} has no header row with the columns Label and Value. Export a price sheet to see the layout.`,
    );
  }

  const lines: PriceLine[] = [];
  const problems: string[] = [];
  for (const table of tables) {
    const column = (field: Field): Cell[] => table.map((raw) => raw.cell(field));
    const spelling = spellingOf(column("value"), column("asOf"));
    for (const raw of table) {
      const line = attempt(() => readLine(raw, spelling, file.name));
      if (line instanceof Problem) problems.push(`${raw.where}: ${line.message}`);
      else if (line) lines.push(line);
    }
  }
  if (lines.length + problems.length === 0) throw new FileError(`${file.name} holds no figures.`);
  return { name: file.name, lines, problems };
}

function linesUnderHeader(
  rows: readonly Row[],
  noun: string,
  fileName: string,
): RawLine[] | undefined {
  const at = rows.slice(0, HEADER_WITHIN_ROWS).findIndex(headerOf);
  const header = at < 0 ? undefined : headerOf(rows[at]);
  if (!header) return undefined;
  if (header.repeated.length > 0) {
    throw new FileError(
      `${fileName} has two columns headed ${HEADERS[header.repeated[0]]}. Rename one.`,
    );
  }
  const lines = rows
    .map((row, index) => ({ row, where: `${noun} ${index + 1}` }))
    .filter(({ row }, index) => index > at && !row.every(isBlank));
  if (lines.length > MAX_LINES)
    throw new FileError(
      `${fileName} has more than ${MAX_LINES} lines, the limit for a price sheet.`,
    );
  return lines.map(({ row, where }) => ({
    where,
    cell: (field) => header.cellOf(row, field),
    overflows: !row.slice(rows[at].length).every(isBlank),
  }));
}

function readLine(
  { where, cell, overflows }: RawLine,
  spelling: Spelling,
  fileName: string,
): PriceLine | undefined {
  const label = cleanText(cell("label"));
  const value = cleanText(cell("value")).toLowerCase();
  const input = INPUTS.get(label);
  const isNote = value === "" && !input;
  const isHeader = value === HEADERS.value.toLowerCase();
  if (isNote || isHeader || value === ENTER_VALUE || input?.kind === "text") return undefined;

  if (label === "") refuse("It has a value but no label.");
  if (!input) refuse(`${quoted(label)} is not a known label. ${INPUTS.suggest(label)}`);
  if (value === "") refuse(`${input.label} has no value.`);
  if (overflows)
    refuse("It has more cells than the header. Put quotes around any value that holds a comma.");
  return {
    where,
    block: readText(cell("block")),
    profile: readText(cell("profile")),
    label: input.label,
    value: readValue(input, cell("value"), cell("unit"), spelling),
    source: readText(cell("source")).slice(0, MAX_SOURCE_CHARS) || fileName,
    asOf: readAsOf(cell("asOf"), spelling),
    basis: readBasis(cell("basis")),
    currency: OTHER_CURRENCY.exec(`${cell("value")} ${cell("unit")}`)?.[0],
  };
}
