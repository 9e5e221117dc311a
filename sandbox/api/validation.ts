import { contains, heightOf, overlap, widthOf } from "../workbook/area";
import { clearValidation } from "../workbook/clear";
import { readFormula } from "../workbook/entry";
import type { Validation, ValidationRule } from "../workbook/features";
import { checkAllowed } from "../workbook/protection";
import { invalid, lacking } from "../workbook/refusal";
import { addressOf, type Place } from "../workbook/sheet";
import { asBoolean, asText, type Session } from "./members";
import { placeOf } from "./range";

const DEFAULTS: Omit<Validation, "area"> = {
  rule: {},
  ignoreBlanks: true,
  errorAlert: { showAlert: true, style: "Stop", title: "", message: "" },
  prompt: { showPrompt: true, title: "", message: "" },
};

const TYPES: Record<string, string> = {
  list: "List",
  decimal: "Decimal",
  wholeNumber: "WholeNumber",
};

export class DataValidation {
  readonly #session: Session;
  readonly #place: Place;

  constructor(session: Session, place: Place) {
    this.#session = session;
    this.#place = place;
  }

  get #current(): Omit<Validation, "area"> {
    const { sheet, area } = this.#place;
    return sheet.validations.find((validation) => contains(validation.area, area)) ?? DEFAULTS;
  }

  #change(change: Partial<Validation>): void {
    const changed = { ...this.#current, ...change, area: this.#place.area };
    this.clear();
    this.#place.sheet.validations.push(changed);
  }

  #source(given: unknown): string {
    const { sheet } = this.#place;
    if (typeof given === "string") {
      return given.startsWith("=")
        ? readFormula(this.#session.book, given, sheet).text
        : asText(given);
    }
    const place = placeOf(this.#session, given, sheet);
    if (heightOf(place.area) > 1 && widthOf(place.area) > 1)
      invalid("A list is one row or one column.");
    return `=${addressOf(place, "$")}`;
  }

  get type(): string {
    const { sheet, area } = this.#place;
    const isPartial = sheet.validations.some((validation) => overlap(validation.area, area));
    if (this.#current === DEFAULTS && isPartial) return "Inconsistent";
    return TYPES[Object.keys(this.rule)[0]] ?? "None";
  }

  get rule(): ValidationRule {
    return this.#current.rule;
  }

  set rule(given: ValidationRule) {
    const kinds = Object.keys(given);
    if (kinds.length !== 1) invalid("A rule is of exactly one kind.");
    if (!TYPES[kinds[0]]) lacking(`${kinds[0]} validation`);
    const { list } = given;
    this.#change({ rule: list ? { list: { ...list, source: this.#source(list.source) } } : given });
  }

  get ignoreBlanks(): boolean {
    return this.#current.ignoreBlanks;
  }

  set ignoreBlanks(given: boolean) {
    this.#change({ ignoreBlanks: asBoolean(given) });
  }

  get errorAlert(): Validation["errorAlert"] {
    return this.#current.errorAlert;
  }

  set errorAlert(given: Validation["errorAlert"]) {
    const texts = {
      title: asText(given.title ?? "", 32),
      message: asText(given.message ?? "", 225),
    };
    this.#change({ errorAlert: { ...DEFAULTS.errorAlert, ...given, ...texts } });
  }

  get prompt(): Validation["prompt"] {
    return this.#current.prompt;
  }

  set prompt(given: Validation["prompt"]) {
    const texts = { title: asText(given.title ?? "", 32), message: asText(given.message ?? "") };
    this.#change({ prompt: { ...DEFAULTS.prompt, ...given, ...texts } });
  }

  clear(): void {
    checkAllowed(this.#place.sheet);
    clearValidation(this.#place);
  }
}
