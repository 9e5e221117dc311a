/** Between Excel's function runtime and a cell function. */
import type { CellFunction } from "../calc/cell-function";
import { toArgument, type Argument } from "../calc/cells";
import type { Scalar } from "../calc/inputs";
import { Problem } from "../calc/problem";

type ExcelResult = (Scalar | CustomFunctions.Error)[][];

function toExcelError({ code, message }: Problem): CustomFunctions.Error {
  const { invalidValue, notAvailable } = CustomFunctions.ErrorCode;
  return new CustomFunctions.Error(code === "#N/A" ? notAvailable : invalidValue, message);
}

function fromExcel(value: unknown): Argument {
  if (typeof value !== "object" || Array.isArray(value)) return toArgument(value as Argument);
  // Excel appends an invocation object. Under an older, cached functions.json it arrives in the
  // place of an argument that was added since, and must count as omitted.
  return value !== null && "code" in value ? [[value]] : null;
}

export function forExcel(fn: CellFunction): (...given: unknown[]) => ExcelResult {
  const repeats = fn.parameters.at(-1)?.takes === "more";
  const namedCount = fn.parameters.length - (repeats ? 1 : 0);
  return (...given) => {
    const args: Argument[] = [];
    for (let i = 0; i < namedCount; i++) args.push(fromExcel(given[i]));
    const more = given[namedCount];
    if (repeats && Array.isArray(more)) args.push(...more.map(fromExcel));

    const result = fn.call(args);
    if (result.length === 1 && result[0].length === 1) {
      if (result[0][0] instanceof Problem) throw toExcelError(result[0][0]);
      return result as ExcelResult;
    }
    return result.map((row) =>
      row.map((cell) => (cell instanceof Problem ? toExcelError(cell) : cell)),
    );
  };
}
