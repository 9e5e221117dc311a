import { isBlank, quoted, type Cell } from "../../files/file";
import {
  decimalMarkOf,
  isAmbiguousNumber,
  parseNumber,
  type DecimalMark,
} from "../../files/numbers";
import { UsageQuestion, type UsageSettings } from "../settings";
import { holdsTokens, type Named } from "./columns";
import { scaleOf } from "./headings";
import type { Layout } from "./layout";

/** Gives undefined for an empty cell, and NaN for one that is not a count. */
export type CountReader = (cell: Cell) => number | undefined;

const NOTHING = /^\s*(null|none|[-–—])\s*$/i;

/** Past this, sums are no longer exact. */
const LARGEST_COUNT = 1e15;

export function decimalQuestion(where: string, cell?: Cell): UsageQuestion {
  const doubt = `${quoted(cell)} could have a thousands separator or a decimal mark`;
  return new UsageQuestion(`${where}: ${doubt}.`, "decimalMark");
}

export function countReader(
  layout: Layout,
  metrics: Named[],
  settings: UsageSettings,
  whereNow: () => string,
): CountReader {
  const columns = layout.columns.filter((column) => holdsTokens(column) || column.role === "value");
  const cells = layout.rows.flatMap((row) => columns.map(({ index }) => row[index] ?? ""));
  const isScaled = [...columns, ...metrics.filter(holdsTokens)].some(
    ({ heading }) => scaleOf(heading) > 1,
  );
  const hasBareWholes = cells.some((cell) => /^\s*[1-9]\d*\s*$/.test(`${cell}`));
  let mark = decimalMarkOf(cells) ?? settings.decimalMark;

  /** Tokens are whole, so 1,234 is grouped, unless every count may have three decimals. */
  function markFor(cell: Cell): DecimalMark {
    const shown = decimalMarkOf([cell]);
    if (shown || !isAmbiguousNumber(cell)) return shown ?? ".";
    const ifGrouped = `${cell}`.includes(",") ? "." : ",";
    const usual = layout.separator === ";" ? "," : ".";
    if (!isScaled && (hasBareWholes || ifGrouped === usual)) return ifGrouped;
    mark = decimalMarkOf(layout.rows.flat());
    if (mark) return mark;
    throw decimalQuestion(whereNow(), cell);
  }

  return (cell) => {
    const plain = typeof cell === "string" ? plainDigits(cell) : undefined;
    if (plain !== undefined) return plain;
    if (isBlank(cell) || NOTHING.test(`${cell}`)) return undefined;
    if (/[%$€£]/.test(`${cell}`)) return NaN;
    const bare = typeof cell === "string" ? cell.replace(/\s*tokens?\s*$/i, "") : cell;
    const count = parseNumber(bare, mark ?? markFor(bare));
    return count !== undefined && count >= 0 && count <= LARGEST_COUNT ? count : NaN;
  };
}

/** Nearly every cell of a large log is digits alone, or digits and ".0". */
function plainDigits(text: string): number | undefined {
  const length = text.endsWith(".0") ? text.length - 2 : text.length;
  if (length === 0 || length > 15) return undefined;
  let value = 0;
  for (let at = 0; at < length; at++) {
    const digit = text.charCodeAt(at) - 48;
    if (digit < 0 || digit > 9) return undefined;
    value = value * 10 + digit;
  }
  return value;
}
