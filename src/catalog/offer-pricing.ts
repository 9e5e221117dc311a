/** The rows of an offer that follow from its on-demand prices and the mix of the traffic. */

import type { Scalar, ScalarInput } from "../calc/inputs";
import { offer } from "../model/vocabulary/offer";
import { rounded } from "./rows";
import { type Profile, type Provenance, type TokenMix, valueOf } from "./types";

/** A spend unit is one currency unit a minute. */
export const SPEND_PER_UNIT_HOUR = 60;
const DIGITS = 12;

const OPERANDS = [
  "offerInputPrice",
  "offerCachedPrice",
  "offerCacheWritePrice",
  "offerOutputPrice",
  "offerInputPerOutput",
  "offerCachedShare",
  "offerCacheWriteShare",
  "outputWeight",
  "cachedWeight",
  "cacheWriteWeight",
  "outputUnitCapacity",
] as const;
type Operands = Record<(typeof OPERANDS)[number], number>;

/**
 * New values by label, given a block's present ones; nothing if an operand is not a number.
 * They make weighted tokens at the overflow price cost exactly what the raw tokens cost at list.
 */
export function derivedOfferValues(
  valueAt: (label: string) => Scalar | undefined,
): ReadonlyMap<string, number> {
  const operands = OPERANDS.map((key) => [key, valueAt(offer[key].label)]);
  if (!operands.every(([, value]) => typeof value === "number")) return new Map();
  const derived = derive(valueAt(offer.offerKind.label), Object.fromEntries(operands) as Operands);
  return new Map(derived.map(([input, value]) => [input.label, rounded(value, DIGITS)]));
}

function derive(kind: Scalar | undefined, terms: Operands): [ScalarInput, number][] {
  const perInputToken = (uncached: number, cached: number, written: number): number =>
    (1 - terms.offerCachedShare - terms.offerCacheWriteShare) * uncached +
    terms.offerCachedShare * cached +
    terms.offerCacheWriteShare * written;
  const inputPrice = terms.offerInputPrice;
  const inputCost = perInputToken(inputPrice, terms.offerCachedPrice, terms.offerCacheWritePrice);
  const inputWeight = perInputToken(1, terms.cachedWeight, terms.cacheWriteWeight);
  const costPerOutput = terms.offerInputPerOutput * inputCost + terms.offerOutputPrice;

  if (kind === "spend") {
    return [
      [offer.overflowPrice, inputPrice],
      [offer.unitCapacity, (SPEND_PER_UNIT_HOUR * 1e6) / inputPrice],
      [offer.outputWeight, terms.offerOutputPrice / inputPrice],
      [offer.cachedWeight, terms.offerCachedPrice / inputPrice],
      [offer.cacheWriteWeight, terms.offerCacheWritePrice / inputPrice],
    ];
  }
  if (kind === "input and output") {
    // The seller has no output weight here. This one gives both legs the same overflow price.
    const overflowPrice = inputCost / inputWeight;
    const outputWeight = terms.offerOutputPrice / overflowPrice;
    return [
      [offer.overflowPrice, overflowPrice],
      [offer.outputWeight, outputWeight],
      [offer.outputUnitCapacity, (terms.outputUnitCapacity / terms.outputWeight) * outputWeight],
      [offer.outputLegShare, terms.offerOutputPrice / costPerOutput],
    ];
  }
  const weightPerOutput = terms.offerInputPerOutput * inputWeight + terms.outputWeight;
  return [[offer.overflowPrice, costPerOutput / weightPerOutput]];
}

/** The offer with its derived rows worked out again from its other rows. */
export function repriced(profile: Profile): Profile {
  const derived = derivedOfferValues((label) => valueOf(profile, label));
  const rows = profile.rows.map((row) => ({ ...row, value: derived.get(row.label) ?? row.value }));
  return { ...profile, rows };
}

/**
 * The offer as it stands for this traffic. Where weights differ from price ratios, as when cached
 * input is free of capacity but not of charge, the price of a weighted token depends on the mix.
 */
export function offerAtMix(profile: Profile, mix: TokenMix, provenance: Provenance): Profile {
  if (mix.input <= 0 || mix.output <= 0) return profile;
  const shares = new Map([
    [offer.offerInputPerOutput.label, mix.input / mix.output],
    [offer.offerCachedShare.label, mix.cached / mix.input],
    [offer.offerCacheWriteShare.label, mix.cacheWrite / mix.input],
  ]);
  const rows = profile.rows.map((row) => {
    const share = shares.get(row.label);
    return share === undefined ? row : { ...row, ...provenance, value: rounded(share, DIGITS) };
  });
  return repriced({ ...profile, rows });
}
