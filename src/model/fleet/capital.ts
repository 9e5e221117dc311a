import { calc, passed } from "../../calc";
import { NEGLIGIBLE_RATE } from "../units";

/** The level yearly payment that recovers an amount, as PMT gives it; straight-line at rate 0. */
export const levelPayment = calc(
  "Level payment",
  {
    amount: passed("Amount", "money"),
    rate: passed("Yearly rate", "share"),
    years: passed("Years", "years"),
    residualShare: passed("Share left at the end", "share"),
  },
  ({ amount, rate, years, residualShare }) => {
    /** Discount factor at the end [ratio] */
    const discount = 1 / (1 + rate) ** years;
    /** Annuity factor [years] */
    const annuityYears = rate * years < NEGLIGIBLE_RATE ? years : (1 - discount) / rate;
    /** Payment [per year] */
    const payment = (amount * (1 - residualShare * discount)) / annuityYears;
    return { payment };
  },
);
