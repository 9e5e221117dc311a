import type { Protection } from "../workbook/features";
import { hashPassword } from "../workbook/protection";
import { invalid, refuse } from "../workbook/refusal";
import type { Sheet } from "../workbook/sheet";
import type { Workbook } from "../workbook/workbook";
import { members } from "./members";

interface Protectable {
  protection?: Protection;
}

function protect(
  target: Protectable,
  options: Protection["options"] | null,
  password?: string | null,
): void {
  if (target.protection) refuse("InvalidOperation", "It is protected already.");
  target.protection = { options: options ?? {}, passwordHash: hashPassword(password) };
}

function shared(target: Protectable): object {
  return {
    get protected() {
      return !!target.protection;
    },
    unprotect(password?: string | null) {
      const needed = target.protection?.passwordHash;
      if (needed && needed !== hashPassword(password)) invalid("The password is wrong.");
      target.protection = undefined;
    },
  };
}

export function sheetProtection(sheet: Sheet): object {
  return members(shared(sheet), {
    get options() {
      return sheet.protection?.options ?? {};
    },
    protect: (options: Protection["options"] | null, password?: string) =>
      protect(sheet, options, password),
  });
}

export function workbookProtection(book: Workbook): object {
  return members(shared(book), { protect: (password?: string) => protect(book, null, password) });
}
