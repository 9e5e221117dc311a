/** An offer simulated hour by hour and month by month, with none of the model's shortcuts. */
import fc from "fast-check";

export type Terms = Record<string, any>;
export const block = (terms: Terms) => Object.entries(terms);
export const total = (values: number[]) => values.reduce((a, b) => a + b, 0);

const DEFAULTS: Terms = {
  "Offer kind": "provisioned",
  "Commit discount": 0,
  "Burst loss": 0,
  "Minimum units": 0,
  "Unit increment": 1,
  "Units held": 0,
  "Prepaid share": 0,
  "Overflow allowed": true,
  "Overflow price share": 1,
  Coverage: 0.95,
  "Demand factor": 1,
  "Price factor": 1,
  "Demand growth": 0,
  "Price drift": 0,
  "Cost of capital": 0,
};

/** One leg, with `units` bought on top of those held. */
export function simulate(demand: number[], given: Terms, units: number) {
  const t = { ...DEFAULTS, ...given };
  const all = t["Units held"] + units;
  const rate = t["Unit cost"] * (1 - t["Commit discount"]);
  const prepaid = t["Prepaid share"] * units * rate * 730 * t.Term;
  const priceShare = all > 0 && t["Overflow allowed"] ? t["Overflow price share"] : 1;
  const needed = t["Overflow allowed"] ? (priceShare < 1 ? t.Coverage : 0) : 1;
  const sums = { cost: 0, present: prepaid, served: 0, overflow: 0, idle: 0, idleCost: 0 };
  let covered = 1;
  for (let month = 0; month < t.Term; month++) {
    const hours = 730 * Math.min(1, t.Term - month);
    const priceLevel = t["Price factor"] * (1 + t["Price drift"]) ** (month / 12);
    const demandLevel = t["Demand factor"] * (1 + t["Demand growth"]) ** (month / 12);
    const bought = t["Offer kind"] === "spend" ? 1 / priceLevel : 1;
    const capacity = all * t["Unit capacity"] * (1 - t["Burst loss"]) * bought;
    const tokens = demand.map((hour) => hour * demandLevel);
    const monthly = (each: (hour: number) => number) =>
      (total(tokens.map(each)) * hours) / demand.length;
    const overflow = monthly((hour) => Math.max(0, hour - capacity));
    const idle = monthly((hour) => Math.max(0, capacity - hour));
    const cost =
      all * rate * hours + (overflow * t["Overflow price"] * priceLevel * priceShare) / 1e6;
    const due = cost - t["Prepaid share"] * units * rate * hours;
    sums.cost += cost;
    sums.present += due / (1 + t["Cost of capital"]) ** (Math.min(month + 1, t.Term) / 12);
    sums.served += monthly((hour) => Math.min(hour, capacity));
    sums.overflow += overflow;
    sums.idle += idle;
    sums.idleCost += all > 0 ? (all * rate * idle) / capacity : 0;
    const clear = tokens.filter((hour) => hour <= capacity * (1 + 1e-12)).length;
    covered = Math.min(covered, clear / demand.length);
  }
  return { units, ...sums, covered, isOpen: all === 0 || covered >= needed - 1e-12 };
}

/** Every size on offer up to the first that carries the peak, smallest first. */
export function everySize(demand: number[], given: Terms) {
  const t = { ...DEFAULTS, ...given };
  const short = t["Minimum units"] - t["Units held"];
  const sizes = [simulate(demand, t, 0)];
  do {
    const first = short > 0 ? short : t["Unit increment"];
    sizes.push(simulate(demand, t, first + (sizes.length - 1) * t["Unit increment"]));
  } while (sizes.at(-1)!.covered < 1);
  return sizes;
}

export function bestSize(demand: number[], given: Terms) {
  const open = everySize(demand, given).filter(({ isOpen }) => isOpen);
  const least = Math.min(...open.map(({ present }) => present));
  return open.find(({ present }) => present <= least * (1 + 1e-11))!;
}

const percent = (min: number, max: number) => fc.integer({ min, max }).map((n) => n / 100);
const sometimes = <T>(arbitrary: fc.Arbitrary<T>, usual: T) =>
  fc.oneof(fc.constant(usual), arbitrary);

/** Round figures, so that sizes meet demand exactly and costs tie. */
export const anyDemand = fc
  .array(fc.nat(12), { minLength: 2, maxLength: 10 })
  .filter((hours) => hours.some(Boolean))
  .map((hours) => hours.map((millions) => millions * 1e6));

export const anyOffer = fc.record({
  "Offer kind": fc.constantFrom("provisioned", "GPU hours", "spend"),
  "Unit capacity": fc.constant(1e6),
  "Unit cost": fc.constantFrom(1, 2, 2.5, 3, 4, 5, 6),
  "Overflow price": fc.constant(5),
  Term: fc.constantFrom(0.25, 1, 2.5, 12),
  "Commit discount": sometimes(percent(0, 40), 0),
  "Burst loss": sometimes(percent(0, 40), 0),
  "Minimum units": sometimes(fc.nat(5), 0),
  "Unit increment": fc.constantFrom(1, 1, 2, 0.5),
  "Units held": sometimes(fc.nat(4), 0),
  "Prepaid share": sometimes(percent(0, 100), 0),
  "Overflow allowed": fc.constantFrom(true, true, true, false),
  "Overflow price share": fc.constantFrom(1, 1, 1, 0.4),
  Coverage: fc.constantFrom(0.5, 0.8, 0.95),
  "Demand growth": sometimes(percent(-60, 200), 0),
  "Price drift": sometimes(percent(-50, 30), 0),
  "Cost of capital": sometimes(percent(0, 30), 0),
});

/** To nine digits of `scale`, which is the figure itself unless it is a difference of larger ones. */
export function expectNear(actual: number, expected: number, scale = expected) {
  expect(Math.abs(actual - expected)).toBeLessThanOrEqual(1e-9 * Math.max(Math.abs(scale), 1));
}
