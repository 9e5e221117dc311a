import type { Scalar, ScalarInput } from "../calc/inputs";
import { assumed } from "./sources";
import { ENTER_VALUE, type Profile, type Provenance, type Row } from "./types";

export function row(input: ScalarInput, value: Scalar, provenance: Provenance): Row {
  const { source, asOf, basis } = provenance;
  return { label: input.label, value, unit: input.unit, source, asOf, basis };
}

export function lacking(input: ScalarInput, reason: string): Row {
  return row(input, ENTER_VALUE, assumed(reason));
}

/** A row that states a function's default, so that no default is hidden. */
export function byDefault(input: ScalarInput, reason: string): Row {
  if (input.default === undefined) throw new Error(`${input.label} has no default`);
  return row(input, input.default, assumed(reason));
}

/** The same figure under another label of the same unit. */
export function relabeled(original: Row, input: ScalarInput): Row {
  return { ...original, label: input.label };
}

export function rowOf(profile: Profile, input: ScalarInput): Row {
  const found = profile.rows.find((candidate) => candidate.label === input.label);
  if (!found) throw new Error(`${profile.id} has no ${input.label}`);
  return found;
}

export function byId<T extends { readonly id: string }>(entries: readonly T[], id: string): T {
  const found = entries.find((entry) => entry.id === id);
  if (!found) throw new Error(`The catalog has no "${id}"`);
  return found;
}

export function rounded(value: number, digits: number): number {
  return Number(value.toPrecision(digits));
}

export function sentences(...parts: readonly (string | undefined | false)[]): string {
  return parts.filter(Boolean).join(" ");
}
