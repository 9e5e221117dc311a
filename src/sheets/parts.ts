/** One argument of a call: what the workbook holds under a name, or else a catalog entry to load. */

import type { Matrix } from "../calc/cells";
import type { Profile, Shape } from "../catalog/types";
import {
  blockArgument,
  findBlock,
  findLoadedShape,
  shapeArgument,
  type WorkbookState,
} from "./blocks";
import type { LoadItem } from "./load";

export interface Part {
  /** The workbook name that the formula uses for it. */
  readonly name: string;
  /** The catalog id of what it holds. */
  readonly id: string;
  readonly rows: Matrix;
  /** Present while the workbook lacks it. */
  readonly load?: LoadItem;
}

export function partFor(workbook: WorkbookState, entry: Profile | Shape, load: LoadItem): Part {
  const { name } = load;
  const block = findBlock(workbook, name);
  if (block) return { name, id: block.profileId, rows: blockArgument(block) };
  const shape = findLoadedShape(workbook, name);
  if (shape) return { name, id: shape.profileId, rows: shapeArgument(shape) };
  const rows =
    entry.kind === "shape"
      ? entry.weekday.map((weekday, hour) => [weekday, entry.weekend[hour]])
      : entry.rows.map(({ label, value }) => [label, value]);
  return { name, id: entry.id, rows, load };
}
