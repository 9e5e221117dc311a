import fc from "fast-check";
import { EXAMPLE_DAY, EXAMPLE_OFFER } from "../../src/model/commitment/example";
import {
  exhaustiveCost,
  gapOf,
  ladderCases,
  termsFit,
} from "../../tools/validate/commitment/ladder-gap";
import { records, refusal } from "../support/functions";
import { anyDemand, anyOffer, bestSize, block, expectNear, simulate, total } from "./oracle";

const COST = "Cost (money)";
const PRESENT = "Present cost (money)";
const TERM = "Term (months)";
const HEADER = ["Term", "Unit cost"];

function ladder(...args: any[]) {
  const [all, flat, none, rest, ...slots] = records("LADDER", ...args);
  return {
    all,
    flat,
    none,
    rest,
    tranches: slots.filter((slot) => slot.Units + slot["Output units"] > 0),
  };
}

const anyTenors = fc.uniqueArray(
  fc.tuple(
    fc.constantFrom(1, 2, 3, 4, 6),
    fc.constantFrom(2, 2.5, 3, 4, 4.5),
    fc.constantFrom(0, 0.5),
  ),
  { minLength: 1, maxLength: 3, selector: ([term]) => term },
);

test("demand that doubles every year is met by a base and a top-up", () => {
  // Month 13 starts at 20 units and month 1 at 10. At a 100% break-even only the floor pays.
  const tenors = [HEADER, [12, 4.99], [24, 4.5]];
  const { tranches, all, flat } = ladder([[10e6]], EXAMPLE_OFFER, tenors, "Demand growth", 1);
  expect(tranches.map((each) => [each["Start month"], each[TERM], each.Units])).toEqual([
    [1, 24, 11],
    [13, 12, 9],
  ]);
  expect([flat[TERM], flat.Units]).toEqual([24, 11]);
  expectNear(flat[COST] - all[COST], 9 * 0.01 * 8760, all[COST]);
});

test("its cost is that of its tranches, simulated month by month, and never above flat or none", () => {
  fc.assert(
    fc.property(
      anyDemand,
      anyOffer,
      anyTenors,
      fc.constantFrom(6, 7, 12),
      (demand, offer, tenors, months) => {
        const terms = { ...offer, "Units held": 0, Term: months };
        const table = [[...HEADER, "Prepaid share"], ...tenors];
        const { all, flat, none, rest, tranches } = ladder(
          [demand],
          block(terms),
          table,
          "Ladder months",
          months,
        );

        const overflow = Array.from({ length: months }, (_, month) => {
          const inForce = tranches.filter(
            (t) => t["Start month"] <= month + 1 && month + 1 < t["Start month"] + t[TERM],
          );
          const now = {
            ...terms,
            Term: 1,
            "Unit cost": 0,
            "Demand factor": (1 + offer["Demand growth"]) ** (month / 12),
            "Price factor": (1 + offer["Price drift"]) ** (month / 12),
          };
          const run = simulate(demand, now, total(inForce.map((t) => t.Units)));
          expect(run.isOpen).toBe(true);
          expect(run.units === 0 || run.units >= offer["Minimum units"]).toBe(true);
          return run.cost;
        });
        const bought = tranches.map(
          (t) => t.Units * t[TERM] * 730 * tenors.find(([term]) => term === t[TERM])![1],
        );
        expectNear(all[COST], total(overflow) + total(bought));
        expectNear(all[PRESENT], rest[PRESENT] + total(tranches.map((t) => t[PRESENT])));
        expectNear(none[COST], simulate(demand, terms, 0).cost);
        expect(
          Math.max(...tranches.map((t) => t["Start month"] + t[TERM] - 1)),
        ).toBeLessThanOrEqual(months);
        expect(all[PRESENT]).toBeLessThanOrEqual(flat[PRESENT] * (1 + 1e-9));
        expect(flat[PRESENT]).toBeLessThanOrEqual(none[PRESENT] * (1 + 1e-9));
      },
    ),
    { numRuns: 200 },
  );
});

test("with one tenor for the whole ladder, it is the least-cost commitment", () => {
  fc.assert(
    fc.property(anyDemand, anyOffer, (demand, offer) => {
      const labels = ["Term", "Unit cost", "Commit discount", "Prepaid share"];
      const terms: any = { ...offer, Term: 12 };
      const best = bestSize(demand, terms);
      const { all, flat } = ladder([demand], block(terms), [
        labels,
        labels.map((label) => terms[label]),
      ]);
      expect(flat.Units).toBe(best.units);
      for (const row of [all, flat]) {
        expectNear(row[COST], best.cost);
        expectNear(row[PRESENT], best.present);
      }
    }),
  );
});

test("each leg gets its own tranches, and later ones follow the rate drift", () => {
  const legs = block({
    "Offer kind": "input and output",
    "Output unit capacity": 1e6,
    "Output unit cost": 4,
  });
  const tenors = [
    [...HEADER, "Output unit cost"],
    [12, 3, 4],
  ];
  const { tranches } = ladder(
    [
      [2e6, 5e6],
      [2e6, 5e6],
    ],
    EXAMPLE_OFFER,
    tenors,
    legs,
    "Ladder months",
    24,
    "Rate drift",
    -0.25,
  );
  expect(tranches.map((each) => [each.Units, each["Output units"], each[COST] / 8760])).toEqual([
    [2, 5, 26],
    [2, 5, 19.5],
  ]);
});

describe("against exhaustive search", () => {
  test("the search finds a staggered start, which the ladder's rule cannot", () => {
    // Demand passes one unit after month 1, and a five-month term fits from month 2.
    const level = 0.9 * 11 ** (1 / 12);
    const cost = exhaustiveCost({ demand: [0.9], growth: 10, drift: 0, tenors: [[5, 0.95]] });
    const onDemand = 0.9 + total([0, 1, 2, 3, 4].map((month) => level * 11 ** (month / 12)));
    expectNear(cost / 730, onDemand - 5 * 0.05);
  });

  test("where every term divides the length, the gap is small, and never below 0", () => {
    const gaps = ladderCases(40)
      .filter(termsFit)
      .map((each) => gapOf(each).ladder);
    expect(Math.min(...gaps)).toBeGreaterThan(-1e-9);
    expect(total(gaps) / gaps.length).toBeLessThan(0.005);
    expect(Math.max(...gaps)).toBeLessThan(0.03);
  });
});

test("empty rows and the order of the tenors change nothing", () => {
  const of = (...rows: any[]) =>
    ladder(EXAMPLE_DAY, EXAMPLE_OFFER, [HEADER, ...rows], "Demand growth", 3);
  expect(of([3, 3.2], ["", ""], [12, 3])).toEqual(of([12, 3], [3, 3.2]));
});

test.each([
  [
    [
      [12, 3],
      [12, 2],
    ],
    [],
    "tenors has the Term 12 twice",
  ],
  [[[12, 3]], ["Ladder months", 6], "Ladder months is 6"],
  [[[1.5, 3]], [], "Term in row 2 of tenors is 1.5"],
  [[["", ""]], [], "tenors has 0 terms"],
])("refuses the tenors %j %j", (rows, more, message) => {
  expect(refusal("LADDER", EXAMPLE_DAY, EXAMPLE_OFFER, [HEADER, ...rows], ...more)).toContain(
    message,
  );
});
