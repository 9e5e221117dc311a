import { areaAt } from "../workbook/area";
import { oneOf } from "../workbook/refusal";
import { field, members, type Session } from "./members";
import { Names } from "./names";
import { workbookProtection } from "./protection";
import { Range } from "./range";
import { Settings } from "./settings";
import { Worksheets } from "./worksheet";

function application(session: Session): object {
  const ignore = (): void => undefined;
  return members(
    field(session.book, "calculationMode", (given) => oneOf(["Automatic", "Manual"], given)),
    {
      decimalSeparator: ".",
      thousandsSeparator: ",",
      calculate(type: string) {
        if (oneOf(["Recalculate", "Full", "FullRebuild"], type) === "Recalculate")
          session.calculator.calculate(true);
        else session.recalculateAll();
      },
      // The sandbox calculates only before a read, and draws only after a batch.
      suspendApiCalculationUntilNextSync: ignore,
      _SuspendApiCalculationUntilNextSync: ignore,
      suspendScreenUpdatingUntilNextSync: ignore,
      createWorkbook: (base64: string) =>
        members({ id: "created", open: () => session.createWorkbook(base64) }),
    },
  );
}

/** `context.workbook`, where every object path starts. */
export function workbookObject(session: Session): object {
  const { book } = session;
  return members({
    name: "Book1.xlsx",
    readOnly: false,
    application: application(session),
    worksheets: new Worksheets(session),
    names: new Names(session),
    settings: new Settings(book),
    protection: workbookProtection(book),
    getSelectedRange: () =>
      new Range(session, { sheet: book.activeSheet, area: book.activeSheet.selection }),
    getActiveCell() {
      const sheet = book.activeSheet;
      return new Range(session, { sheet, area: areaAt(sheet.selection.top, sheet.selection.left) });
    },
  });
}
