import type { ScalarInput } from "../calc/inputs";
import { LabelIndex } from "../calc/labels";
import { identifyProfile } from "../catalog";
import { VOCABULARY } from "../model/vocabulary";
import { findRow, type LoadedBlock, type LoadedRow } from "../sheets/blocks";
import type { Subject } from "./quote";

export const INPUTS = new LabelIndex<ScalarInput>(VOCABULARY.map((input) => [input.label, input]));

/** Free text names things; it is not a figure that a source could renew. */
export function isFigure(row: LoadedRow): boolean {
  return INPUTS.get(row.label)?.kind !== "text";
}

/** The row that says what a block describes, such as Chip: H100 SXM. */
function titleRow(block: LoadedBlock): LoadedRow | undefined {
  return block.rows.find((row) => !isFigure(row));
}

export function titleOf(block: LoadedBlock): string {
  return String(titleRow(block)?.value ?? "").trim();
}

/**
 * A block's figures. It is matched to the catalog by its visible title: one that the user has
 * renamed describes something else, and must not take the prices of what was first loaded.
 */
export function subjectsOf(block: LoadedBlock): Subject[] {
  const profile = identifyProfile(titleRow(block)?.label ?? "", titleOf(block));
  return block.rows.filter(isFigure).map((row) => ({
    block,
    row,
    profile,
    catalogRow: profile && findRow(profile.rows, row.label),
  }));
}
