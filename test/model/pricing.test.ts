import fc from "fast-check";
import { asColumn, refusal, value } from "../support/functions";

const integer = (min: number, max: number) => fc.integer({ min, max });

test("PER_TASK equals the walk through every attempt", () => {
  const percent = (min: number) => integer(min, 100).map((x) => x / 100);
  fc.assert(
    fc.property(percent(1), percent(0), integer(1, 8), (first, retry, attempts) => {
      let [unsolved, spend] = [1, 0];
      for (let n = 0; n < attempts; n++) {
        spend += 2 * unsolved;
        unsolved *= 1 - (n === 0 ? first : retry);
      }
      expect(value("PER_TASK", 2, first, attempts, retry)).toBeCloseTo(spend / (1 - unsolved), 8);
      expect(value("PER_TASK", 2, first, attempts, retry, 50)).toBeCloseTo(
        spend + 50 * unsolved,
        8,
      );
    }),
  );
});

test("PTU_UNITS is the first size that carries the load, exact fits included", () => {
  fc.assert(
    fc.property(
      integer(0, 50),
      integer(0, 10),
      integer(0, 20),
      integer(1, 5),
      (rpm, tenths, minimum, step) => {
        // In whole numbers: a request weighs (10 − tenths) × 10 + 40, and a unit carries 20.
        let size = minimum;
        while (size * 20 < rpm * ((10 - tenths) * 10 + 40)) size += step;
        expect(value("PTU_UNITS", rpm, 100, 10, 20, 4, tenths / 10, 0, minimum, step)).toBe(size);
      },
    ),
  );
});

test("with no units, weighted demand at the weighted price costs what TOKEN_COST says", () => {
  const weighted = value("WEIGHTED_TOKENS", 9e6, 1e6, 5, 4e6, 0.1, 2e6, 1.25);
  const byHand = 3 * 2 + 4 * 0.2 + 2 * 2.5 + 10;
  expect(value("HYBRID_COST", weighted, 0, 180000, 0.3, 2)).toBeCloseTo(byHand, 9);
  expect(value("TOKEN_COST", 9e6, 1e6, 2, 10, 4e6, 0.2, 2e6, 2.5)).toBeCloseTo(byHand, 9);
});

describe("against brute force in whole numbers, where ties are exact", () => {
  const offer = fc.record({
    demand: fc.array(integer(0, 40), { minLength: 1, maxLength: 24 }),
    capacity: integer(1, 6),
    cost: integer(1, 12),
    price: integer(1, 6),
    minimum: integer(0, 12),
    step: integer(1, 5),
    // Money in tenths and hundredths makes 0.3 ÷ 0.1 and its kin appear.
    currency: fc.constantFrom(1, 10, 100),
  });

  function search({ demand, capacity, cost, price, minimum, step }: any) {
    const costOf = (size: number) =>
      demand.reduce(
        (total: number, d: number) =>
          total + size * cost + Math.max(0, d - size * capacity) * price,
        0,
      );
    let best = 0;
    for (let size = minimum; size <= 130; size += step)
      if (costOf(size) < costOf(best)) best = size;
    return { best, costOf };
  }
  const terms = (o: any) => [o.capacity * 1e6, o.cost / o.currency, o.price / o.currency];
  const tokens = (o: any) => asColumn(o.demand.map((d: number) => d * 1e6));

  test("COMMIT_UNITS finds the cheapest size, and the smaller of a tie", () => {
    let ties = 0;
    fc.assert(
      fc.property(offer, (o) => {
        const { best, costOf } = search(o);
        if (costOf(best) === costOf(best < o.minimum ? o.minimum : best + o.step)) ties++;
        expect(value("COMMIT_UNITS", tokens(o), ...terms(o), o.minimum, o.step)).toBe(best);
        expect(value("HYBRID_COST", tokens(o), best, ...terms(o))).toBeCloseTo(
          costOf(best) / o.currency,
          9,
        );
      }),
      { numRuns: 3000 },
    );
    expect(ties).toBeGreaterThan(30);
  });

  test("REGRET is the gap to the best size after scaling", () => {
    fc.assert(
      fc.property(
        offer,
        integer(0, 4),
        integer(1, 3),
        integer(1, 3),
        (o, k, demandFactor, priceFactor) => {
          const size = o.minimum + k * o.step;
          const scaled = {
            ...o,
            demand: o.demand.map((d) => d * demandFactor),
            price: o.price * priceFactor,
          };
          const { best, costOf } = search(scaled);
          const regret = value(
            "REGRET",
            tokens(o),
            size,
            ...terms(o),
            demandFactor,
            priceFactor,
            o.minimum,
            o.step,
          );
          expect(regret).toBeCloseTo((costOf(size) - costOf(best)) / o.currency, 8);
        },
      ),
      { numRuns: 500 },
    );
  });
});

test.each([10, 17])("REGRET refuses %d units, which are not on offer", (units) => {
  expect(refusal("REGRET", 1e6, units, 1, 1, 1, 1, 1, 15, 5)).toMatch(/must be a size on offer/);
});
