import { WHOLE_SHEET } from "../workbook/area";
import type { PageSetup } from "../workbook/features";
import { between, invalid, oneOf } from "../workbook/refusal";
import type { Sheet } from "../workbook/sheet";
import { asBoolean, asText, field, members, type Session } from "./members";
import { placeOf, Range } from "./range";

const POINTS_PER_UNIT = { Points: 1, Inches: 72, Centimeters: 72 / 2.54 };

function asZoom(given: unknown): PageSetup["zoom"] {
  const { scale, horizontalFitToPages, verticalFitToPages } = given as PageSetup["zoom"];
  const fits = typeof horizontalFitToPages === "number" || typeof verticalFitToPages === "number";
  if (fits && scale) invalid("Give a scale or a number of pages, not both.");
  return fits ? { horizontalFitToPages, verticalFitToPages } : { scale: between(10, 400, scale) };
}

function headersFooters(page: PageSetup): object {
  const texts = (["left", "center", "right"] as const).flatMap((side) => [
    field(page.header, side, asText, `${side}Header`),
    field(page.footer, side, asText, `${side}Footer`),
  ]);
  return members({ defaultForAllPages: members(...texts) });
}

export function pageLayout(session: Session, sheet: Sheet): object {
  const { page } = sheet;
  const sides = Object.keys(page.margins) as (keyof PageSetup["margins"])[];
  return members(
    field(page, "orientation", (given) => oneOf(["Portrait", "Landscape"], given)),
    field(page, "paperSize", (given) => oneOf(["Letter", "Legal", "A3", "A4"], given)),
    field(page, "zoom", asZoom),
    field(page, "centerHorizontally", asBoolean),
    field(page, "centerVertically", asBoolean),
    field(page, "printGridlines", asBoolean),
    ...sides.map((side) =>
      field(page.margins, side, (given) => between(0, 720, given), `${side}Margin`),
    ),
    {
      headersFooters: headersFooters(page),
      setPrintArea(range: unknown) {
        page.printArea = placeOf(session, range, sheet).area;
      },
      setPrintTitleRows(range: unknown) {
        page.titleRows = {
          ...placeOf(session, range, sheet).area,
          left: 0,
          right: WHOLE_SHEET.right,
        };
      },
      setPrintTitleColumns(range: unknown) {
        page.titleColumns = {
          ...placeOf(session, range, sheet).area,
          top: 0,
          bottom: WHOLE_SHEET.bottom,
        };
      },
      getPrintTitleRowsOrNullObject: () =>
        page.titleRows ? new Range(session, { sheet, area: page.titleRows }) : null,
      setPrintMargins(unit: string, margins: Partial<PageSetup["margins"]>) {
        const points = POINTS_PER_UNIT[oneOf(["Points", "Inches", "Centimeters"], unit)];
        for (const side of sides)
          page.margins[side] = (margins[side] ?? page.margins[side] / points) * points;
      },
    },
  );
}
