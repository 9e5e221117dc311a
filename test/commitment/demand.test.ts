import fc from "fast-check";
import { records, refusal, report, spill, value } from "../support/functions";
import { anyDemand } from "./oracle";

const hours = (count: number, level: (hour: number) => number) => [
  Array.from({ length: count }, (_, hour) => level(hour)),
];

describe("COVER_UNITS", () => {
  test("is the first size on offer that clears the service level", () => {
    const terms = [fc.integer({ min: 1, max: 20 }), fc.nat(5), fc.constantFrom(1, 2, 5)] as const;
    fc.assert(
      fc.property(anyDemand, ...terms, (demand, twentieths, minimum, increment) => {
        const clears = (size: number) =>
          20 * demand.filter((hour) => hour <= size * 1e6).length >= twentieths * demand.length;
        const sizes = [0, ...Array.from({ length: 13 }, (_, k) => minimum + k * increment)];
        expect(value("COVER_UNITS", [demand], 1e6, twentieths / 20, minimum, increment)).toBe(
          sizes.find(clears),
        );
      }),
      { numRuns: 300 },
    );
  });

  test("is not thrown by binary fractions", () => {
    expect(
      value(
        "COVER_UNITS",
        hours(100, (hour) => hour + 1),
        1,
        0.07,
      ),
    ).toBe(7);
    expect(value("COVER_UNITS", [[2.1]], 0.3, 1)).toBe(7);
  });

  test("refuses a blank coverage", () => {
    expect(refusal("COVER_UNITS", [[1]], 1, 0)).toContain("coverage is 0");
  });
});

describe("DEMAND_STATS", () => {
  test("of the numbers from 0 to 99", () => {
    expect(
      report(
        "DEMAND_STATS",
        hours(100, (hour) => (hour * 37) % 100),
      ),
    ).toMatchObject({
      Hours: 100,
      Total: 4950,
      Mean: 49.5,
      Floor: 0,
      P10: 9,
      Median: 49,
      P95: 94,
      P99: 98,
      Peak: 99,
      "Peak to average": 2,
      "Idle share if sized to the peak": 0.5,
      "Share of hours with no demand": expect.closeTo(0.01, 12),
    });
  });

  test("the trend is the monthly slope over the mean, whatever the weekly rhythm", () => {
    const rhythm = (hour: number) => (hour % 168 < 120 && hour % 24 > 8 ? 5000 : 100);
    expect(report("DEMAND_STATS", hours(1000, rhythm)).Trend).toBeCloseTo(0, 12);
    const rising = report(
      "DEMAND_STATS",
      hours(1000, (hour) => rhythm(hour) + 2 * hour),
    );
    expect(rising.Trend * rising.Mean).toBeCloseTo(2 * 730, 6);
    expect(report("DEMAND_STATS", hours(47, rhythm)).Trend).toBe("not measured");
  });
});

describe("DEMAND_WEEK", () => {
  test("puts each value under its own hour and weekday", () => {
    // From Wednesday at 05:00, for two weeks and a day.
    const start = 2 * 24 + 5;
    const demand = hours(360, (hour) => ((start + hour) % 168) + 1000 * Math.floor(hour / 168));
    const [header, ...body] = spill("DEMAND_WEEK", demand, 3, 5);
    expect([header.length, header[1], body.length]).toEqual([8, "Monday", 24]);
    for (let slot = 0; slot < 168; slot++) {
      const seenThrice = slot >= start && slot < start + 24;
      expect(body[slot % 24][1 + Math.floor(slot / 24)]).toBe(slot + (seenThrice ? 1000 : 500));
    }
  });

  test("leaves empty the hours that the data never reaches", () => {
    expect(records("DEMAND_WEEK", [[7, 0]])[1]).toMatchObject({ Hour: 1, Monday: 0, Tuesday: "" });
  });
});
