/** The parts of the page around the grid that show the workbook's state. */
import type { Host } from "../host";
import { a1, areaAt } from "../workbook/area";
import { CellError, plain } from "../workbook/value";
import { choicesAt } from "./choices";

export function element<T extends HTMLElement = HTMLElement>(selector: string): T {
  return document.querySelector<T>(selector)!;
}

function offer(select: HTMLSelectElement, options: string[]): void {
  const current = [...select.options].map(({ value }) => value);
  if (current.join("\n") !== options.join("\n"))
    select.replaceChildren(...options.map((option) => new Option(option)));
}

/** `complaint` is why the user's last action was refused, if it was. */
export function drawBars(host: Host, complaint: string): void {
  const sheet = host.book.activeSheet;
  const { top, left } = sheet.selection;
  const value = sheet.valueAt(top, left);
  const error =
    value instanceof CellError
      ? `${a1(areaAt(top, left))} ${value.code} ${value.message ?? ""}`
      : "";
  element("#message").textContent = complaint || error.trim();

  const choices = choicesAt(host, sheet, top, left);
  const list = element<HTMLSelectElement>("#choices");
  list.hidden = !choices;
  offer(list, choices ?? []);
  list.value = String(plain(value));

  const ranges = host.book.names.filter(({ name, visible }) => visible && host.book.locate(name));
  offer(element("#names"), ["Go to a name", ...ranges.map(({ name }) => name).sort()]);
}
