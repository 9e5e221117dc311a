import type { ScalarInput } from "../../calc/inputs";
import { hardware } from "../../model/vocabulary/hardware";
import { byDefault, relabeled, row, sentences } from "../rows";
import { assumed, noted, SOURCES } from "../sources";
import {
  CHIP_ESTIMATES,
  CHIP_NOTES,
  CHIP_SPECS,
  type ChipSpec,
  MEASURED_CHIPS,
} from "../tables/chips";
import type { Profile, Provenance, Row } from "../types";
import { marketRent, ownershipRows } from "./ownership";

/** The one chip with no published node size is sold in the same racks as those with four. */
const ASSUMED_CHIPS_PER_NODE = 4;
/** A scale-up domain above this size spans several racks. */
const LARGEST_RACK = 72;
const ASSUMED_POD_RACK = 64;

export const HARDWARE_PROFILES: readonly Profile[] = CHIP_SPECS.map(hardwareProfile);

function hardwareProfile(spec: ChipSpec): Profile {
  const [
    id,
    name,
    vendor,
    memoryGb,
    bandwidthTbS,
    bf16,
    fp8,
    fp4,
    link,
    node,
    domain,
    tdpKw,
    sourceId,
  ] = spec;
  const source = SOURCES[sourceId];
  const sourcedOr = (
    input: ScalarInput,
    value: number | null,
    standIn: number,
    why: string,
  ): Row => (value === null ? row(input, standIn, assumed(why)) : row(input, value, source));
  const nativePrecision = fp4 ? "fp4" : fp8 ? "fp8" : "bf16";
  const chipsPerNode = node ?? ASSUMED_CHIPS_PER_NODE;
  const measured = MEASURED_CHIPS.includes(id);
  return {
    id,
    kind: "hardware",
    title: name,
    summary: sentences(
      `${vendor} chip with ${memoryGb} GB at ${bandwidthTbS} TB/s.`,
      !measured && "The serving calibration does not cover it.",
      CHIP_NOTES[id],
    ),
    rows: [
      row(hardware.chipName, name, source),
      row(hardware.vendor, vendor, source),
      row(hardware.memoryGb, memoryGb, source),
      row(hardware.bandwidthTbS, bandwidthTbS, source),
      row(hardware.nativePrecision, nativePrecision, source),
      row(hardware.bf16Tflops, bf16, source),
      sourcedOr(hardware.fp8Tflops, fp8, bf16, "The chip has no fp8 arithmetic: the BF16 rate"),
      sourcedOr(hardware.fp4Tflops, fp4, bf16, "The chip has no fp4 arithmetic: the BF16 rate"),
      row(hardware.linkGbS, link, source),
      sourcedOr(hardware.chipsPerNode, node, chipsPerNode, "As in earlier NVL72 racks"),
      sourcedOr(hardware.scaleUpChips, domain, chipsPerNode, "PCIe only: one server"),
      chipsPerRack(domain, chipsPerNode, source),
      row(hardware.chipMeasured, measured, assumed("Coverage of the serving calibration")),
      chipHourPrice(id),
      ...ownershipRows({ id, tdpKw, rackScale: (domain ?? 0) > chipsPerNode }),
    ],
  };
}

function chipsPerRack(domain: number | null, chipsPerNode: number, source: Provenance): Row {
  if (domain === null || domain <= chipsPerNode) {
    return byDefault(hardware.chipsPerRack, "Servers are sold singly");
  }
  return domain > LARGEST_RACK
    ? row(hardware.chipsPerRack, ASSUMED_POD_RACK, assumed("One rack of a larger pod"))
    : row(hardware.chipsPerRack, domain, source);
}

/** The 3-year rent, since that one survey covers the most chips on the same terms. */
function chipHourPrice(chipId: string): Row {
  const rent = CHIP_ESTIMATES[chipId]?.threeYearRent;
  if (rent) {
    return row(hardware.chipHourPrice, rent, noted(SOURCES.inferenceXEstimates, "3-year rent"));
  }
  const onDemand = relabeled(marketRent(chipId), hardware.chipHourPrice);
  return { ...onDemand, ...noted(onDemand, "Median on-demand rent, for want of a 3-year one") };
}
