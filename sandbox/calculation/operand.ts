/** Between the sandbox's values and the objects that Univer's function library works on. */
import { CellValueType, type ICellData, type ObjectMatrix } from "@univerjs/core";
import {
  ArrayValueObject,
  type BaseValueObject,
  BooleanValueObject,
  type ErrorType,
  ErrorValueObject,
  NullValueObject,
  NumberValueObject,
  RangeReferenceObject,
  StringValueObject,
} from "@univerjs/engine-formula";
import { heightOf, WHOLE_SHEET, widthOf } from "../workbook/area";
import type { Place, Sheet } from "../workbook/sheet";
import { CellError, type Value } from "../workbook/value";

export const UNIT_ID = "book";

export type Operand = BaseValueObject | Reference;

/** The library shares one object for each error code, so an error with a message gets its own. */
class ExplainedError extends ErrorValueObject {
  constructor(readonly cellError: CellError) {
    super(cellError.code as ErrorType);
  }
}

export function errorOperand(code: string, message?: string): BaseValueObject {
  return new ExplainedError(new CellError(code, message));
}

/** Typed by hand, because the library's own factory would turn the text "5%" into a number. */
export function toOperand(value: Value): BaseValueObject {
  if (typeof value === "number") return NumberValueObject.create(value);
  if (typeof value === "string") return new StringValueObject(value);
  if (typeof value === "boolean") return BooleanValueObject.create(value);
  return value ? new ExplainedError(value) : NullValueObject.create();
}

export function toArray(rows: Value[][], place?: Place): ArrayValueObject {
  return ArrayValueObject.create({
    calculateValueList: rows.map((row) => row.map(toOperand)),
    rowCount: rows.length,
    columnCount: rows[0].length,
    unitId: place ? UNIT_ID : "",
    sheetId: place?.sheet.id ?? "",
    row: place?.area.top ?? -1,
    column: place?.area.left ?? -1,
  });
}

function toValue(operand: BaseValueObject | null | undefined | void): Value {
  if (!operand || operand.isNull()) return null;
  if (operand instanceof ExplainedError) return operand.cellError;
  if (operand.isError()) return new CellError(String(operand.getValue()));
  if (operand.isLambda()) return new CellError("#CALC!");
  if (operand.isArray()) return toValue((operand as ArrayValueObject).getFirstCell());
  const value = operand.getValue();
  return typeof value === "number" && !Number.isFinite(value) ? new CellError("#NUM!") : value;
}

export function toRows(operand: Operand): Value[][] {
  if (operand instanceof Reference) return operand.place.sheet.values(operand.place.area);
  if (!operand.isArray()) return [[toValue(operand)]];
  const array = operand as ArrayValueObject;
  if (array.getRowCount() * array.getColumnCount() === 0) return [[new CellError("#CALC!")]];
  return Array.from({ length: array.getRowCount() }, (_, row) =>
    Array.from({ length: array.getColumnCount() }, (_, column) => toValue(array.get(row, column))),
  );
}

function toCellData(value: Value): ICellData | undefined {
  if (value === null) return undefined;
  if (value instanceof CellError) return { v: value.code, t: CellValueType.STRING };
  if (typeof value === "string") return { v: value, t: CellValueType.FORCE_STRING };
  return { v: +value, t: typeof value === "number" ? CellValueType.NUMBER : CellValueType.BOOLEAN };
}

function cellsOf(sheet: Sheet): ObjectMatrix<ICellData> {
  const getValue = (row: number, column: number): unknown => toCellData(sheet.valueAt(row, column));
  return { getValue } as ObjectMatrix<ICellData>;
}

/** Cells as an operand. `read` gives their contents, and `place` their true extent. */
export class Reference extends RangeReferenceObject {
  constructor(
    readonly place: Place,
    /** `place`, with whole rows and columns cut down to the part that is in use. */
    readonly used: Place,
    private readonly read: (place: Place) => ArrayValueObject,
  ) {
    const { sheet, area } = used;
    const { top: startRow, left: startColumn, bottom: endRow, right: endColumn } = area;
    super({ startRow, startColumn, endRow, endColumn }, sheet.id, UNIT_ID);
    const size = { rowCount: heightOf(WHOLE_SHEET), columnCount: widthOf(WHOLE_SHEET) };
    const data = { cellData: cellsOf(sheet), rowData: {}, columnData: {}, ...size };
    this.setUnitData({ [UNIT_ID]: { [sheet.id]: data } });
    this.setDefaultUnitId(UNIT_ID);
    this.setDefaultSheetId(sheet.id);
  }

  override toArrayValueObject(): ArrayValueObject {
    return this.read(this.used);
  }
}

/** What an operator sees: the contents of a reference, and a lone value for a 1 × 1 array. */
export function contents(operand: Operand): BaseValueObject {
  const value = operand instanceof Reference ? operand.toArrayValueObject() : operand;
  if (!(value instanceof ArrayValueObject)) return value;
  return value.getRowCount() === 1 && value.getColumnCount() === 1 ? value.getFirstCell() : value;
}
