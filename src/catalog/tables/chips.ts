import type { SourceId } from "../sources";

export type ChipSpec = readonly [
  id: string,
  name: string,
  vendor: "NVIDIA" | "AMD" | "Google",
  memoryGb: number,
  bandwidthTbS: number,
  bf16Tflops: number,
  fp8Tflops: number | null,
  fp4Tflops: number | null,
  linkGbS: number,
  chipsPerNode: number | null,
  scaleUpChips: number | null,
  tdpKw: number,
  source: SourceId,
];

/** Usable memory, dense arithmetic and one-way links. Null: the chip lacks it, or we do. */
// prettier-ignore
export const CHIP_SPECS: readonly ChipSpec[] = [
 //id            name                vendor    GB   TB/s   bf16   fp8     fp4     link  node  domain kW     source
  ["a100",       "A100 SXM 80GB",    "NVIDIA", 80,  2.039, 312,   null,   null,   300,  8,    8,     0.4,   "nvidiaSystems"],
  ["l4",         "L4",               "NVIDIA", 24,  0.3,   121,   242,    null,   32,   8,    null,  0.072, "nvidiaSystems"],
  ["l40s",       "L40S",             "NVIDIA", 48,  0.864, 362,   733,    null,   32,   8,    null,  0.35,  "nvidiaSystems"],
  ["h100",       "H100 SXM",         "NVIDIA", 80,  3.35,  989,   1979,   null,   450,  8,    8,     0.7,   "inferenceXSpecs"],
  ["h200",       "H200 SXM",         "NVIDIA", 141, 4.8,   989,   1979,   null,   450,  8,    8,     0.7,   "inferenceXSpecs"],
  ["b200",       "B200 SXM",         "NVIDIA", 180, 8,     2250,  4500,   9000,   900,  8,    8,     1,     "inferenceXSpecs"],
  ["b300",       "B300 SXM",         "NVIDIA", 268, 8,     2250,  4500,   13_500, 900,  8,    8,     1.2,   "inferenceXSpecs"],
  ["gb200",      "GB200 NVL72",      "NVIDIA", 186, 8,     2500,  5000,   10_000, 900,  4,    72,    1.2,   "inferenceXSpecs"],
  ["gb300",      "GB300 NVL72",      "NVIDIA", 278, 8,     2500,  5000,   15_000, 900,  4,    72,    1.4,   "inferenceXSpecs"],
  ["vr200",      "Vera Rubin NVL72", "NVIDIA", 288, 19.2,  4000,  17_500, 35_000, 1500, null, 72,    1.8,   "inferenceXPreviews"],
  ["rtx6000pro", "RTX PRO 6000",     "NVIDIA", 96,  1.792, 467.8, 935.6,  1871.2, 64,   8,    null,  0.6,   "nvidiaSystems"],
  ["mi300x",     "MI300X",           "AMD",    192, 5.3,   1307,  2615,   null,   448,  8,    8,     0.75,  "inferenceXSpecs"],
  ["mi325x",     "MI325X",           "AMD",    256, 6,     1307,  2615,   null,   448,  8,    8,     1,     "inferenceXSpecs"],
  ["mi355x",     "MI355X",           "AMD",    288, 8,     2516,  5033,   10_066, 538,  8,    8,     1.4,   "inferenceXSpecs"],
  ["tpuv7",      "TPU v7 Ironwood",  "Google", 206, 7.38,  2307,  4614,   null,   600,  4,    9216,  0.98,  "inferenceXPreviews"],
];

export interface ChipEstimates {
  /** Draw with the chip's share of host and network. */
  readonly allInKw: number;
  /** Cost of a chip-hour to an owner who buys at hyperscaler volume. */
  readonly ownedPerHour: number;
  readonly threeYearRent?: number;
}

/** SemiAnalysis's estimates. Its RTX PRO 6000 rent is below its own cost of owning, so is left out. */
export const CHIP_ESTIMATES: Readonly<Record<string, ChipEstimates | undefined>> = {
  h100: { allInKw: 1.37, ownedPerHour: 1.17, threeYearRent: 2 },
  h200: { allInKw: 1.37, ownedPerHour: 1.22, threeYearRent: 2.9 },
  b200: { allInKw: 1.71, ownedPerHour: 1.73, threeYearRent: 3.7 },
  b300: { allInKw: 1.9, ownedPerHour: 2.26, threeYearRent: 4.25 },
  gb200: { allInKw: 1.87, ownedPerHour: 1.86, threeYearRent: 4 },
  gb300: { allInKw: 2.12, ownedPerHour: 2.31, threeYearRent: 5 },
  vr200: { allInKw: 3.3, ownedPerHour: 3.61, threeYearRent: 8.5 },
  rtx6000pro: { allInKw: 0.975, ownedPerHour: 0.68 },
  mi300x: { allInKw: 1.39, ownedPerHour: 0.95, threeYearRent: 1.3 },
  mi325x: { allInKw: 1.69, ownedPerHour: 1.1, threeYearRent: 1.6 },
  mi355x: { allInKw: 2.09, ownedPerHour: 1.5, threeYearRent: 2.9 },
  tpuv7: { allInKw: 1.207, ownedPerHour: 1.21, threeYearRent: 2 },
};

export interface SystemPrice {
  readonly price: number;
  readonly chips: number;
  readonly source: SourceId;
}

/** Whole servers or racks. */
export const SYSTEM_PRICES: Readonly<Record<string, SystemPrice | undefined>> = {
  l40s: { price: 52_390.5, chips: 4, source: "lenovoPrices" },
  h100: { price: 250_141.8, chips: 8, source: "lenovoPrices" },
  h200: { price: 277_897.75, chips: 8, source: "lenovoPrices" },
  b200: { price: 338_495.75, chips: 8, source: "lenovoPrices" },
  b300: { price: 461_567.5, chips: 8, source: "lenovoPrices" },
  gb200: { price: 3_100_000, chips: 72, source: "semiAnalysisCapex" },
};

/** Chips with measurements in the serving calibration. */
export const MEASURED_CHIPS = ["h100", "h200", "b200", "b300", "mi300x", "mi325x", "mi355x"];

export const CHIP_NOTES: Readonly<Record<string, string | undefined>> = {
  vr200: "A preview product; its memory is physical, not usable.",
  rtx6000pro: "Its bandwidth has one source only.",
  tpuv7: "The cost of owning is for a buyer outside Google.",
};
