import Papa from "papaparse";
import type { Scalar } from "../../calc/inputs";
import { headingOf, type LoadedBlock, type LoadedRow } from "../../sheets/blocks";
import { isFigure, titleOf } from "../subjects";
import { type Field, HEADERS } from "./columns";

/** Tells Excel that the file is UTF-8. */
const BYTE_ORDER_MARK = "\uFEFF";

/** The workbook's assumptions as a price sheet in CSV. Text that looks like a formula stays text. */
export function priceSheetCsv(blocks: readonly LoadedBlock[], today: string): string {
  const fields = Object.keys(HEADERS) as Field[];
  const data = blocks.flatMap((block) =>
    block.rows.filter(isFigure).map((row) => {
      const line = lineOf(block, row, today);
      return fields.map((field) => line[field]);
    }),
  );
  const csv = Papa.unparse(
    { fields: Object.values(HEADERS), data },
    { escapeFormulae: /^[=+\-@\t\r]/ },
  );
  return `${BYTE_ORDER_MARK}${csv}\r\n`;
}

function lineOf(block: LoadedBlock, row: LoadedRow, today: string): Record<Field, Scalar> {
  // Beside the user's own value, the source still describes the loaded one, unless they said otherwise.
  const unsourced = row.own && row.basis !== "contracted";
  const { source, asOf, basis } = unsourced
    ? { source: "Entered in a workbook", asOf: today, basis: "assumed" }
    : row;
  const { label, value, unit } = row;
  return {
    block: headingOf(block.name),
    profile: titleOf(block),
    label,
    value,
    unit,
    source,
    asOf,
    basis,
  };
}
