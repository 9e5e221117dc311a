import type { Worksheet } from "wasm-xlsxwriter/web";
import type { PageSetup } from "../workbook/features";
import { attribute, child, type Element, flag, numberAttribute } from "./package";
import { keyFor } from "./rules";

const PAPER_CODES = { Letter: 1, Legal: 5, A3: 8, A4: 9 };
const SECTION_CODES = { left: "&L", center: "&C", right: "&R" };
const POINTS_PER_INCH = 72;

type Sections = PageSetup["header"];

function joinSections(sections: Sections): string {
  const sides = Object.keys(SECTION_CODES) as (keyof Sections)[];
  return sides.map((side) => sections[side] && SECTION_CODES[side] + sections[side]).join("");
}

function splitSections(element: Element | undefined): Sections {
  const section = (code: string): string =>
    new RegExp(`${code}(.*?)(&[LCR]|$)`, "s").exec(element?.textContent ?? "")?.[1] ?? "";
  return {
    left: section(SECTION_CODES.left),
    center: section(SECTION_CODES.center),
    right: section(SECTION_CODES.right),
  };
}

export function writePageSetup(out: Worksheet, page: PageSetup): void {
  const { zoom, margins, printArea, titleRows, titleColumns } = page;
  if (page.orientation === "Landscape") out.setLandscape();
  out.setPaperSize(PAPER_CODES[page.paperSize]);
  if (zoom.scale) out.setPrintScale(zoom.scale);
  // Excel keeps its default of one page in a direction that was not given; 0 means any number.
  else out.setPrintFitToPages(zoom.horizontalFitToPages ?? 1, zoom.verticalFitToPages ?? 1);
  out.setPrintCenterHorizontally(page.centerHorizontally);
  out.setPrintCenterVertically(page.centerVertically);
  out.setPrintGridlines(page.printGridlines);
  const inches = (side: keyof typeof margins): number => margins[side] / POINTS_PER_INCH;
  out.setMargins(
    inches("left"),
    inches("right"),
    inches("top"),
    inches("bottom"),
    inches("header"),
    inches("footer"),
  );
  out.setHeader(joinSections(page.header));
  out.setFooter(joinSections(page.footer));
  if (printArea) out.setPrintArea(printArea.top, printArea.left, printArea.bottom, printArea.right);
  if (titleRows) out.setRepeatRows(titleRows.top, titleRows.bottom);
  if (titleColumns) out.setRepeatColumns(titleColumns.left, titleColumns.right);
}

/** The print area and titles are defined names, and are read with those. */
export function readPageSetup(root: Element, page: PageSetup): void {
  const [setup, options, margins] = ["pageSetup", "printOptions", "pageMargins"].map((name) =>
    child(root, name),
  );
  if (attribute(setup, "orientation") === "landscape") page.orientation = "Landscape";
  page.paperSize = (keyFor(PAPER_CODES, numberAttribute(setup, "paperSize")) ??
    "Letter") as PageSetup["paperSize"];
  page.zoom = flag(child(root, "sheetPr", "pageSetUpPr"), "fitToPage")
    ? {
        horizontalFitToPages: numberAttribute(setup, "fitToWidth") ?? 1,
        verticalFitToPages: numberAttribute(setup, "fitToHeight") ?? 1,
      }
    : { scale: numberAttribute(setup, "scale") ?? 100 };
  page.centerHorizontally = flag(options, "horizontalCentered");
  page.centerVertically = flag(options, "verticalCentered");
  page.printGridlines = flag(options, "gridLines");
  for (const side of Object.keys(page.margins) as (keyof PageSetup["margins"])[]) {
    if (margins) page.margins[side] = numberAttribute(margins, side)! * POINTS_PER_INCH;
  }
  page.header = splitSections(child(root, "headerFooter", "oddHeader"));
  page.footer = splitSections(child(root, "headerFooter", "oddFooter"));
}
