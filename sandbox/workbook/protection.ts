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
