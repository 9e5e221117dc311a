/** The case that docs/sourcing.md works by hand, and each switch thrown on it. */
import { EXAMPLE_ARGS } from "../../src/model/sourcing/example";
import { refusal, value } from "../support/functions";
import {
  BARE_METAL,
  HARDWARE,
  OWNED,
  PROVISIONED,
  recommended,
  REFERENCE,
  rungs,
  SERVERLESS,
} from "./support";

const EGRESS = 73_000 * 0.18;
const base = rungs();
const extra = (changes: object, rung: string) => rungs(changes)[rung].monthly - base[rung].monthly;
const withShape = (shape: number[][]) => EXAMPLE_ARGS.with(1, shape);

describe("each rung, by hand", () => {
  // prettier-ignore
  test.each([
    //rung        a month                                                              tasks   size  commitment beyond
    [SERVERLESS,  73e6 * 0.01,                                                         58.4e6, "", 0,         0],
    [PROVISIONED, (6 * 60 + 4.5 * 100) * 730,                                          58.4e6, 6,  6_307_200, 3_153_600],
    ["Spot",      38 * 2 * 730 + 38 * 25 + EGRESS + 10_000,                            36.5e6, 38, 0,         0],
    ["On-demand", 34 * 4 * 730 + 34 * 25 + EGRESS + 10_000,                            36.5e6, 34, 0,         0],
    ["Reserved",  (24 * 2.5 + 10 * 4) * 730 + 34 * 25 + EGRESS + 10_000,               36.5e6, 24, 525_600,   0],
    [BARE_METAL,  (24 * 2.2 + 10 * 4) * 730 + 34 * 25 + EGRESS + 15_000,               36.5e6, 24, 1_387_584, 925_056],
    [OWNED,       (32 * 1.4 + 6 * 4 - (32 - 77 / 9) * 0.1) * 730 + 38 * 25 + EGRESS + 20_000, 36.5e6, 32, 1_401_600, 1_121_280],
    [REFERENCE,   73e6 * 0.003,                                                        36.5e6, "", 0,         0],
  ])("%s", (name, monthly, successes, size, commitment, beyond) => {
    expect(base[name]).toMatchObject({
      monthly: expect.closeTo(monthly, 5),
      expected: expect.closeTo(monthly / successes, 12),
      Size: size,
      Commitment: expect.closeTo(commitment, 5),
      "Beyond the horizon": expect.closeTo(beyond, 5),
    });
  });

  test("the lines, who carries the idle, and the lease flags", () => {
    const lines = Object.values(base).map((line) => [
      line.Rung,
      line.Status,
      line["Idle carried by"],
      line["Lease review"],
    ]);
    expect(lines).toEqual([
      [SERVERLESS, "Open", "Provider", ""],
      [PROVISIONED, "Open", "You", ""],
      ["Spot", "Open", "Provider", ""],
      ["On-demand", "Open", "Provider", ""],
      ["Reserved", "Open", "You", ""],
      [BARE_METAL, "Open", "You", "Yes"],
      [OWNED, "Open", "You", "Yes"],
      [REFERENCE, "Reference", "Provider", ""],
    ]);
    expect(recommended(base)).toEqual(["Spot"]);
  });

  test("utilization and overflow", () => {
    expect(base[PROVISIONED].Utilization).toBeCloseTo((4 + 6 + 6 + 6) / 24, 12);
    expect(base[PROVISIONED]["Overflow share"]).toBeCloseTo(18 / 40, 12);
    expect(base.Reserved.Utilization).toBeCloseTo(100_000 / (34 * 9000), 9);
    expect(base.Reserved["Overflow share"]).toBeCloseTo((28 + 128) / 400, 9);
  });

  test("an API's band is the margin on its success rate", () => {
    expect(base[SERVERLESS].low).toBeCloseTo(0.01 / 0.824, 12);
    expect(base[SERVERLESS].high).toBeCloseTo(0.01 / 0.776, 12);
  });
});

