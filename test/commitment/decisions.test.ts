import fc from "fast-check";
import { EXAMPLE_DAY, EXAMPLE_OFFER } from "../../src/model/commitment/example";
import { refusal, report } from "../support/functions";
import { anyDemand, anyOffer, bestSize, block, expectNear, simulate } from "./oracle";

/** Days of 1 million tokens in each busy hour, and none in the others. */
const days = (count: number, isBusy: (hour: number, day: number) => boolean | number) => [
  Array.from({ length: 24 * count }, (_, i) => 1e6 * Number(isBusy(i % 24, Math.floor(i / 24)))),
];

describe("RESERVE_DECISION", () => {
  const decide = (demand: any, ...more: any[]) =>
    report("RESERVE_DECISION", demand, EXAMPLE_OFFER, ...more);
  const busyFor = (hours: number) => days(14, (hour) => hour >= 4 && hour < 4 + hours);

  test("volume needs more than six hours, and in a row", () => {
    expect(decide(busyFor(7))).toMatchObject({ "Volume test": "Pass", Verdict: "Reserve" });
    expect(decide(busyFor(6))).toMatchObject({ "Hours test": "Fail", Verdict: "On-demand" });
    expect(decide(busyFor(6), "Contiguous hours", 5).Verdict).toBe("Reserve");
    const broken = decide(days(14, (hour) => hour % 4 > 0));
    expect(broken).toMatchObject({ "Contiguous hours above break-even": 3, Verdict: "On-demand" });
  });

  test("new units are tested on the traffic that the units held leave", () => {
    // 3 held units carry the peak, so a fourth is never used, though all four are 75% full.
    expect(decide(EXAMPLE_DAY, "Units held", 3)).toMatchObject({
      "Contiguous hours above break-even": 0,
      Verdict: "On-demand",
    });
    expect(decide(EXAMPLE_DAY, "Units held", 2)["Contiguous hours above break-even"]).toBe(16);
  });

  test("a run through midnight counts whole, and a weekend does not spoil the week", () => {
    const nights = decide(days(14, (hour, day) => day % 7 < 5 && (hour >= 20 || hour < 4)));
    expect(nights).toMatchObject({ "Contiguous hours above break-even": 8, "Day-to-day swing": 0 });
    expect(
      decide(
        days(14, (_, day) => day % 7 < 5),
        "Good day share",
        0.9,
      )["Hours test"],
    ).toBe("Fail");
  });

  test("an hour exactly at break-even is not above it, and none is above 100%", () => {
    const run = (...args: [any, ...any[]]) => decide(...args)["Contiguous hours above break-even"];
    expect(run(days(2, () => 0.6))).toBe(0);
    expect(run(days(2, () => 0.61))).toBe(24);
    expect(
      run(
        days(2, () => 50),
        "Unit cost",
        5.5,
      ),
    ).toBe(0);
  });

  test("demand must be predictable", () => {
    const doubling = decide(days(14, (_, day) => (day < 7 ? 1 : 2)));
    expect(doubling).toMatchObject({
      "Day-to-day swing": 0.5,
      "Hours test": "Pass",
      Verdict: "On-demand",
    });
    expect(
      decide(
        days(14, (_, day) => (day < 7 ? 1 : 2)),
        "Swing limit",
        0.5,
      ).Verdict,
    ).toBe("Reserve");
    expect(decide(EXAMPLE_DAY)["Day-to-day swing"]).toBe("not measured");
  });

  test("work that can wait goes to batch endpoints, at their discount", () => {
    expect(decide(EXAMPLE_DAY, "Latency critical", false, "Batch discount", 0.4)).toMatchObject({
      Verdict: "Batch endpoints",
      "Cost of reserving": expect.closeTo(216 * 365, 6),
      "Cost of batch endpoints": expect.closeTo(168 * 365, 6),
      "Cost on demand": expect.closeTo(280 * 365, 6),
      "Verdict and cost agree": true,
    });
  });

  test("losses above the idle cost rescue a near miss, but not a wide one", () => {
    // One unit costs 2,190 a month, and is idle for 18 hours in 24: 1,642.50.
    expect(decide(busyFor(6), "Rate limit loss", 1000, "Latency loss", 642.5).Verdict).toBe(
      "On-demand",
    );
    expect(decide(busyFor(6), "Rate limit loss", 1000, "Latency loss", 643)).toMatchObject({
      "Volume test": "Slightly short",
      Verdict: "Reserve",
      "Cheapest choice": "Reserve",
    });
    expect(decide(busyFor(4), "Rate limit loss", 1e6).Verdict).toBe("On-demand");
  });

  test("without batch in the troughs, utilization is cut by 30% first", () => {
    const steady = days(7, () => 0.8);
    expect(decide(steady).Verdict).toBe("Reserve");
    expect(decide(steady, "Batch in troughs", false)).toMatchObject({
      "Projected utilization": expect.closeTo(0.56, 9),
      Verdict: "On-demand",
      "Cheapest choice": "Reserve",
    });
    expect(decide(steady, "Batch in troughs", false, "Trough cut", 0.2).Verdict).toBe("Reserve");
  });

  test("seven good hours do not pay for 24, and the report says so", () => {
    expect(decide(busyFor(7))).toMatchObject({
      "Verdict and cost agree": false,
      Advice:
        "The rules of thumb say Reserve, but On-demand costs 13,505 less over the term. Follow the cost.",
    });
  });

  test("less than a day is refused", () => {
    expect(refusal("RESERVE_DECISION", [[1, 2, 3]], EXAMPLE_OFFER)).toContain("demand has 3 hours");
  });
});

