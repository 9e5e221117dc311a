import fc from "fast-check";
import { listProfiles, offerAtMix } from "../../src/catalog";
import { valueOf } from "../../src/catalog/types";
import { EXAMPLE_DAY, EXAMPLE_OFFER } from "../../src/model/commitment/example";
import { asColumn, records, refusal, report, spill, value } from "../support/functions";
import {
  anyDemand,
  anyOffer,
  bestSize,
  block,
  everySize,
  expectNear,
  simulate,
  total,
} from "./oracle";

const forAnyCase = (check: (demand: number[], terms: any) => void, numRuns = 150) =>
  fc.assert(fc.property(anyDemand, anyOffer, check), { numRuns });
const options = (...args: any[]) =>
  Object.fromEntries(records("COMMIT_OPTIONS", ...args).map((row) => [row.Option, row]));
const example = (...more: any[]) => report("COMMIT_REPORT", EXAMPLE_DAY, EXAMPLE_OFFER, ...more);

describe("against a simulation of every size", () => {
  test("the size has the least present cost, and a tie goes to the smaller", () => {
    forAnyCase((demand, terms) => {
      const best = bestSize(demand, terms);
      const found = report("COMMIT_REPORT", [demand], block(terms));
      expect(found["Units to buy"]).toBe(best.units);
      expectNear(found.Cost, best.cost);
      expectNear(found["Present cost"], best.present);
      expectNear(found.Saving, simulate(demand, terms, 0).cost - best.cost, best.cost);
      expectNear(found["Idle cost"], best.idleCost, best.cost);
      expectNear(found.Served, best.served, found.Demand);
      expectNear(found.Overflow, best.overflow, found.Demand);
      expectNear(found.Idle, best.idle, found.Capacity);
      expectNear(found.Demand, best.served + best.overflow);
      expectNear(found.Capacity, best.served + best.idle);
      expect(found.Recommendation).toBe(best.units > 0 ? "Commit" : "Do not commit");
      for (const side of ["more", "fewer"]) {
        expect(found[`Present cost at one size ${side}`]).toBeGreaterThan(
          best.present * (1 - 1e-9),
        );
      }
    }, 400);
  });

  test("the five options are the sizes that their names say", () => {
    forAnyCase((demand, terms) => {
      const sizes = everySize(demand, terms);
      const expected = {
        None: sizes[0],
        Floor: sizes.findLast(({ idle }) => idle < 1e-3) ?? sizes[0],
        "Least cost": bestSize(demand, terms),
        Coverage: sizes.find(({ covered }) => covered >= terms.Coverage)!,
        Peak: sizes.find(({ covered }) => covered === 1)!,
      };
      const found = options([demand], block(terms));
      expect(Object.keys(found)).toEqual(Object.keys(expected));
      for (const [name, size] of Object.entries(expected)) {
        expect([name, found[name].Units]).toEqual([name, size.units]);
        expect(found[name].Status === "open").toBe(size.isOpen);
        expectNear(found[name]["Cost (money)"], size.cost);
        if (name === "Floor" && size.units > 0) expect(found[name]["Idle cost (money)"]).toBe(0);
        expectNear(found[name]["Overflow share"], size.overflow / (size.served + size.overflow));
        expectNear(found[name].Utilization, size.served && size.served / (size.served + size.idle));
      }
    });
  });

  test("the months sum to the term, and cash sums to expense", () => {
    forAnyCase((demand, terms) => {
      const best = bestSize(demand, terms);
      const months = records("COMMIT_SCHEDULE", [demand], block(terms));
      const sum = (heading: string) => total(months.map((month) => month[heading]));
      expect(months).toHaveLength(Math.ceil(terms.Term));
      expectNear(sum("Expense (money)"), best.cost);
      expectNear(sum("Cash (money)"), best.cost);
      expectNear(sum("Present cost (money)"), best.present);
      expectNear(sum("Served (weighted tokens)"), best.served, best.served + best.overflow);
      expectNear(sum("Overflow (weighted tokens)"), best.overflow, best.served + best.overflow);
      expectNear(sum("Capacity (weighted tokens)"), best.served + best.idle);
      expectNear(sum("Cost without committing (money)"), simulate(demand, terms, 0).cost);
      expect(months.at(-1)).toMatchObject({
        "Obligation left (money)": 0,
        "Prepaid balance (money)": 0,
      });
    });
  });

  test("loss if wrong and regret follow the signed size into the stress", () => {
    forAnyCase((demand, terms) => {
      const { units, cost } = bestSize(demand, terms);
      const found = report("COMMIT_REPORT", [demand], block(terms));
      for (const [name, label, factor] of [
        ["demand", "Demand factor", 0.5],
        ["price", "Price factor", 0.7],
      ] as const) {
        const stressed = { ...terms, [label]: factor };
        const signed = simulate(demand, stressed, units);
        const loss = signed.cost - simulate(demand, stressed, 0).cost;
        expectNear(found[`Saving at stress ${name}`], -loss, cost);
        expectNear(found[`Loss at stress ${name}`], Math.max(0, loss), cost);
        const regret = value(
          "COMMIT_REGRET",
          [demand],
          block(terms),
          "Units to buy",
          units,
          `Stress ${name} factor`,
          factor,
        );
        expectNear(regret, signed.present - bestSize(demand, stressed).present, cost);
      }
    });
  });

  test("the size tested pays just above each flip, and not just below it", () => {
    forAnyCase((demand, terms) => {
      const found = report("COMMIT_REPORT", [demand], block(terms));
      for (const name of ["Demand", "Price"]) {
        const saving = (factor: number) => {
          const moved = { ...terms, [`${name} factor`]: factor };
          const unsigned = simulate(demand, moved, 0).present;
          return 1 - simulate(demand, moved, found["Units tested"]).present / unsigned;
        };
        const flip = found[`${name} that flips the answer`];
        if (flip !== "never") {
          expect(saving(flip * 1.001)).toBeGreaterThan(0);
          expect(saving(flip * 0.999)).toBeLessThan(1e-9);
        } else if (terms["Overflow allowed"] && terms["Overflow price share"] === 1) {
          expect(saving(5000)).toBeLessThan(1e-9);
        }
      }
    });
  });

  test("the search finds one size among a million", () => {
    const demand = Array.from({ length: 50 }, (_, hour) => 1e6 * (1 + ((hour * 37) % 50)));
    const terms = {
      "Unit capacity": 50,
      "Unit cost": 1.5e-4,
      "Overflow price": 5,
      Term: 36,
      "Demand growth": 1,
    };
    const units = report("COMMIT_REPORT", [demand], block(terms))["Units to buy"];
    const cost = (size: number) => simulate(demand, terms, size).present;
    expect(units).toBeGreaterThan(5e5);
    expect(Math.min(cost(units - 1), cost(units + 1))).toBeGreaterThan(cost(units) * (1 - 1e-11));
  });
});

