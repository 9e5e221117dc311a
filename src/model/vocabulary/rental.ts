import { number, text } from "../../calc/inputs";

const RATE = { above: 0 };
const TERM = { above: 0, atMost: 120, default: 12 };

/** Labels of what one provider charges for one chip on each rung. */
export const rental = {
  rentalName: text("Rental", "The chip and its provider.", ""),
  spotRate: number("Spot rate", "per chip-hour", "Rent of a chip that can be preempted.", RATE),
  onDemandRate: number("On-demand rate", "per chip-hour", "Rent with no commitment.", RATE),
  reservedRate: number("Reserved rate", "per chip-hour", "Rent over the reserved term.", RATE),
  reservedTermMonths: number("Reserved term", "months", "Length of the reservation.", TERM),
  bareMetalRate: number("Bare metal rate", "per chip-hour", "Rent of a dedicated server.", RATE),
  bareMetalTermMonths: number("Bare metal term", "months", "Length of the dedicated lease.", TERM),
  minimumChips: number("Minimum chips", "chips", "Fewest chips that the provider rents.", {
    atLeast: 1,
    whole: true,
    default: 1,
  }),
};
