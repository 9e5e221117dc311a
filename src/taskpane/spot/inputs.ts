/** The inputs that the view offers, and what a change of chip or model makes stale. */

import type { ScalarInput } from "../../calc/inputs";
import { financing } from "../../model/vocabulary/financing";
import { fleet } from "../../model/vocabulary/fleet";
import { ownership } from "../../model/vocabulary/ownership";

const SALE_PRICES = [fleet.inputSalePrice, fleet.cachedSalePrice, fleet.outputSalePrice];

export const SIMPLE: readonly ScalarInput[] = [
  fleet.chips,
  fleet.totalTpsPerChip,
  fleet.spotPriceShare,
];

export const ADVANCED: Readonly<Record<string, readonly ScalarInput[]>> = {
  "Spot market": [fleet.spareFillRate, fleet.cannibalization, fleet.makerFeeBp],
  "Prices and token mix": [
    ...SALE_PRICES,
    fleet.inputPerOutput,
    fleet.cachedShare,
    fleet.licenseShare,
  ],
  Load: [fleet.peakUtilization, fleet.sellableShare, fleet.weightWeekends, fleet.timezoneOffsetH],
  "Cost of owning": [
    ...Object.values(ownership),
    fleet.staysPowered,
    fleet.egressPrice,
    fleet.egressOnInput,
  ],
  "Tax and debt": Object.values(financing),
};

/** A figure typed for one chip or model would look right beside another, and be wrong. */
export const TIED_TO = {
  chipId: [
    fleet.totalTpsPerChip,
    ownership.systemCapex,
    ownership.networkingCapex,
    ownership.powerDrawKw,
    ownership.otherOpex,
  ],
  modelId: [fleet.totalTpsPerChip, ...SALE_PRICES, fleet.licenseShare],
} satisfies Record<string, readonly ScalarInput[]>;
