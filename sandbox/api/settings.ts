import { refuse } from "../workbook/refusal";
import type { Workbook } from "../workbook/workbook";
import { KeyedCollection, members, property } from "./members";

/** Reports put Excel's limit between 1 and 2 MB; the sandbox takes the lower. */
const MAX_SETTINGS_LENGTH = 2 ** 20;

function store({ settings }: Workbook, key: string, value: unknown): void {
  const json = JSON.stringify(value);
  const others = [...settings].reduce(
    (sum, [other, text]) => sum + (other === key ? 0 : text.length),
    0,
  );
  if (others + json.length > MAX_SETTINGS_LENGTH)
    refuse("GeneralException", "The add-in's settings exceed 1 MB.");
  settings.set(key, json);
}

export class Settings extends KeyedCollection<object> {
  readonly #book: Workbook;

  constructor(book: Workbook) {
    super();
    this.#book = book;
  }

  get items(): object[] {
    return [...this.#book.settings.keys()].map((key) => this.getItem(key));
  }

  getItemOrNullObject(key: string): object | null {
    const { settings } = this.#book;
    if (!settings.has(key)) return null;
    const value = property(
      "value",
      () => JSON.parse(settings.get(key) ?? "null"),
      (given) => store(this.#book, key, given),
    );
    return members(value, { _Id: key, key, delete: () => void settings.delete(key) });
  }

  add(key: string, value: unknown): object {
    store(this.#book, key, value);
    return this.getItem(key);
  }
}
