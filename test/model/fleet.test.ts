import fc from "fast-check";
import { EXAMPLE_FLEET as FLEET, EXAMPLE_SHAPE as SHAPE } from "../../src/model/fleet/example";
import { asColumn, records, refusal, report, value } from "../support/functions";

const percent = (min = 0, max = 100) => fc.integer({ min, max }).map((x) => x / 100);
const total = (rows: any[], heading: string) =>
  rows.reduce((sum, row) => sum + (row[heading] || 0), 0);

const switches = fc.record({
  "Spare fill rate": percent(),
  "Sellable share": percent(1),
  "Spot price share": percent(1),
  Cannibalization: percent(),
  "License share": percent(0, 60),
  "Residual share": percent(),
  "Cost of capital": percent(0, 30),
  "Other opex": fc.nat(9000),
  "Egress on input": fc.boolean(),
  "Stays powered": fc.boolean(),
  "Weight weekends": fc.boolean(),
});

/** The method as the contract states it, term by term, for the example fleet. */
function byContract(s: any) {
  const N = (512 * 2000 * 8760 * 3600) / 1e6;
  const standby = s["Stays powered"] ? 0.3 : 0;
  const power = (x: number) => 512 * 1.71 * 1.3 * 8760 * 0.09 * (standby + (1 - standby) * x);
  const colo = 512 * 1.71 * 12 * 190;
  const opex = (x: number) =>
    power(x) + colo + 512 * s["Other opex"] + N * x * 0.18 * (s["Egress on input"] ? 1 : 1 / 9);
  const capex = 512 * 50000;
  const discounts = [1, 2, 3, 4, 5].map((year) => (1 + s["Cost of capital"]) ** -year);
  const capital =
    (capex * (1 - s["Residual share"] * discounts[4])) / discounts.reduce((a, b) => a + b);
  const v = (opex(1) - opex(0)) / N;
  const keep = 1 - s["License share"];
  const spotKeep = keep - 0.01;
  const P = (8 * (0.4 * 1.4 + 0.6 * 0.26) + 4.4) / 9;
  const u = 0.8 * (s["Weight weekends"] ? (5 * 65 + 2 * 45) / 700 : 0.65);
  const R = N * u * P;
  const cash = R * keep - opex(u);
  const p = P * s["Spot price share"];
  const f = Math.max(0, s["Sellable share"] - u) * s["Spare fill rate"];
  const m = u * s.Cannibalization;
  const R2 = N * ((u - m) * P + (f + m) * p);
  const cash2 = N * ((u - m) * P * keep + (f + m) * p * spotKeep) - opex(u + f);
  return {
    "List price": P,
    "Average utilization": u,
    Revenue: R,
    "Power and colo": power(u) + colo,
    "Cost at full load": (opex(1) + capital) / N,
    "Gross margin": (cash - capital) / R,
    "Margin at full load": keep - (opex(1) + capital) / N / P,
    ROIC: cash / capex,
    "Spot price": p,
    "Spot revenue": N * f * p,
    "Revenue lift": R2 / R - 1,
    "Blended margin": (cash2 - capital) / R2,
    "Spot margin": spotKeep - v / p,
    "ROIC with Spot": cash2 / capex,
    "ROIC lift": (cash2 - cash) / capex,
    "Spot floor price": v / spotKeep,
    "Revenue per chip-hour": R / 512 / 8760,
  };
}

