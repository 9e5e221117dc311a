import { sizeOf } from "./area";
import { refuse } from "./refusal";
import type { Place, Sheet } from "./sheet";
import type { Workbook } from "./workbook";

function deny(sheet: Sheet): never {
  return refuse("AccessDenied", `The sheet ${sheet.name} is protected.`);
}

export function checkUnlocked({ sheet, area }: Place): void {
  if (!sheet.protection) return;
  let unlocked = 0;
  sheet.forEachCell(area, (cell) => (unlocked += cell.style.locked ? 0 : 1));
  if (unlocked < sizeOf(area)) deny(sheet);
}

/** `option` is the protection option that would allow the action, such as allowFormatCells. */
export function checkAllowed(sheet: Sheet, option?: string): void {
  if (sheet.protection && !(option && sheet.protection.options[option])) deny(sheet);
}

export function checkStructure(book: Workbook): void {
  if (book.protection) refuse("AccessDenied", "The workbook's structure is protected.");
}

/** The 16-bit hash of ECMA-376, which is what a file keeps of a protection password. */
export function hashPassword(password: string | null | undefined): string | undefined {
  if (!password) return undefined;
  const rotate = (bits: number): number => ((bits >> 14) & 1) | ((bits << 1) & 0x7fff);
  const hash = [...password].reduceRight((bits, letter) => rotate(bits) ^ letter.charCodeAt(0), 0);
  return (rotate(hash) ^ password.length ^ 0xce4b).toString(16).toUpperCase();
}
