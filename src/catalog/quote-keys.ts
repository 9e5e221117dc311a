/** Names of the market's listings. The catalog and the feeds meet on these. */

import type { QuoteField } from "./types";
import type { QuoteSourceId } from "./sources";

export type RentalRung = "on-demand" | "spot";

/** Stands in for a provider in the listing of a chip's median rent. */
export const MEDIAN = "median";

export type Prices = Readonly<Partial<Record<QuoteField, number>>>;

/** Token prices are per million; a rate is per chip-hour. */
export interface Listing extends Prices {
  readonly asOf: string;
  readonly via: QuoteSourceId;
}

export function listPriceKey(genaiPricesId: string): string {
  return `list:${genaiPricesId}`;
}

export function streetPriceKey(openRouterId: string): string {
  return `street:${openRouterId}`;
}

export function rentKey(chipId: string, providerId: string, rung: RentalRung): string {
  return `rent:${chipId}/${providerId}/${rung}`;
}
