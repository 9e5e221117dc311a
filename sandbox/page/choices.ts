import type { Host } from "../host";
import { areaAt, contains } from "../workbook/area";
import type { Sheet } from "../workbook/sheet";
import { plain } from "../workbook/value";

/** The entries of a cell's drop-down list, if it has one. */
export function choicesAt(
  host: Host,
  sheet: Sheet,
  row: number,
  column: number,
): string[] | undefined {
  const source = sheet.validations.find(({ area }) => contains(area, areaAt(row, column)))?.rule
    .list?.source;
  if (!source?.startsWith("=")) return source?.split(",").map((choice) => choice.trim());
  return host.calculator
    .evaluate(source, { sheet, row, column })
    .flat()
    .map((value) => String(plain(value)));
}
