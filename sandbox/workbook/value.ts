import { format } from "numfmt";

export class CellError {
  constructor(
    readonly code: string,
    /** What Excel shows beside the cell, such as the message of an add-in function. */
    readonly message?: string,
  ) {}
}

/** null is a blank cell. */
export type Value = number | string | boolean | CellError | null;

/** A value as Office.js reports it: a blank is "" and an error is its code. */
export type PlainValue = number | string | boolean;

/** Held by a cell that waits for an add-in function, and by every cell that reads it. */
export const BUSY = new CellError("#BUSY!");

export const ERROR_CODES = ["#NULL!", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#N/A"];

export function sameValue(a: Value, b: Value): boolean {
  if (!(a instanceof CellError && b instanceof CellError)) return a === b;
  return a.code === b.code && a.message === b.message;
}

export function plain(value: Value): PlainValue {
  return value instanceof CellError ? value.code : (value ?? "");
}

export function displayText(value: Value, numberFormat: string): string {
  if (value === null || value instanceof CellError) return value?.code ?? "";
  return format(numberFormat, value, { nbsp: false, throws: false });
}
