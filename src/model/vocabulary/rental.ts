import { number, text, type NumberInput } from "../../calc/inputs";

const TERM = { above: 0, atMost: 120, default: 12 };

const rate = (label: string, rent: string): NumberInput =>
  number(label, "per chip-hour", `${rent}; 0 if it is not offered.`, { atLeast: 0, default: 0 });

/** Labels of what one provider charges for one chip on each rung. */
export const rental = {
  rentalName: text("Rental", "The chip and its provider.", ""),
  spotRate: rate("Spot rate", "Rent of a chip that can be preempted"),
  onDemandRate: rate("On-demand rate", "Rent with no commitment"),
  reservedRate: rate("Reserved rate", "Rent over the reserved term"),
  reservedTermMonths: number("Reserved term", "months", "Length of the reservation.", TERM),
  bareMetalRate: rate("Bare metal rate", "Rent of a dedicated server"),
  bareMetalTermMonths: number("Bare metal term", "months", "Length of the dedicated lease.", TERM),
  minimumChips: number("Minimum chips", "chips", "Fewest chips that the provider rents.", {
    atLeast: 1,
    whole: true,
    default: 1,
  }),
};
