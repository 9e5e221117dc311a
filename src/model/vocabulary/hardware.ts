import { choice, number, text, toggle } from "../../calc/inputs";

const RATE = { above: 0 };
const COUNT = { atLeast: 1, whole: true } as const;

/** Labels of one accelerator. Figures are per chip. */
export const hardware = {
  chipName: text("Chip", "Name of the accelerator.", ""),
  vendor: choice("Vendor", "Maker of the chip.", ["NVIDIA", "AMD", "Google", "other"], "other"),
  memoryGb: number("Memory", "GB", "Usable memory of one chip.", RATE),
  bandwidthTbS: number("Bandwidth", "TB/s", "Peak memory bandwidth of one chip.", RATE),
  nativePrecision: choice(
    "Native precision",
    "Narrowest format the chip computes in. Narrower weights run at the BF16 rate.",
    ["bf16", "fp8", "fp4"],
  ),
  bf16Tflops: number("BF16 compute", "TFLOPS", "Dense arithmetic rate in bf16.", RATE),
  fp8Tflops: number("FP8 compute", "TFLOPS", "Dense arithmetic rate on fp8 weights.", RATE),
  fp4Tflops: number("FP4 compute", "TFLOPS", "Dense arithmetic rate on fp4 weights.", RATE),
  linkGbS: number("Link bandwidth", "GB/s", "One-way bandwidth from chip to chip.", RATE),
  chipsPerNode: number("Chips per node", "chips", "Chips in one server.", COUNT),
  scaleUpChips: number("Scale-up domain", "chips", "Chips that share the fast link.", COUNT),
  chipsPerRack: number(
    "Chips per rack",
    "chips",
    "Chips in a system that is sold by the rack; 0 where servers are sold singly.",
    { atLeast: 0, whole: true, default: 0 },
  ),
  chipMeasured: toggle("Chip measured", "Whether the calibration data covers this chip.", false),
  chipHourPrice: number("Chip-hour price", "per chip-hour", "What you pay for a chip.", RATE),
  marketRent: number(
    "Market rent",
    "per chip-hour",
    "Median on-demand rate across providers, hyperscalers left out.",
    RATE,
  ),
  publishedChipHourCost: number(
    "Published chip-hour cost",
    "per chip-hour",
    "An analyst's cost of owning the chip at hyperscaler volume: a floor for cross-checks.",
    RATE,
  ),
};