describe("INFILL", () => {
  const fill = (demand: any, work: number, ...more: any[]) =>
    report("INFILL", demand, EXAMPLE_OFFER, "Deferrable work", work, ...more);
  const DAYS = 730 / 24;

  test("the work is valued at the batch price, not at list", () => {
    expect(fill(EXAMPLE_DAY, 20e6)).toMatchObject({
      "Utilization without infill": expect.closeTo(56 / 72, 9),
      "Utilization with infill": expect.closeTo(1, 9),
      "Work left over": expect.closeTo(4e6 * DAYS, 3),
      "Cost per million without infill": expect.closeTo((216 + 20 * 2.5) / 76, 9),
      "Cost per million with infill": expect.closeTo((216 + 4 * 2.5) / 76, 9),
      "Saving against no units": expect.closeTo((280 + 50 - 226) * DAYS, 6),
    });
  });

  test("one day's headroom does not serve another day's work", () => {
    const found = fill(
      days(2, (_, day) => (day === 0 ? 5 : 0.5)),
      10e6,
      "Units to buy",
      1,
    );
    expectNear(found.Headroom, 6e6 * DAYS);
    expectNear(found["Work filled in"], 5e6 * DAYS);
  });

  test("scaling demand is the same as scaling the series", () => {
    const doubled = [(EXAMPLE_DAY[0] as number[]).map((hour) => 2 * hour)];
    const filled = (demand: any, ...more: any[]) =>
      fill(demand, 50e6, "Units to buy", 4, ...more)["Work filled in"];
    expectNear(filled(doubled), 16e6 * DAYS);
    expectNear(filled(EXAMPLE_DAY, "Demand factor", 2), 16e6 * DAYS);
  });
});

describe("STRANDED_COST", () => {
  const HALF_YEAR = 182.5;
  const strand = (...more: any[]) =>
    report(
      "STRANDED_COST",
      EXAMPLE_DAY,
      EXAMPLE_OFFER,
      "New model month",
      7,
      "New model price factor",
      0.5,
      ...more,
    );

  test("without an exit right, leaving forfeits all that is left", () => {
    expect(strand()).toMatchObject({
      "Best course": "Stay",
      "Loss from leaving": expect.closeTo(216 * HALF_YEAR, 6),
      "Cost with no commitment": expect.closeTo(140 * HALF_YEAR, 6),
      "Saving over the whole term": expect.closeTo((64 - 76) * HALF_YEAR, 6),
    });
  });

  test("an exit right is used when its fee is less than the loss from staying", () => {
    expect(strand("Exit right", true, "Exit fee share", 0.25)).toMatchObject({
      "Best course": "Leave",
      "Stranded cost": expect.closeTo(54 * HALF_YEAR, 6),
    });
    expect(strand("Exit right", true, "Exit fee share", 0.5)["Best course"]).toBe("Stay");
  });

  test("the course is chosen on present value: a fee is paid at once", () => {
    const close = ["Exit right", true, "Exit fee share", 0.345];
    expect(strand(...close)["Best course"]).toBe("Leave");
    expect(strand(...close, "Cost of capital", 0.2)["Best course"]).toBe("Stay");
  });

  test("a swap helps as far as there is traffic to fill it", () => {
    // One unit costs 72 a day and serves 24 million, or 40 million at twice the capacity.
    const one = ["Units to buy", 1, "Swap capacity factor", 2];
    expectNear(strand(...one)["Loss from staying"], (72 - 60) * HALF_YEAR);
    expect(strand(...one, "Model swap right", true)).toMatchObject({
      "Best course": "Stay and swap",
      "Loss from staying": expect.closeTo((72 - 100) * HALF_YEAR, 6),
      "Stranded cost": 0,
    });
    const spend = strand("Units to buy", 1, "Offer kind", "spend", "Model swap right", true);
    expectNear(spend["Loss from staying"], (72 - 100) * HALF_YEAR);
  });

  test("units already held are stranded too", () => {
    expectNear(strand("Units held", 3)["Loss from staying"], 76 * HALF_YEAR);
  });

  test("an arrival in month 1 is a price cut on the whole term", () => {
    fc.assert(
      fc.property(anyDemand, anyOffer, (demand, offer) => {
        const terms = { ...offer, "Units held": 0, "Overflow price share": 1 };
        const { units, cost } = bestSize(demand, terms);
        const cut = { ...terms, "Price factor": 0.6 };
        const found = report(
          "STRANDED_COST",
          [demand],
          block(terms),
          "New model month",
          1,
          "New model price factor",
          0.6,
          "Model swap right",
          true,
        );
        const loss = simulate(demand, cut, units).present - simulate(demand, cut, 0).present;
        expectNear(found["Present loss from staying"], loss, cost);
      }),
    );
  });

  test("an arrival after the term is refused", () => {
    const more = ["New model month", 13, "New model price factor", 0.5];
    expect(refusal("STRANDED_COST", EXAMPLE_DAY, EXAMPLE_OFFER, ...more)).toContain(
      "New model month is 13",
    );
  });
});
