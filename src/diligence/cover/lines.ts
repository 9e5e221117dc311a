/** The cover is a list of lines, so that each section can be made before its position is known. */

import type { NewCell, RowOptions } from "../xlsx/new-sheet";
import type { Look } from "../xlsx/styles";

export interface Line extends RowOptions {
  readonly cells: readonly (NewCell | undefined)[];
}

export const COLUMN_WIDTHS = [36, 18, 20, 46, 12, 16, 26];

const LINE_POINTS = 13;
const TALLEST_ROW_POINTS = 409;

export const BLANK: Line = { cells: [] };

export function text(value: string, look: Look = "wrapped"): NewCell {
  return { value: value === "" ? null : value, look };
}

export function sectionTitle(title: string): Line {
  return { cells: [text(title, "section")], heightPoints: 20 };
}

/** `figures` lists the columns that align right. */
export function headings(labels: readonly string[], figures: readonly number[] = []): Line {
  const look = (column: number): Look => (figures.includes(column) ? "figureHeading" : "heading");
  return { cells: COLUMN_WIDTHS.map((_, column) => text(labels[column] ?? "", look(column))) };
}

/** Some cells, then text that runs to the right edge. Excel does not fit merged cells by itself. */
export function withProse(cells: Line["cells"], prose: string, look: Look = "wrapped"): Line {
  const width = COLUMN_WIDTHS.slice(cells.length).reduce((sum, each) => sum + each);
  const lines = cells.map((cell, column) => linesOf(cell?.value, COLUMN_WIDTHS[column]));
  const points = LINE_POINTS * Math.max(linesOf(prose, width), ...lines) + 2;
  const heightPoints = Math.min(TALLEST_ROW_POINTS, points);
  return { cells: [...cells, text(prose, look)], mergeRest: true, heightPoints };
}

export function note(prose: string): Line {
  return withProse([], prose, "note");
}

function linesOf(value: unknown, width: number): number {
  return typeof value === "string" ? Math.max(1, Math.ceil(value.length / width)) : 1;
}