describe("COMMIT_REPORT by hand", () => {
  test("a commitment", () => {
    expect(example()).toMatchObject({
      Recommendation: "Commit",
      Reason:
        "3 units would be 77.8% used against a break-even of 60.0%, and would save 23,360 over the term.",
      "What would flip it":
        "It stops paying if demand falls by 22.9%, or if the on-demand price falls by 22.9%.",
      "Total obligation": 3 * 3 * 8760,
      "Break-even utilization": expect.closeTo(0.6, 9),
      "Loss at stress price": expect.closeTo((216 - 0.7 * 280) * 365, 6),
      "Demand that flips the answer": expect.closeTo(216 / 280, 9),
      "Overflow price that flips the answer": expect.closeTo((5 * 216) / 280, 9),
    });
  });

  test("use that comes after a price fall raises the break-even", () => {
    // Each month, demand grows by a fifth from half a unit and the price falls by a sixth from 5.
    // So the unit is 50%, 60% and 72% used and avoids 2.5 an hour throughout, but costs 2.55.
    const outlook = { "Demand growth": 1.2 ** 12 - 1, "Price drift": 1.2 ** -12 - 1 };
    const terms = block({ "Unit cost": 2.55, Term: 3, ...outlook });
    const found = report("COMMIT_REPORT", 5e5, EXAMPLE_OFFER, terms);
    expect(found["Break-even utilization"]).toBeCloseTo(((1.82 / 3) * 2.55) / 2.5, 9);
    expect(found.Reason).toMatch(/60.7% used against a break-even of 61.9%, and would cost/);
  });

  test("the units pay exactly when their utilization is above the break-even", () => {
    forAnyCase((demand, drawn) => {
      const found = report(
        "COMMIT_REPORT",
        [demand],
        block({ ...drawn, "Overflow price share": 1 }),
      );
      const lead = found["Utilization of the units tested"] - found["Break-even utilization"];
      if (Math.abs(lead) > 1e-9)
        expect(found.Reason).toMatch(lead > 0 ? /would save/ : /would cost/);
    });
  });

  test("a unit that no price would pay for still says what demand would", () => {
    // Above 3 held units, a fourth needs 14.4 million a day in the 16 busy hours: 3.9 ÷ 3.
    expect(example("Units held", 3)).toMatchObject({
      "What would flip it": "It would pay if demand grows to 1.30 times the plan.",
      "Price that flips the answer": "never",
    });
  });

  test("a Units to buy of 0, perhaps a blank cell, is named when committing would pay", () => {
    expect(example("Units to buy", 0).Reason).toMatch(/^Units to buy is given as 0\..*would save/);
  });

  test("a price drift typed as a whole percentage is refused", () => {
    expect(refusal("COMMIT_REPORT", EXAMPLE_DAY, EXAMPLE_OFFER, "Price drift", 5)).toMatch(
      /Price drift is 5;.*Did you mean 5%\?/,
    );
  });

  test("no commitment says what would make one pay", () => {
    // 6 units cost 432 a day, and would serve all 280 of the traffic.
    expect(example("Minimum units", 6)).toMatchObject({
      Recommendation: "Do not commit",
      Reason:
        "The smallest commitment, 6 units, would be 38.9% used against a break-even of 60.0%, and would cost 55,480 more over the term.",
      "What would flip it":
        "It would pay if demand grows to 1.54 times the plan, or if the on-demand price rises by 54.3%.",
      "Units to buy": 0,
      "Total obligation": 0,
      Saving: 0,
      "Loss at stress demand": 0,
      "Demand that flips the answer": expect.closeTo(432 / 280, 9),
    });
  });

  test("above a break-even of 100% no demand is enough", () => {
    expect(example("Unit cost", 6)).toMatchObject({
      "Demand that flips the answer": "never",
      "What would flip it":
        "It would pay if the on-demand price rises by 20.0%; demand alone would not do it.",
    });
  });

  test("an exact tie is no reason to sign", () => {
    expect(example("Unit cost", 5)).toMatchObject({
      Recommendation: "Do not commit",
      "Units to buy": 0,
    });
    // The second and third units are busy for 16 hours in 24, which is just their break-even.
    expect(example("Unit cost", 2, "Overflow price", 3)["Units to buy"]).toBe(1);
  });

  test("prepayment can turn a saving into a loss in present value", () => {
    const narrow = ["Unit cost", 4.9, "Cost of capital", 0.1];
    expect(example(...narrow)["Units to buy"]).toBe(1);
    expect(example(...narrow, "Prepaid share", 1)).toMatchObject({
      "Units to buy": 0,
      "Saving of the units tested": expect.closeTo(876, 6),
    });
  });

  test("a size of the user's own is priced, and judged", () => {
    expect(example("Units to buy", 5)).toMatchObject({
      Recommendation: "Do not commit",
      "Units to buy": 5,
      Saving: expect.closeTo((280 - 360) * 365, 6),
    });
    expect(example("Units to buy", 1, "Overflow allowed", false)).toMatchObject({
      Recommendation: "Do not commit",
      Reason: expect.stringContaining("would turn traffic away"),
    });
  });

  test("a price cut leaves spend unspent, where it only makes units dear", () => {
    const halved = ["Units to buy", 3, "Price factor", 0.5];
    expect(example(...halved).Utilization).toBeCloseTo(56 / 72, 9);
    expect(example(...halved, "Offer kind", "spend").Utilization).toBeCloseTo(28 / 72, 9);
  });
});

