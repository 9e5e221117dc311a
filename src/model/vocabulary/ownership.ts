import { number, share } from "../../calc/inputs";

/** Labels of what it costs to own and house a chip. */
export const ownership = {
  systemCapex: number("System capex", "per chip", "Server purchase price, per chip.", { above: 0 }),
  networkingCapex: number("Networking capex", "per chip", "Network and storage purchase price.", {
    atLeast: 0,
    default: 0,
  }),
  powerDrawKw: number(
    "Power draw",
    "kW per chip",
    "Draw at load, with the chip's share of host and network, before PUE.",
    { above: 0 },
  ),
  standbyShare: share("Standby share", "Share of the power draw that an idle chip still takes."),
  pue: number("PUE", "ratio", "Site power divided by IT power.", { atLeast: 1 }),
  electricityPrice: number("Electricity price", "per kWh", "Price of power at the site.", {
    above: 0,
  }),
  coloPrice: number("Colo price", "per kW-month", "Rent or cost of data center space.", {
    above: 0,
  }),
  otherOpex: number("Other opex", "per chip-year", "Maintenance and other running costs.", {
    atLeast: 0,
    default: 0,
  }),
  economicLifeYears: number("Economic life", "years", "Years over which capex is recovered.", {
    above: 0,
    atMost: 50,
  }),
  residualShare: share("Residual share", "Share of capex recovered at the end of the life.", {
    default: 0,
  }),
  costOfCapital: share("Cost of capital", "Yearly discount rate."),
};
