/** An offer's price per weighted token holds for one mix of tokens, so new demand restates it. */

import type { Scalar } from "../../calc/inputs";
import { derivedOfferValues } from "../../catalog/offer-pricing";
import { rounded } from "../../catalog/rows";
import { type Profile, type Provenance, type TokenMix, valueOf } from "../../catalog/types";
import { offer } from "../../model/vocabulary/offer";
import { totalOf } from "../../usage/series";
import type { Update } from "../apply";
import { findRow, type LoadedBlock } from "../blocks";

type ValueAt = (label: string) => Scalar | undefined;

/** What an offer takes from demand, whether just imported or read back from the sheet. */
export interface Traffic {
  readonly series: { readonly hours: readonly TokenMix[] };
  readonly burst?: { readonly loss: number };
  readonly source: string;
  readonly basis: string;
}

/** `Burst loss` must stay below 1. */
const LARGEST_BURST_LOSS = 0.99;

/** The rows that the demand itself gives, by label. */
function measuredValues({ series, burst }: Traffic, valueAt: ValueAt): Map<string, number> {
  const values = new Map<string, number>();
  const { input, cached, cacheWrite, output } = totalOf(series.hours);
  if (input > 0 && output > 0) {
    values.set(offer.offerInputPerOutput.label, rounded(input / output, 12));
    values.set(offer.offerCachedShare.label, rounded(cached / input, 12));
    values.set(offer.offerCacheWriteShare.label, rounded(cacheWrite / input, 12));
  }
  // Spend is not metered by the minute.
  if (burst && valueAt(offer.offerKind.label) !== "spend") {
    values.set(offer.burstLoss.label, rounded(Math.min(burst.loss, LARGEST_BURST_LOSS), 3));
  }
  return values;
}

function provenanceOf({ source, basis }: Traffic, asOf: string): Provenance {
  const isMade = basis === "Generated" || basis === "Assumed";
  return { source: `Demand: ${source}`, asOf, basis: isMade ? "assumed" : "measured" };
}

/** A catalog offer as it stands for this demand, ready to load. */
export function offerForDemand(profile: Profile, demand: Traffic, today: string): Profile {
  const measured = measuredValues(demand, (label) => valueOf(profile, label));
  const derived = derivedOfferValues((label) => measured.get(label) ?? valueOf(profile, label));
  const rows = profile.rows.map((row) => {
    const value = measured.get(row.label);
    if (value !== undefined) return { ...row, ...provenanceOf(demand, today), value };
    return { ...row, value: derived.get(row.label) ?? row.value };
  });
  return { ...profile, rows };
}

/** The same for a loaded offer. The user's own values stay, and the others follow from them. */
export function offerUpdates(block: LoadedBlock, demand: Traffic, today: string): Update[] {
  const loaded: ValueAt = (label) => findRow(block.rows, label)?.value;
  const measured = measuredValues(demand, loaded);
  for (const row of block.rows.filter(({ own }) => own)) measured.delete(row.label);
  const derived = derivedOfferValues((label) => measured.get(label) ?? loaded(label));

  return block.rows.flatMap((row) => {
    const value = measured.get(row.label) ?? derived.get(row.label);
    if (value === undefined || row.own || value === row.value) return [];
    const kept = { source: row.source, asOf: row.asOf, basis: row.basis as Provenance["basis"] };
    return { block, row, value, ...(measured.has(row.label) ? provenanceOf(demand, today) : kept) };
  });
}