describe("switches", () => {
  test("retries raise the volume and the successes", () => {
    const api = rungs({ Retries: true })[SERVERLESS];
    expect(api.monthly).toBeCloseTo(730_000 * (1 + 0.2 + 0.2 * 0.6), 5);
    expect(api.expected).toBeCloseTo((0.01 * 1.32) / (1 - 0.2 * 0.6 * 0.6), 12);
    // The open model needs 1.875 attempts: 75, 112.5, 187.5 and 375 thousand requests an hour.
    expect(rungs({ Retries: true })["On-demand"].Size).toBe(((3 + 4 + 6 + 11) / 4 + 1) * 8);
  });

  test("a fallback finishes every task, and can reverse the ranking", () => {
    const table = rungs({ Fallback: true, "Fallback cost": 1 });
    expect(table[SERVERLESS].expected).toBeCloseTo(0.01 + 0.2, 12);
    expect(table.Spot.expected).toBeCloseTo(79_570 / 73e6 + 0.5, 12);
    expect(recommended(table)).toEqual([PROVISIONED]);
  });

  test("caching lowers the API's price and the units' load, until it is switched off", () => {
    const cached = { "Cached share": 0.5, "Cached price": 0.2, "Offer cached price": 0.2 };
    const table = rungs(cached);
    expect(table[SERVERLESS].monthly).toBeCloseTo(73 * (500 * 2 + 500 * 0.2 + 8000), 5);
    // 4,500 weighted tokens a request fill 3.6, 5.4, 9 and 18 units; 6 are bought.
    expect(table[PROVISIONED].monthly).toBeCloseTo(6 * 60 * 730 + (15 / 36) * 73e6 * 0.0091, 5);
    const off = rungs({ ...cached, Caching: false });
    expect(off[SERVERLESS].monthly).toBeCloseTo(730_000, 5);
    expect(off[PROVISIONED].monthly).toBeCloseTo(591_300, 5);
  });

  test("a throughput measured with a cache is not kept when caching is off", () => {
    const large = {
      "Cached share": 0.9,
      "Input tokens per request": 8000,
      "Measured throughput": 500,
      "Tasks per month": 1e9,
    };
    expect(rungs({ ...large, Caching: false }).Spot.Size).toBeGreaterThan(
      1.2 * rungs(large).Spot.Size,
    );
  });

  test("engineers' time", () => {
    const saved = HARDWARE.map((name) => Math.round(-extra({ "Count engineers": false }, name)));
    expect(saved).toEqual([10_000, 10_000, 10_000, 15_000, 20_000]);
  });

  test("spare capacity is whole nodes", () => {
    expect(extra({ "Count spares": false }, "Reserved")).toBeCloseTo(-8 * (2.5 * 730 + 25), 5);
    expect(rungs({ "Size to peak": true, "Spare share": 0.2 }).Reserved.Size).toBe((6 + 2) * 8);
  });

  test("sizing to peak leaves no overflow", () => {
    const table = rungs({ "Size to peak": true });
    expect(table[PROVISIONED]).toMatchObject({
      Size: 20,
      monthly: 20 * 60 * 730,
      "Overflow share": 0,
    });
    expect(table.Reserved).toMatchObject({ Size: 56, "Overflow share": 0 });
    expect(rungs({ "Overflow allowed": false })[PROVISIONED].Size).toBe(20);
  });

  test("without autoscaling the renter holds the peak fleet and carries the idle", () => {
    expect(rungs({ Autoscaling: false })["On-demand"]).toMatchObject({
      Size: 56,
      "Idle carried by": "You",
      Commitment: 0,
    });
  });

  test("infill is worth its batch price, up to the idle capacity and its cost", () => {
    const infill = { "Batch infill": true, "Batch discount": 0.5 };
    // Half a unit is idle on average, and a unit's hour is worth 100 at list.
    expect(extra(infill, PROVISIONED)).toBeCloseTo(-0.5 * 50 * 730, 5);
    expect(extra({ ...infill, "Infill volume": 0.01 }, PROVISIONED)).toBeCloseTo(
      -730_000 * 0.005,
      5,
    );
    // 11,000 of 72,000 requests an hour are idle, and cost less than their batch price.
    expect(extra(infill, "Reserved")).toBeCloseTo((-43_800 * 11) / 72, 4);
    expect(extra(infill, "On-demand")).toBe(0);
  });

  test("cost of capital falls on capex and on prepayments", () => {
    const financed = { "Cost of capital": 0.1, "Prepaid share": 0.5 };
    const payment = 43_800 * 0.263797481; // PMT(10%, 5, -1)
    expect(extra(financed, OWNED)).toBeCloseTo((32 * (payment - 8760)) / 12, 2);
    expect(extra(financed, PROVISIONED)).toBeCloseTo((3_153_600 / 2) * (0.1 / 12), 5);
    expect(rungs({ ...financed, "Count cost of capital": false })).toEqual(base);
  });

  test("economic life and residual", () => {
    expect(extra({ "Residual share": 0.2 }, OWNED)).toBeCloseTo(-32 * 0.2 * 730, 5);
    expect(extra({ "Residual share": 0.2, "Count residual": false }, OWNED)).toBe(0);
    const peak = { "Size to peak": true };
    const writtenOff = rungs({ ...peak, "Spread over life": false })[OWNED];
    expect(writtenOff.monthly - rungs(peak)[OWNED].monthly).toBeCloseTo(56 * (5 - 1) * 730, 5);
    expect(writtenOff["Beyond the horizon"]).toBe(0);
  });

  test("storage and data movement", () => {
    expect(extra({ "Count storage and egress": false }, "Spot")).toBeCloseTo(-950 - EGRESS, 5);
  });
});

