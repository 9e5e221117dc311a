import { hardware } from "../../model/vocabulary/hardware";
import { ownership } from "../../model/vocabulary/ownership";
import { MEDIAN, rentKey } from "../quote-keys";
import { quotedRow } from "../quotes";
import { lacking, rounded, row } from "../rows";
import { assumed, noted, SOURCES } from "../sources";
import { CHIP_ESTIMATES, SYSTEM_PRICES } from "../tables/chips";
import type { Row } from "../types";

/** Network, storage and other items over the system price, as SemiAnalysis has them. */
const NETWORK_SHARE = { server: 7_500 / 23_750, rack: 800_000 / 3_100_000 };
const MAINTENANCE_SHARE = 0.12;
const H100_DRAW_OVER_TDP = 1.37 / 0.7;

export interface OwnedChip {
  readonly id: string;
  readonly tdpKw: number;
  readonly rackScale: boolean;
}

/** What it costs to buy, house and run one chip, with the market's figures to compare. */
export function ownershipRows(chip: OwnedChip): Row[] {
  const capex = systemCapex(chip.id);
  const shareOfCapex = (
    label: typeof ownership.otherOpex,
    share: number,
    source: keyof typeof SOURCES,
  ): Row => {
    if (typeof capex.value !== "number") return lacking(label, "Follows from System capex");
    const method = `${rounded(share * 100, 3)}% of System capex`;
    return row(label, Math.round(capex.value * share), noted(SOURCES[source], method));
  };
  const networkShare = chip.rackScale ? NETWORK_SHARE.rack : NETWORK_SHARE.server;
  return [
    capex,
    shareOfCapex(ownership.networkingCapex, networkShare, "semiAnalysisCapex"),
    powerDraw(chip),
    row(ownership.standbyShare, 0.3, assumed("Typical idle draw; measure your own")),
    row(ownership.pue, 1.54, SOURCES.uptimePue),
    row(ownership.electricityPrice, 0.0862, SOURCES.eiaElectricity),
    row(ownership.coloPrice, 194.95, SOURCES.cbreColo),
    shareOfCapex(ownership.otherOpex, MAINTENANCE_SHARE, "lenovoMethod"),
    row(ownership.economicLifeYears, 5, SOURCES.epochLife),
    row(ownership.residualShare, 0, noted(SOURCES.lenovoMethod, "Nothing is left after year 5")),
    row(ownership.costOfCapital, 0.12, assumed("A placeholder for your own rate")),
    publishedCost(chip.id),
    marketRent(chip.id),
  ];
}

function systemCapex(chipId: string): Row {
  const system = SYSTEM_PRICES[chipId];
  if (system) {
    const perChip = Math.round(system.price / system.chips);
    return row(ownership.systemCapex, perChip, SOURCES[system.source]);
  }
  const estimates = CHIP_ESTIMATES[chipId];
  if (!estimates) return lacking(ownership.systemCapex, "No server price was found");

  // On the four other chips that have both figures, this rule is within 15% of the price.
  const b200 = SYSTEM_PRICES.b200!;
  const scale = estimates.ownedPerHour / CHIP_ESTIMATES.b200!.ownedPerHour;
  return row(
    ownership.systemCapex,
    rounded((b200.price / b200.chips) * scale, 2),
    assumed("No server price was found: B200's, scaled by Published chip-hour cost. Get a quote"),
  );
}

function powerDraw({ id, tdpKw }: OwnedChip): Row {
  const estimates = CHIP_ESTIMATES[id];
  if (estimates) return row(ownership.powerDrawKw, estimates.allInKw, SOURCES.inferenceXEstimates);
  const method = `The chip's ${tdpKw} kW, with host and network in the same ratio as on H100`;
  return row(ownership.powerDrawKw, rounded(tdpKw * H100_DRAW_OVER_TDP, 2), assumed(method));
}

function publishedCost(chipId: string): Row {
  const estimates = CHIP_ESTIMATES[chipId];
  if (!estimates) return lacking(hardware.publishedChipHourCost, "No estimate was found");
  const provenance = noted(SOURCES.inferenceXEstimates, "At hyperscaler volume");
  return row(hardware.publishedChipHourCost, estimates.ownedPerHour, provenance);
}

export function marketRent(chipId: string): Row {
  return quotedRow(hardware.marketRent, rentKey(chipId, MEDIAN, "on-demand"), "rate");
}
