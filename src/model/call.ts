/** Calls a cell function from code, so that the pane and the cells always agree. */
import { toArgument, type Argument, type Result } from "../calc/cells";
import type { Scalar } from "../calc/inputs";
import { findFunction } from "./registry";

/** Takes a lone value where Excel would pass a 1 × 1 range. Errors come back as Problem cells. */
export function callFunction(id: string, ...args: (Scalar | Argument | undefined)[]): Result {
  const fn = findFunction(id);
  if (!fn) throw new Error(`There is no function ${id}.`);
  return fn.call(args.map(toArgument));
}
