/** What every source of figures gives the preview, whatever its own format. */

import type { Scalar } from "../calc/inputs";
import type { Profile, Provenance, Row } from "../catalog/types";
import type { LoadedBlock, LoadedRow } from "../sheets/blocks";

export interface Quote extends Provenance {
  readonly value: Scalar;
  /** Why a person should look before accepting it. */
  readonly caution?: string;
  /** It takes effect on `asOf`, which is in the future. */
  readonly scheduled?: true;
}

/** The source has an entry for the figure, but not one that may be used. */
export interface Withheld {
  readonly withheld: string;
}

export type Answer = Quote | Withheld;

/** An assumption in the workbook, with what the catalog knows of it. */
export interface Subject {
  readonly block: LoadedBlock;
  readonly row: LoadedRow;
  readonly profile?: Profile;
  readonly catalogRow?: Row;
}

export interface Source {
  readonly name: string;
  /** A team's price sheet outranks public prices, whatever their dates. */
  readonly kind: "sheet" | "feed" | "catalog";
  /** Today's figure and any that are scheduled; nothing if the source does not cover the subject. */
  answers(subject: Subject): readonly Answer[];
}

/** A source that could not be read. Its message can be shown as it is. */
export class SourceError extends Error {}

export function isWithheld(answer: Answer): answer is Withheld {
  return "withheld" in answer;
}
