/** Plans new figures for rows of loaded blocks, with a line in the change log for each. */

import type { Scalar } from "../calc/inputs";
import type { Provenance } from "../catalog/types";
import { loadedCell, provenanceCells, rewrite, valueCell } from "./blockCells";
import { headingOf, type LoadedBlock, type LoadedRow } from "./blocks";
import { formatFor } from "./formats";
import { combine, type Plan } from "./plan";

/** `block` and `row` are as the preview read them: if the row differs by now, nothing is written. */
export interface Update extends Provenance {
  readonly block: LoadedBlock;
  readonly row: LoadedRow;
  readonly value: Scalar;
}

/** A change to any label or value of the `seen` blocks stops the plan too. */
export function planUpdates(
  updates: readonly Update[],
  seen: readonly LoadedBlock[],
  title: string,
): Plan {
  return combine(title, ...updates.map(planUpdate), ...seen.map(guard));
}

function guard({ name, area, rows }: LoadedBlock): Plan {
  const expect = Array.from({ length: area.rows }, (_, offset) => {
    const entered = rows.find(({ row }) => row === area.row + offset)?.entered;
    return entered ? [entered.label, entered.value] : [];
  });
  const region = { row: area.row, column: area.column, cells: expect.map(() => []), expect };
  return { title: name, sheets: [{ name: area.sheet, regions: [region] }] };
}

function planUpdate(update: Update): Plan {
  const { block, row, value } = update;
  const fields = {
    value: valueCell(value, row.unit),
    ...provenanceCells(update),
    loaded: loadedCell(value, row.unit),
  };
  const what = `${headingOf(block.name)}: ${row.label}`;
  return {
    title: what,
    sheets: [
      { name: block.area.sheet, regions: [rewrite(row.row, block.columns, fields, row.entered)] },
    ],
    changes: [
      {
        what,
        from: row.content,
        to: value,
        source: `${update.source}, ${update.asOf}`,
        format: formatFor(row.unit, value),
      },
    ],
  };
}
