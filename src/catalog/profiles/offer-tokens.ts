/** What the offers of token sellers have in common. */

import { prices } from "../../model/vocabulary/prices";
import { byId, rounded, rowOf, sentences } from "../rows";
import { assumed, noted } from "../sources";
import type { UnitPrice } from "../tables/offers";
import { PRICE_LISTS, SELLERS } from "../tables/price-lists";
import type { Term } from "../terms";
import type { Profile } from "../types";
import {
  derivedFromPrices,
  type Figures,
  from,
  offerProfile,
  type OfferTerms,
} from "./offer-block";
import { PRICE_PROFILES } from "./prices";

export const MINUTES_PER_HOUR = 60;

/** A seller's product, before a model and a term are chosen. */
export interface Product extends Pick<OfferTerms, "kind" | "unitName" | "source"> {
  readonly id: string;
  readonly name: string;
}

export interface Leg {
  readonly tokensPerMinute: number;
  readonly perHour: number;
}

export function listPrices(priceListId: string): Figures {
  const list = byId(PRICE_PROFILES, `prices-${priceListId}`);
  return {
    offerInputPrice: rowOf(list, prices.inputPrice),
    offerCachedPrice: rowOf(list, prices.cachedPrice),
    offerCacheWritePrice: rowOf(list, prices.cacheWritePrice),
    offerOutputPrice: rowOf(list, prices.outputPrice),
  };
}

export function tokenOffer(
  product: Product,
  priceListId: string,
  term: Term,
  figures: Figures,
  scope: UnitPrice[0] = "global",
): Profile {
  const [, modelName, feedId] = PRICE_LISTS.find(([id]) => id === priceListId)!;
  const local = scope === "global" ? [] : [scope];
  const cost = rounded(Number(figures.unitCost?.value), 4);
  const seller = SELLERS[feedId.split("/")[0]];
  return offerProfile({
    ...product,
    id: [product.id, priceListId, ...local, term.id].join("-").replaceAll(" ", "-"),
    title: [`${modelName} on ${product.name}`, ...local, term.name].join(", "),
    summary: sentences(
      product.kind === "spend"
        ? "A spend commitment, drawn down at list prices. It saves only the discount that you negotiate."
        : `Provisioned capacity at ${cost} USD an hour for each ${product.unitName}.`,
      product.kind === "input and output" && "Input and output units are bought apart.",
      `On-demand prices are ${seller}'s own${scope === "global" ? "" : "; local ones may be higher"}.`,
    ),
    figures: {
      ...listPrices(priceListId),
      ...from(product.source, { termMonths: term.months }),
      ...figures,
    },
  });
}

/** For sellers who do not publish what cached input weighs. */
export function cachedAtPriceRatio(priceListId: string): Figures {
  const { offerCachedPrice, offerInputPrice } = listPrices(priceListId);
  const cachedWeight = Number(offerCachedPrice?.value) / Number(offerInputPrice?.value);
  return from(assumed("Not published: the ratio of the prices"), { cachedWeight });
}

/** Output capacity starts in raw tokens, at a weight of 1; repricing weighs it. */
export function separateUnits(
  product: Product,
  priceListId: string,
  input: Leg,
  output: Leg,
): Figures {
  return {
    ...cachedAtPriceRatio(priceListId),
    ...from(derivedFromPrices(listPrices(priceListId)), { outputWeight: 1, outputLegShare: 0 }),
    ...from(product.source, {
      unitCapacity: input.tokensPerMinute * MINUTES_PER_HOUR,
      unitCost: input.perHour,
      outputUnitCost: output.perHour,
    }),
    ...from(
      noted(product.source, `${output.tokensPerMinute} tokens a minute, times Output weight`),
      {
        outputUnitCapacity: output.tokensPerMinute * MINUTES_PER_HOUR,
      },
    ),
    ...from(assumed("None was published"), { minimumOutputUnits: 1 }),
  };
}
