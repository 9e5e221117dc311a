import { parseA1Ref, stringifyA1Ref } from "@borgar/fx";

/** Rows and columns count from 0, so A1 is row 0, column 0. */
export interface Position {
  readonly row: number;
  readonly column: number;
}

export interface Rectangle extends Position {
  readonly rows: number;
  readonly columns: number;
}

export interface Place extends Position {
  readonly sheet: string;
}

export interface Area extends Rectangle, Place {}

export function area(sheet: string, row: number, column: number, rows = 1, columns = 1): Area {
  return { sheet, row, column, rows, columns };
}

/** Reads "B4:C9" or "=Sheet!$B$4". Anything but one bounded rectangle gives undefined. */
export function parseArea(text: string, defaultSheet = ""): Area | undefined {
  const parsed = parseA1Ref(text.replace(/^=/, ""), { allowNamed: false });
  if (!parsed || !("range" in parsed)) return undefined;
  const { top, left, bottom, right } = parsed.range;
  const [row, column] = [top ?? 0, left ?? 0];
  const sheet = parsed.context?.at(-1) ?? defaultSheet;
  return area(sheet, row, column, (bottom ?? row) - row + 1, (right ?? column) - column + 1);
}

function stringify(target: Position & Partial<Area>, context: string[], fixed: boolean): string {
  const { row, column, rows = 1, columns = 1 } = target;
  const corners = { top: row, left: column, bottom: row + rows - 1, right: column + columns - 1 };
  const locks = { $top: fixed, $left: fixed, $bottom: fixed, $right: fixed };
  return stringifyA1Ref({ context, range: { ...corners, ...locks } });
}

/** "B4:C9", for a formula on the same sheet; "$B$4:$C$9" when fixed. */
export function a1(target: Position | Rectangle, fixed = false): string {
  return stringify(target, [], fixed);
}

/** "'My sheet'!$B$4:$C$9", for a formula on any sheet. */
export function reference(target: Place | Area): string {
  return stringify(target, [target.sheet], true);
}

/** "'My sheet'!B4:C9", for a message. */
export function address(target: Place | Area): string {
  return stringify(target, [target.sheet], false);
}

/** The address of the top left cell. */
export function cellAddress({ sheet, row, column }: Place): string {
  return address({ sheet, row, column });
}

/** Excel matches the names of sheets and ranges whatever their letter case. */
export function sameName(one: string, other: string): boolean {
  return one.toLowerCase() === other.toLowerCase();
}