describe("SPOT_REPORT", () => {
  test("follows the stated method under every switch", () => {
    fc.assert(
      fc.property(switches, (s) => {
        const rows = report("SPOT_REPORT", FLEET, SHAPE, Object.entries(s));
        for (const [label, expected] of Object.entries(byContract(s))) {
          expect([label, rows[label]]).toEqual([label, expect.closeTo(expected, 6)]);
        }
      }),
    );
  });

  test("with zero fill and no cannibalization, SPOT_ROIC is today's ROIC", () => {
    fc.assert(
      fc.property(switches, (s) => {
        const args = [
          FLEET,
          SHAPE,
          Object.entries({ ...s, "Spare fill rate": 0, Cannibalization: 0 }),
        ];
        expect(value("SPOT_ROIC", ...args)).toBe(report("SPOT_REPORT", ...args).ROIC);
      }),
    );
  });

  test("Spot adds nothing at the break-even cannibalization, or at the floor price", () => {
    const rows = report("SPOT_REPORT", FLEET, SHAPE);
    const lift = (...pair: any[]) => report("SPOT_REPORT", FLEET, SHAPE, ...pair)["ROIC lift"];
    expect(lift("Cannibalization", rows["Break-even cannibalization"])).toBeCloseTo(0, 12);
    expect(lift("Spot price share", rows["Spot floor price"] / rows["List price"])).toBeCloseTo(
      0,
      12,
    );
  });

  test("at list price Spot never stops paying; below the floor it never starts", () => {
    const breakeven = (share: number) =>
      report("SPOT_REPORT", FLEET, SHAPE, "Spot price share", share)["Break-even cannibalization"];
    expect([breakeven(1), breakeven(0.01)]).toEqual(["never", 0]);
  });

  test("one peak holds across weekday and weekend", () => {
    const rows = report("SPOT_REPORT", FLEET, [
      [10, 40],
      [10, 0],
    ]);
    expect(rows["Average utilization"]).toBeCloseTo((0.8 * (5 * 10 + 2 * 20)) / 7 / 40, 12);
  });

  test("refuses fees that take everything, a price above list and an empty shape", () => {
    expect(refusal("SPOT_ROIC", FLEET, SHAPE, "License share", 0.7, "Maker fee", 3000)).toMatch(
      /take all Spot revenue/,
    );
    expect(refusal("SPOT_ROIC", FLEET, SHAPE, "Spot price share", 1.2)).toMatch(
      /above 0 and at most 1/,
    );
    expect(refusal("SPOT_ROIC", FLEET, [[0, 0, 0]])).toMatch(/demand_shape is all zeros/);
  });
});

describe("SPOT_DAY", () => {
  const shape = fc
    .constantFrom(1, 4, 5, 7, 23, 24, 48, 168)
    .chain((n) => fc.array(fc.integer({ min: 1, max: 100 }), { minLength: n, maxLength: n }));

  test("fills every hour exactly and ties to the report, at any offset", () => {
    fc.assert(
      fc.property(
        shape,
        percent(),
        percent(1),
        fc.integer({ min: -48, max: 56 }),
        (levels, fill, sellable, quarters) => {
          const args = [
            FLEET,
            asColumn(levels),
            "Spare fill rate",
            fill,
            "Sellable share",
            sellable,
            "Timezone offset",
            quarters / 4,
          ];
          const hours = records("SPOT_DAY", ...args);
          const u = (0.8 * levels.reduce((a, b) => a + b)) / levels.length / Math.max(...levels);
          expect(hours).toHaveLength(24);
          expect(total(hours, "Customer load") / 24).toBeCloseTo(u, 9);
          expect(total(hours, "Spot fill") / 24).toBeCloseTo(Math.max(0, sellable - u) * fill, 9);
          for (const hour of hours)
            expect(hour["Customer load"] + hour["Spot fill"] + hour.Idle).toBeCloseTo(1, 9);
        },
      ),
    );
  });

  test("a positive offset moves the peak later", () => {
    const day = asColumn(Array.from({ length: 24 }, (_, hour) => (hour === 22 ? 10 : 1)));
    const hours = records("SPOT_DAY", FLEET, day, "Timezone offset", 5);
    expect(hours.filter((hour) => hour["Customer load"] > 0.5).map((hour) => hour.Hour)).toEqual([
      3,
    ]);
  });
});

