import { DateTime } from "luxon";
import { readWorkbook } from "../../excel/workbook";
import { catalogSource } from "../../market/catalog-source";
import { type Preview, previewOf } from "../../market/preview";
import type { Reading } from "../../market/sources";
import type { LoadedBlock } from "../../sheets/blocks";

/** A preview with the workbook as it then stood. It never changes under the user's eyes. */
export interface Snapshot {
  /** Tells one preview from the next, so that no tick carries over. */
  readonly serial: number;
  readonly reading: Reading;
  readonly blocks: readonly LoadedBlock[];
  readonly preview: Preview;
}

let taken = 0;

export function today(): string {
  return DateTime.now().toISODate();
}

export async function takeSnapshot(reading: Reading): Promise<Snapshot> {
  const { blocks } = await readWorkbook();
  const preview = previewOf(blocks, [...reading.sources, catalogSource], today());
  return { serial: ++taken, reading, blocks, preview };
}
