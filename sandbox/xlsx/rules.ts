/** Protection, validation and conditional formats, which neither library covers in full. */
import { parseA1Range } from "@borgar/fx";
import { a1, type Area, areaOf } from "../workbook/area";
import type {
  Bounds,
  Highlight,
  Protection,
  Validation,
  ValidationRule,
} from "../workbook/features";
import { copiedTo } from "../workbook/formula";
import type { Sheet } from "../workbook/sheet";
import type { Workbook } from "../workbook/workbook";
import {
  attribute,
  child,
  childrenOf,
  descendants,
  type Element,
  flag,
  insert,
  type Markup,
  numberAttribute,
} from "./package";

const AFTER_RULES = ["hyperlinks", "printOptions", "pageMargins"];
const FIRST_OWN_NUMBER_FORMAT = 500;

/** A file says what is forbidden, and Office.js what is allowed. */
const FORBIDDEN_BY: Record<string, string> = {
  allowFormatCells: "formatCells",
  allowFormatColumns: "formatColumns",
  allowFormatRows: "formatRows",
  allowInsertColumns: "insertColumns",
  allowInsertRows: "insertRows",
  allowInsertHyperlinks: "insertHyperlinks",
  allowDeleteColumns: "deleteColumns",
  allowDeleteRows: "deleteRows",
  allowSort: "sort",
  allowAutoFilter: "autoFilter",
  allowEditObjects: "objects",
};

const VALIDATION_OPERATORS: Record<string, string> = {
  Between: "between",
  NotBetween: "notBetween",
  EqualTo: "equal",
  NotEqualTo: "notEqual",
  GreaterThan: "greaterThan",
  LessThan: "lessThan",
  GreaterThanOrEqualTo: "greaterThanOrEqual",
  LessThanOrEqualTo: "lessThanOrEqual",
};

export const toArgb = (color: string): string => `FF${color.slice(1)}`;

export function colorOf(element: Element | undefined): string | undefined {
  const argb = attribute(element, "rgb");
  return argb && `#${argb.slice(-6)}`;
}

export const keyFor = (table: Record<string, unknown>, value: unknown): string | undefined =>
  Object.keys(table).find((key) => table[key] === value);

const areasOf = (element: Element): Area[] =>
  (attribute(element, "sqref") ?? "").split(" ").flatMap((address) => {
    const range = parseA1Range(address);
    return range ? [areaOf(range)] : [];
  });

const withoutSign = (formula: string | number): string => String(formula).replace(/^=/, "");

function validationMarkup({ area, rule, ignoreBlanks, errorAlert, prompt }: Validation): Markup {
  const { list } = rule;
  const bounds = rule.decimal ?? rule.wholeNumber;
  const source =
    list && (list.source.startsWith("=") ? list.source : `"${list.source.replaceAll('"', '""')}"`);
  const formulas = [source ?? bounds?.formula1, bounds?.formula2].filter(
    (formula) => formula !== undefined,
  );
  const attributes = {
    type: list ? "list" : bounds && (rule.decimal ? "decimal" : "whole"),
    operator: bounds && VALIDATION_OPERATORS[bounds.operator],
    errorStyle: errorAlert.style.toLowerCase(),
    allowBlank: ignoreBlanks,
    // Despite its name, this attribute hides the drop-down.
    showDropDown: list?.inCellDropDown === false || undefined,
    showInputMessage: prompt.showPrompt,
    showErrorMessage: errorAlert.showAlert,
    errorTitle: errorAlert.title || undefined,
    error: errorAlert.message || undefined,
    promptTitle: prompt.title || undefined,
    prompt: prompt.message || undefined,
    sqref: a1(area),
  };
  return [
    "dataValidation",
    attributes,
    ...formulas.map((formula, index): Markup => [`formula${index + 1}`, {}, withoutSign(formula)]),
  ];
}

function readValidationRule(element: Element): ValidationRule {
  const [formula1 = "", formula2] = childrenOf(element).map(({ textContent }) => textContent ?? "");
  const type = attribute(element, "type");
  if (type === "list") {
    const source = formula1.startsWith('"')
      ? formula1.slice(1, -1).replaceAll('""', '"')
      : `=${formula1}`;
    return { list: { source, inCellDropDown: !flag(element, "showDropDown") } };
  }
  const bounds: Bounds = {
    operator: keyFor(VALIDATION_OPERATORS, attribute(element, "operator")) ?? "Between",
    formula1,
    formula2,
  };
  return type === "decimal" ? { decimal: bounds } : type === "whole" ? { wholeNumber: bounds } : {};
}

