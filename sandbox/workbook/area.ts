import { addA1RangeBounds, MAX_COLS, MAX_ROWS, type RangeA1, toCol } from "@borgar/fx";

/** A rectangle of cells: zero-based, with both ends included. */
export interface Area {
  readonly top: number;
  readonly left: number;
  readonly bottom: number;
  readonly right: number;
}

export const WHOLE_SHEET: Area = { top: 0, left: 0, bottom: MAX_ROWS, right: MAX_COLS };

export function areaAt(top: number, left: number, rows = 1, columns = 1): Area {
  return { top, left, bottom: top + rows - 1, right: left + columns - 1 };
}

export function areaOf(range: RangeA1): Area {
  const { top, left, bottom, right } = addA1RangeBounds({ ...range });
  return { top, left, bottom, right } as Area;
}

export const heightOf = (area: Area): number => area.bottom - area.top + 1;
export const widthOf = (area: Area): number => area.right - area.left + 1;
export const sizeOf = (area: Area): number => heightOf(area) * widthOf(area);
export const isWholeColumns = (area: Area): boolean => heightOf(area) > MAX_ROWS;
export const isWholeRows = (area: Area): boolean => widthOf(area) > MAX_COLS;

export function contains(outer: Area, inner: Area): boolean {
  const rows = outer.top <= inner.top && inner.bottom <= outer.bottom;
  return rows && outer.left <= inner.left && inner.right <= outer.right;
}

export function overlap(a: Area, b: Area): Area | undefined {
  const top = Math.max(a.top, b.top);
  const left = Math.max(a.left, b.left);
  const bottom = Math.min(a.bottom, b.bottom);
  const right = Math.min(a.right, b.right);
  return top <= bottom && left <= right ? { top, left, bottom, right } : undefined;
}

export function around(a: Area, b: Area): Area {
  return {
    top: Math.min(a.top, b.top),
    left: Math.min(a.left, b.left),
    bottom: Math.max(a.bottom, b.bottom),
    right: Math.max(a.right, b.right),
  };
}

/** What is left of `area` once `hole` is cut out, as up to four rectangles. */
export function without(area: Area, hole: Area): Area[] {
  const cut = overlap(area, hole);
  if (!cut) return [area];
  const pieces = [
    { ...area, bottom: cut.top - 1 },
    { ...area, top: cut.bottom + 1 },
    { ...cut, left: area.left, right: cut.left - 1 },
    { ...cut, left: cut.right + 1, right: area.right },
  ];
  return pieces.filter((piece) => heightOf(piece) > 0 && widthOf(piece) > 0);
}

export function indexes(first: number, last: number): number[] {
  return Array.from({ length: last - first + 1 }, (_, offset) => first + offset);
}

export function mapArea<T>(area: Area, read: (row: number, column: number) => T): T[][] {
  const columns = indexes(area.left, area.right);
  return indexes(area.top, area.bottom).map((row) => columns.map((column) => read(row, column)));
}

/** `A1:B2`, `A:B` or `1:2`; pass "$" for an absolute address. */
export function a1(area: Area, pin: "" | "$" = ""): string {
  const [top, bottom] = [area.top, area.bottom].map((row) => `${pin}${row + 1}`);
  const [left, right] = [area.left, area.right].map((column) => pin + toCol(column));
  if (isWholeRows(area)) return `${top}:${bottom}`;
  if (isWholeColumns(area)) return `${left}:${right}`;
  return sizeOf(area) === 1 ? left + top : `${left}${top}:${right}${bottom}`;
}