describe("the workload and the terms", () => {
  test("a longer horizon leaves less beyond it", () => {
    expect(rungs({ Horizon: 30 })[BARE_METAL]["Beyond the horizon"]).toBeCloseTo(38_544 * 6, 5);
  });

  test.each([
    ["Provisioned", PROVISIONED],
    ["Spot", "Spot"],
    ["On-demand", "On-demand"],
    ["Reserved", "Reserved"],
    ["Bare metal", BARE_METAL],
    ["Owned", OWNED],
  ])("%s success rate moves that rung alone", (label, name) => {
    const table = rungs({ [`${label} success rate`]: 0.25 });
    expect(table[name].expected).toBeCloseTo(base[name].monthly / 18.25e6, 12);
    const moved = Object.keys(table).filter((rung) => table[rung].expected !== base[rung].expected);
    expect(moved).toEqual([name]);
  });

  test("calls per task multiply the requests", () => {
    const table = rungs({ "Calls per task": 4, "Tasks per month": 73e6 / 4 });
    for (const name in table) expect(table[name].expected).toBeCloseTo(4 * base[name].expected, 12);
  });

  test("work that can wait goes to the batch endpoint", () => {
    expect(
      rungs({ "Latency critical": false, "Batch discount": 0.5 })[SERVERLESS].monthly,
    ).toBeCloseTo(365_000, 5);
  });

  test("the shape may have any scale, run either way, or be a weekday and a weekend", () => {
    const monthly = (shape: number[][]) =>
      Object.values(rungs({}, withShape(shape))).map((line) => Math.round(line.monthly));
    expect(monthly([[0.4, 0.6, 1, 2]])).toEqual(monthly([[40], [60], [100], [200]]));
    const week = [3, 9, 3, 9, 3, 9, 3, 9, 3, 9, 1, 2, 1, 2];
    expect(
      monthly([
        [3, 1],
        [9, 2],
      ]),
    ).toEqual(monthly([week]));
  });

  test("the provisioned rung agrees with HYBRID_COST and COMMIT_UNITS", () => {
    const terms = {
      "Minimum units": 3,
      "Unit increment": 2,
      "Burst loss": 0.2,
      "Commit discount": 0.1,
    };
    const demand = [[2e8, 3e8, 5e8, 1e9]];
    const units = value("COMMIT_UNITS", demand, 4e7, 54, 2, 3, 2);
    const line = rungs(terms)[PROVISIONED];
    expect(line.Size).toBe(units);
    expect(line.monthly).toBeCloseTo(
      (value("HYBRID_COST", demand, units, 4e7, 54, 2) * 730) / 4,
      5,
    );
  });

  test("an offer that does not pay is priced at its smallest size", () => {
    const line = rungs({ "Unit cost": 150, "Minimum units": 2 })[PROVISIONED];
    expect(line).toMatchObject({ Size: 2, monthly: expect.closeTo((2 * 150 + 8 * 100) * 730, 5) });
  });

  test("separate input and output units are each sized", () => {
    const line = rungs({
      "Offer kind": "input and output",
      "Output unit capacity": 8e7,
      "Output unit cost": 64,
      "Unit capacity": 2e7,
      "Unit cost": 24,
    })[PROVISIONED];
    // Each leg fills 2, 3, 5 and 10 units. Break-evens of 60% and 40% buy 3 and 5.
    expect(line.Size).toBe(8);
    expect(line.monthly).toBeCloseTo((3 * 24 + (9 / 4) * 40 + 5 * 64 + (5 / 4) * 160) * 730, 5);
  });

  test("units already held are used and paid for, but are no new commitment", () => {
    const line = rungs({ "Units held": 4 })[PROVISIONED];
    expect(line).toMatchObject({ Size: 6, Commitment: 2 * 60 * 730 * 24 });
    expect(line.monthly).toBeCloseTo(591_300, 5);
    expect(rungs({ "Units held": 25 })[PROVISIONED]).toMatchObject({ Size: 25, Commitment: 0 });
  });

  test("every rung pays for the units held, so leaving them idle does not look like a saving", () => {
    // 25 units at 60 an hour, less 20%, cost 876,000 a month and carry the peak of 20.
    const table = rungs({ "Units held": 25, "Commit discount": 0.2 });
    expect(table[PROVISIONED].monthly).toBeCloseTo(876_000, 5);
    expect(table[SERVERLESS].monthly).toBeCloseTo(876_000 + 730_000, 5);
    expect(table.Spot.monthly).toBeCloseTo(876_000 + 79_570, 5);
    expect(recommended(table)).toEqual([PROVISIONED]);
    expect(table[PROVISIONED].Note).toMatch(/Every rung pays for the units held/);
  });

  test("the reference says when the open model's own API beats every open rung", () => {
    // Spot costs 0.00218 a successful task; the API 0.006, or 0.0006 at a tenth of the price.
    expect(rungs()[REFERENCE].Note).not.toMatch(/as cheap/);
    const cheap = rungs({ "Street input price": 0.1, "Street output price": 0.2 });
    expect(cheap[REFERENCE].Note).toMatch(/No open rung is as cheap/);
  });

  test("a provider's minimum binds rented chips only", () => {
    const table = rungs({ "Minimum chips": 100 });
    expect(HARDWARE.map((name) => table[name].Size)).toEqual([104, 104, 104, 104, 32]);
  });

  test("a rack-scale system is owned by the rack, and rented by it when coupling is tight", () => {
    const rack = {
      "Chips per node": 4,
      "Scale-up domain": 72,
      "Chips per rack": 72,
      "Chips per replica": 8,
      "Measured throughput": 1000,
      "Size to peak": true,
      "Tasks per month": 7.3e6,
    };
    const loose = rungs(rack);
    expect([loose.Reserved.Size, loose[OWNED].Size]).toEqual([24, 72]);
    const tight = rungs({ ...rack, Coupling: "tight" });
    expect([tight["On-demand"].Size, tight.Reserved.Size]).toEqual([72, 72]);
    expect(tight.Spot).toMatchObject({
      Status: "Closed",
      Note: expect.stringMatching(/tightly coupled/),
    });
  });

  test.each([
    [["Fallback", true], /Fallback cost is 0 or missing/],
    [["Cached share", 0.8, "Cache write share", 0.3], /together they must be at most 1/],
    [["Measured peak utilization", 60], /Did you mean 60%\?/],
    [["Reserved rate", "enter value"], /Reserved rate is the text "enter value"/],
    [["Offer kind", "input and output"], /Output unit capacity/],
  ])("refuses %j", (pairs, message) => {
    expect(refusal("RUNGS", ...EXAMPLE_ARGS, ...pairs)).toMatch(message);
  });

  test("refuses a shape of zeros", () => {
    expect(refusal("RUNGS", ...withShape([[0], [0]]))).toMatch(/demand_shape is all zeros/);
  });

  test("refuses an oversized range, whose blanks would sharpen the peak", () => {
    const padded = [[1], ...Array.from({ length: 73 }, () => [0])];
    expect(refusal("RUNGS", ...withShape(padded))).toMatch(/demand_shape .*zeros/);
  });
});