function readValidations(element: Element): Validation[] {
  const text = (name: string): string => attribute(element, name) ?? "";
  const style = (text("errorStyle") || "stop").replace(/^./, (first) => first.toUpperCase());
  return areasOf(element).map((area) => ({
    area,
    rule: readValidationRule(element),
    ignoreBlanks: flag(element, "allowBlank"),
    errorAlert: {
      showAlert: flag(element, "showErrorMessage"),
      style,
      title: text("errorTitle"),
      message: text("error"),
    },
    prompt: {
      showPrompt: flag(element, "showInputMessage"),
      title: text("promptTitle"),
      message: text("prompt"),
    },
  }));
}

export function highlightMarkup(
  { bold, italic, fontColor, numberFormat, fill }: Highlight,
  index: number,
): Markup {
  const when = (isSet: unknown, markup: () => Markup): Markup[] =>
    isSet === undefined ? [] : [markup()];
  const font = [
    ...when(bold, () => ["b", { val: bold }]),
    ...when(italic, () => ["i", { val: italic }]),
    ...when(fontColor, () => ["color", { rgb: toArgb(fontColor!) }]),
  ];
  return [
    "dxf",
    {},
    ...when(font[0], () => ["font", {}, ...font]),
    ...when(numberFormat, () => [
      "numFmt",
      { numFmtId: FIRST_OWN_NUMBER_FORMAT + index, formatCode: numberFormat },
    ]),
    ...when(fill, () => ["fill", {}, ["patternFill", {}, ["bgColor", { rgb: toArgb(fill!) }]]]),
  ];
}

export function readHighlight(dxf: Element): Highlight {
  const [bold, italic] = ["b", "i"]
    .map((name) => child(dxf, "font", name))
    .map((mark) => mark && flag(mark, "val", true));
  return {
    bold,
    italic,
    fontColor: colorOf(child(dxf, "font", "color")),
    fill: colorOf(child(dxf, "fill", "patternFill", "bgColor")),
    numberFormat: attribute(child(dxf, "numFmt"), "formatCode"),
  };
}

function protectionMarkup({ passwordHash, options }: Protection): Markup {
  const forbidden = Object.entries(FORBIDDEN_BY).map(([option, name]) => [name, !options[option]]);
  return [
    "sheetProtection",
    { password: passwordHash, sheet: true, ...Object.fromEntries(forbidden) },
  ];
}

/** Adds the sheet's rules to its XML, and their looks to `highlights`, which all sheets share. */
export function writeRules(root: Element, sheet: Sheet, highlights: Highlight[]): void {
  if (sheet.protection)
    insert(root, protectionMarkup(sheet.protection), ["mergeCells", ...AFTER_RULES]);
  sheet.conditionalFormats.forEach(({ area, formula, highlight, stopIfTrue }, index) => {
    const attributes = {
      type: "expression",
      dxfId: highlights.push(highlight) - 1,
      priority: index + 1,
      stopIfTrue,
    };
    const rule: Markup = ["cfRule", attributes, ["formula", {}, withoutSign(formula)]];
    insert(root, ["conditionalFormatting", { sqref: a1(area) }, rule], AFTER_RULES);
  });
  const validations = sheet.validations.map(validationMarkup);
  if (validations.length > 0)
    insert(root, ["dataValidations", { count: validations.length }, ...validations], AFTER_RULES);
}

export function readRules(
  root: Element,
  book: Workbook,
  sheet: Sheet,
  highlights: Highlight[],
): void {
  const protection = child(root, "sheetProtection");
  if (flag(protection, "sheet")) {
    const allowed = Object.entries(FORBIDDEN_BY).filter(
      ([, name]) => !flag(protection, name, name !== "objects"),
    );
    const options = Object.fromEntries(allowed.map(([option]) => [option, true]));
    sheet.protection = { passwordHash: attribute(protection, "password"), options };
  }
  sheet.validations = childrenOf(child(root, "dataValidations")).flatMap(readValidations);

  const rules = descendants(root, "cfRule").filter(
    (rule) => attribute(rule, "type") === "expression",
  );
  rules.sort((a, b) => numberAttribute(a, "priority")! - numberAttribute(b, "priority")!);
  sheet.conditionalFormats = rules.flatMap((rule) =>
    areasOf(rule.parentNode as Element).map((area, _, [first]) => ({
      id: book.newId(),
      type: "Custom",
      area,
      formula: copiedTo(`=${child(rule, "formula")!.textContent}`, first, area.top, area.left),
      highlight: highlights[numberAttribute(rule, "dxfId") ?? -1] ?? {},
      stopIfTrue: flag(rule, "stopIfTrue"),
    })),
  );
}