describe("separate input and output units", () => {
  const legs = {
    "Offer kind": "input and output",
    "Output unit capacity": 2e6,
    "Output unit cost": 7,
    "Minimum output units": 2,
  };
  const asOutput = (terms: any) => ({
    ...terms,
    "Unit capacity": 2e6,
    "Unit cost": 7,
    "Minimum units": 2,
    "Unit increment": 1,
    "Units held": 0,
  });

  test("each leg is sized on its own hours", () => {
    forAnyCase((input, offer) => {
      const output = input.toReversed().map((hour, index) => hour + 1e6 * index);
      const terms = { ...offer, ...legs };
      const [first, second] = [bestSize(input, terms), bestSize(output, asOutput(terms))];
      const found = report(
        "COMMIT_REPORT",
        input.map((hour, i) => [hour, output[i]]),
        block(terms),
      );
      expect([found["Units to buy"], found["Output units to buy"]]).toEqual([
        first.units,
        second.units,
      ]);
      expectNear(found["Present cost"], first.present + second.present);
      expectNear(found["Idle cost"], first.idleCost + second.idleCost, found.Cost);
    }, 80);
  });

  test("one column is split by Output leg share", () => {
    const offer = [
      ...EXAMPLE_OFFER,
      ...block({ ...legs, "Output leg share": 0.75, "Minimum output units": 0 }),
    ];
    const hours = (EXAMPLE_DAY[0] as number[]).map((hour) => 4 * hour);
    const pair = hours.map((hour) => [hour / 4, (3 * hour) / 4]);
    for (const [id, ...more] of [
      ["COMMIT_OPTIONS"],
      ["COMMIT_SCHEDULE"],
      ["RESERVE_DECISION"],
      ["INFILL", "Deferrable work", 9e7],
    ]) {
      const rounded = (demand: any) =>
        spill(id as string, demand, offer, ...more)
          .flat()
          .map((x) => (typeof x === "number" ? x.toPrecision(9) : x));
      expect(rounded(asColumn(hours))).toEqual(rounded(pair));
    }
  });
});

