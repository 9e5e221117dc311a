/** What a sheet holds besides its cells. Member names follow Office.js. */
import type { Area } from "./area";

export interface Hyperlink {
  address?: string;
  documentReference?: string;
  screenTip?: string;
  textToDisplay?: string;
}

export interface Bounds {
  operator: string;
  formula1: string | number;
  formula2?: string | number;
}

export interface ValidationRule {
  /** `source` is comma-separated text, or a formula when it starts with "=". */
  list?: { source: string; inCellDropDown: boolean };
  decimal?: Bounds;
  wholeNumber?: Bounds;
}

export interface Validation {
  area: Area;
  rule: ValidationRule;
  ignoreBlanks: boolean;
  errorAlert: { showAlert: boolean; style: string; title: string; message: string };
  prompt: { showPrompt: boolean; title: string; message: string };
}

export interface Highlight {
  fontColor?: string;
  fill?: string;
  bold?: boolean;
  italic?: boolean;
  numberFormat?: string;
}

/** Every kind of rule is kept as one formula, written for the area's first cell. */
export interface ConditionalFormat {
  id: string;
  type: string;
  area: Area;
  formula: string;
  highlight: Highlight;
  stopIfTrue: boolean;
}

export interface PageSetup {
  orientation: "Portrait" | "Landscape";
  paperSize: "Letter" | "Legal" | "A3" | "A4";
  zoom: { scale?: number; horizontalFitToPages?: number; verticalFitToPages?: number };
  centerHorizontally: boolean;
  centerVertically: boolean;
  printGridlines: boolean;
  /** In points. */
  margins: Record<"left" | "right" | "top" | "bottom" | "header" | "footer", number>;
  header: Record<"left" | "center" | "right", string>;
  footer: Record<"left" | "center" | "right", string>;
  printArea?: Area;
  titleRows?: Area;
  titleColumns?: Area;
}

export function defaultPageSetup(): PageSetup {
  return {
    orientation: "Portrait",
    paperSize: "Letter",
    zoom: { scale: 100 },
    centerHorizontally: false,
    centerVertically: false,
    printGridlines: false,
    margins: { left: 50.4, right: 50.4, top: 54, bottom: 54, header: 21.6, footer: 21.6 },
    header: { left: "", center: "", right: "" },
    footer: { left: "", center: "", right: "" },
  };
}

export interface Protection {
  /** In the form that an .xlsx file keeps. */
  passwordHash?: string;
  options: Record<string, boolean | string | undefined>;
}
