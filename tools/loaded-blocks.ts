import type { Profile } from "../src/catalog/types";
import { BLOCK_HEADERS, blockName, type LoadedBlock, parseBlock } from "../src/sheets/blocks";

/** Profiles as the pane would read them back just after loading them, with no workbook involved. */
export function loadedBlocks(profiles: readonly Profile[]): LoadedBlock[] {
  return profiles.map(({ kind, rows }) => {
    const grid = [
      Object.values(BLOCK_HEADERS),
      ...rows.map((row) => [
        row.label,
        row.value,
        row.unit,
        row.source,
        row.asOf,
        row.basis,
        row.value,
      ]),
    ];
    const area = { sheet: "Assumptions", row: 0, column: 0, rows: grid.length, columns: 2 };
    return parseBlock(blockName(kind), area, (row, column) => {
      const value = grid[row]?.[column] ?? "";
      return { content: value, value };
    })!;
  });
}