describe("offers of the catalog", () => {
  const mix = { input: 9e8, cached: 4e8, cacheWrite: 1e8, output: 6e7 };
  test.each(["provisioned", "input and output", "GPU hours", "spend"])(
    "%s: with no units the cost is TOKEN_COST",
    (kind) => {
      const listed = listProfiles("offer").find((one) => valueOf(one, "Offer kind") === kind)!;
      const offer = offerAtMix(listed, mix, { source: "Test", asOf: "2026", basis: "assumed" });
      const of = (label: string) => valueOf(offer, label);
      const weighted = value(
        "WEIGHTED_TOKENS",
        mix.input,
        mix.output,
        of("Output weight"),
        mix.cached,
        of("Cached weight"),
        mix.cacheWrite,
        of("Cache write weight"),
      );
      const cost = value(
        "TOKEN_COST",
        mix.input,
        mix.output,
        of("Offer input price"),
        of("Offer output price"),
        mix.cached,
        of("Offer cached price"),
        mix.cacheWrite,
        of("Offer cache write price"),
      );
      const found = options(
        [[weighted / 4], [(3 * weighted) / 4]],
        offer.rows.map((row) => [row.label, row.value]),
      );
      expectNear(found.None["Cost on past demand (money)"], cost);
    },
  );
});

test("with no growth or discounting, the offer functions agree with the small ones", () => {
  fc.assert(
    fc.property(anyDemand, fc.nat(4), fc.constantFrom(1, 2.5, 4), (hours, minimum, unitCost) => {
      const terms = [
        ...EXAMPLE_OFFER.filter(([label]) => label !== "Unit cost"),
        ["Unit cost", unitCost],
        ["Minimum units", minimum],
      ];
      const found = options([hours], terms);
      const units = value("COMMIT_UNITS", [hours], 1e6, unitCost, 5, minimum);
      expect(found["Least cost"].Units).toBe(units);
      expect(found.Coverage.Units).toBe(value("COVER_UNITS", [hours], 1e6, 0.95, minimum));
      expectNear(
        found["Least cost"]["Cost on past demand (money)"],
        value("HYBRID_COST", [hours], units, 1e6, unitCost, 5),
      );
    }),
  );
});

test("a row against a column gives a regret grid that is 0 on the plan", () => {
  const grid = spill(
    "COMMIT_REGRET",
    EXAMPLE_DAY,
    EXAMPLE_OFFER,
    "Units to buy",
    3,
    "Stress demand factor",
    [[0.5], [1]],
    "Stress price factor",
    [[0.5, 1]],
  );
  // At half the price no unit pays, so the best is all on demand: 70 or 140 a day.
  expect(grid.flat().map((regret) => Math.round(regret / 365))).toEqual([146, 104, 76, 0]);
});

test.each([
  [
    ["Units to buy", 2.5],
    "Units to buy is 2.5; it must be a size on offer: 0, or 1 plus a multiple of 1.",
  ],
  [["Output units to buy", 1], "Output units to buy is 1; it must be 0"],
  [["Offer kind", "input and output"], "Output unit capacity or Output unit cost is 0"],
  [
    ["Offer kind", "input and output", "Output unit capacity", 1, "Output unit cost", 1],
    "Output leg share is 0",
  ],
  [["Output leg share", 0.3], "both must be 0 when Offer kind is provisioned"],
  [["Demand growth", 40], "Did you mean 40%?"],
])("refuses %j", (more, message) => {
  expect(refusal("COMMIT_REPORT", EXAMPLE_DAY, EXAMPLE_OFFER, ...more)).toContain(message);
});

test("one leg takes a second column only if it is empty", () => {
  const pair = (second: number) => [
    [1e6, second],
    [3e6, 0],
  ];
  expect(report("COMMIT_REPORT", pair(0), EXAMPLE_OFFER)["Units to buy"]).toBe(1);
  expect(refusal("COMMIT_REPORT", pair(1), EXAMPLE_OFFER)).toContain("demand has two columns");
});
