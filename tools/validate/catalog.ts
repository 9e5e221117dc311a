/** Ties the catalog's sourced figures, as a user loads them, to the tables they were taken from. */
import type { Check } from "./check";
import { marketTies } from "./catalog/market";
import { offerTies } from "./catalog/offers";
import { servingTies } from "./catalog/serving";
import { shapeTies } from "./catalog/shapes";
import { Ties } from "./catalog/ties";

export function validateCatalog(dir: string): Check[] {
  const ties = new Ties();
  for (const tie of [servingTies, marketTies, offerTies, shapeTies]) tie(ties, dir);
  return ties.checks();
}