describe("OWN_VS_RENT", () => {
  test("capital and staff lengthen the payback and raise the break-even", () => {
    // Owning saves 12 × 8,760 − 5,120 = 100,000 a year; two such years at 10% are worth 173,553.72.
    const rows = report("OWN_VS_RENT", 1e5 / 1.1 + 1e5 / 1.21, 3, 15, 2, 0.1, 5120);
    expect(rows["Payback hours"]).toBeCloseTo(2 * 8760, 6);
    expect(rows["Break-even utilization"]).toBeCloseTo(1, 12);
  });

  test("a saving that cannot carry the interest never pays back", () => {
    expect(report("OWN_VS_RENT", 1e6, 5, 10, 5, 0.1, 0)["Payback hours"]).toBe("never");
  });
});

describe("FLEET_CASHFLOW", () => {
  const years = (...pairs: any[]) => records("FLEET_CASHFLOW", FLEET, SHAPE, ...pairs);

  test("the first year, by hand", () => {
    const [start, first] = years(
      "Tax rate",
      0.25,
      "Debt share",
      0.5,
      "Interest rate",
      0.1,
      "Debt term",
      2,
    );
    const cash = 0.561173 * 25.6e6;
    const tax = 0.25 * (cash - 5.12e6);
    const payment = 12.8e6 / (1 / 1.1 + 1 / 1.21);
    expect([start["Free cash flow"], start["Cash to equity"]]).toEqual([-25.6e6, -12.8e6]);
    expect(first.Tax / tax).toBeCloseTo(1, 5);
    expect(first["After-tax ROIC"]).toBeCloseTo((cash - 5.12e6 - tax) / 25.6e6, 5);
    expect(first["Debt cover (times)"]).toBeCloseTo((cash - tax) / payment, 5);
    expect(first["Loan to value"]).toBeCloseTo((12.8e6 * 1.1 - payment) / (25.6e6 * 0.7), 9);
  });

  test("Spot counts only when switched on", () => {
    expect(years()[1]["Free cash flow"] / 25.6e6).toBeCloseTo(0.561173, 6);
    expect(years("Count Spot", true)[1]["Free cash flow"] / 25.6e6).toBeCloseTo(0.69847, 6);
  });

  test("capex is recovered once, and the lender earns exactly the interest rate", () => {
    const life = fc.integer({ min: 1, max: 14 }).map((halves) => halves / 2);
    fc.assert(
      fc.property(
        life,
        percent(),
        percent(0, 20),
        fc.integer({ min: 1, max: 9 }),
        (years_, residual, rate, term) => {
          const rows = years(
            "Economic life",
            years_,
            "Residual share",
            residual,
            "Cash flow years",
            7,
            "Debt share",
            0.5,
            "Interest rate",
            rate,
            "Debt term",
            term,
          );
          expect(total(rows, "Depreciation") + total(rows, "Sale proceeds")).toBeCloseTo(25.6e6, 4);
          const toLender = rows.map(
            (row) => (row["Free cash flow"] - row["Cash to equity"]) / (1 + rate) ** row.Year,
          );
          expect(toLender.reduce((a, b) => a + b)).toBeCloseTo(0, 4);
          expect(rows[7]["Cumulative cash flow"]).toBeCloseTo(total(rows, "Free cash flow"), 4);
        },
      ),
    );
  });

  test("a table that ends early values the fleet at the lower of book and market", () => {
    const last = (decline: number) =>
      years("Cash flow years", 2, "Market value decline", decline)[2]["Sale proceeds"];
    expect([last(0.5), last(0.1)]).toEqual([expect.closeTo(6.4e6, 4), expect.closeTo(15.36e6, 4)]);
  });
});

test("an oversized shape range is refused, as its blank rows would cut utilization", () => {
  const shape = asColumn([...Array(24).fill(50), ...Array(73).fill(0)]);
  expect(refusal("SPOT_ROIC", FLEET, shape)).toMatch(/demand_shape.*last used row is 24/);
});
