import { rental } from "../../model/vocabulary/rental";
import { rentKey } from "../quote-keys";
import { LISTINGS, quotedRow } from "../quotes";
import { byDefault, byId, rounded, row, sentences } from "../rows";
import { assumed, noted, SOURCES } from "../sources";
import { PROVIDERS, type Rental, RENTALS } from "../tables/rentals";
import { monthsTerm } from "../terms";
import type { Profile, Row } from "../types";
import { HARDWARE_PROFILES } from "./hardware";

/** The median of spot over on-demand, among the providers that publish both. */
const SPOT_SHARE = 0.6;

export const RENTAL_PROFILES: readonly Profile[] = RENTALS.flatMap((ladder) => {
  const terms = Object.keys(ladder[3]).map(Number);
  return terms.length > 0
    ? terms.map((months) => rentalProfile(ladder, months))
    : [rentalProfile(ladder)];
});

function rentalProfile(
  [chipId, providerId, minimumChips, rates]: Rental,
  months?: number,
): Profile {
  const provider = PROVIDERS[providerId];
  const term = months === undefined ? undefined : monthsTerm(months);
  const chipAt = `${byId(HARDWARE_PROFILES, chipId).title} at ${provider.name}`;
  const title = term ? `${chipAt}, ${term.name}` : chipAt;

  const onDemand = quotedRow(rental.onDemandRate, rentKey(chipId, providerId, "on-demand"), "rate");
  const reserved = term
    ? row(rental.reservedRate, rates[term.months], SOURCES.reservedRates)
    : byDefault(
        rental.reservedRate,
        "No reserved rate was found, so the rung is closed; get a quote",
      );
  const reservedTerm = term
    ? row(rental.reservedTermMonths, term.months, SOURCES.reservedRates)
    : byDefault(rental.reservedTermMonths, "Enter the term of your quote");
  const bareMetal = provider.bareMetal
    ? noted(reserved, "Its servers are bare metal")
    : assumed("No bare metal rate was found: as reserved. Get a quote");
  return {
    id: ["rental", chipId, providerId, term?.id].filter(Boolean).join("-"),
    kind: "rental",
    title,
    summary: sentences(
      `${onDemand.value} USD a chip-hour on demand.`,
      term ? `${reserved.value} reserved for ${term.name}.` : "No reserved rate is published.",
    ),
    rows: [
      row(rental.rentalName, title, onDemand),
      spotRate(rentKey(chipId, providerId, "spot"), onDemand),
      onDemand,
      reserved,
      reservedTerm,
      row(rental.bareMetalRate, reserved.value, bareMetal),
      row(rental.bareMetalTermMonths, reservedTerm.value, bareMetal),
      minimumChips === null
        ? byDefault(rental.minimumChips, "No minimum was found")
        : row(rental.minimumChips, minimumChips, term ? reserved : onDemand),
    ],
  };
}

function spotRate(listing: string, onDemand: Row): Row {
  const quoted = quotedRow(rental.spotRate, listing, "rate");
  if (LISTINGS[listing]) return quoted;
  // Dated like the rate that it follows from, so that a feed's real spot rate can replace it.
  const method = `No spot rate was found: ${SPOT_SHARE * 100}% of on-demand, the median elsewhere`;
  const rate = rounded(Number(onDemand.value) * SPOT_SHARE, 3);
  return { ...quoted, ...assumed(method), asOf: onDemand.asOf, value: rate };
}
