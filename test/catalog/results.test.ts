import fc from "fast-check";
import {
  findPreset,
  findProfile,
  fleetProfile,
  listPresets,
  listProfiles,
  offerAtMix,
} from "../../src/catalog";
import { assumed } from "../../src/catalog/sources";
import { ENTER_VALUE, type Profile, valueOf } from "../../src/catalog/types";
import { callFunction } from "../../src/model/call";
import { records, refusal, report, value } from "../support/functions";

const block = ({ rows }: Profile) => rows.map((row) => [row.label, row.value]);
const figure = (profile: Profile, label: string) => valueOf(profile, label) as number;

describe("fleets", () => {
  const { profiles, shape } = findPreset("fleet-owner")!;
  const day = shape.weekday.map((weekday, hour) => [weekday, shape.weekend[hour]]);

  test("the fleet owner earns what a lender would believe", () => {
    const result = report("SPOT_REPORT", block(profiles[0]), day);
    expect(result["Average utilization"]).toBeGreaterThan(0.35);
    expect(result["Average utilization"]).toBeLessThan(0.6);
    expect(result["Gross margin"]).toBeGreaterThan(0.1);
    expect(result["Gross margin"]).toBeLessThan(0.5);
    expect(result["ROIC"]).toBeGreaterThan(0.25);
    expect(result["ROIC with Spot"]).toBeGreaterThan(result["ROIC"]);
    expect(result["ROIC with Spot"]).toBeLessThan(0.7);
  });

  test.each(listProfiles("fleet"))("$id gives no absurd result", (fleet) => {
    const result = report("SPOT_REPORT", block(fleet), day);
    expect(result["ROIC"]).toBeGreaterThan(0.1);
    expect(result["ROIC with Spot"]).toBeLessThan(0.8);
    expect(result["Gross margin"]).toBeGreaterThan(-0.5);
  });

  test("a chip-hour costs more than at hyperscaler volume, but less than twice as much", () => {
    const priced = listProfiles("hardware").filter(
      (chip) => valueOf(chip, "Published chip-hour cost") !== ENTER_VALUE,
    );
    expect(priced).toHaveLength(12);
    for (const chip of priced) {
      const ratio =
        value("CHIP_HOUR_COST", block(fleetProfile(chip.id))) /
        figure(chip, "Published chip-hour cost");
      expect(ratio).toBeGreaterThan(1);
      expect(ratio).toBeLessThan(2.1);
    }
  });

  test("an unmeasured fleet asks for its throughput, and then works", () => {
    const fleet = block(fleetProfile("h100", "llama-3.3-70b"));
    expect(refusal("SPOT_ROIC", fleet, day)).toMatch(
      /Total throughput per chip is the text "enter value"/,
    );
    expect(value("SPOT_ROIC", fleet, day, "Total throughput per chip", 3000)).toEqual(
      expect.any(Number),
    );
  });

  test("every catalog block can be passed to a function that does not use it", () => {
    const alone = value("SPOT_ROIC", block(profiles[0]), day);
    for (const other of listProfiles().filter(
      ({ kind }) => !["fleet", "hardware", "workload"].includes(kind),
    )) {
      expect(value("SPOT_ROIC", block(profiles[0]), day, block(other))).toBe(alone);
    }
  });
});

describe("offers", () => {
  const complete = listProfiles("offer").filter(
    (offer) => valueOf(offer, "Overflow price") !== ENTER_VALUE,
  );
  const at = (offer: Profile, input: number, cached: number, cacheWrite: number, output: number) =>
    offerAtMix(offer, { input, cached, cacheWrite, output }, assumed("A test"));

  test("all four kinds are there", () => {
    expect(new Set(complete.map((offer) => valueOf(offer, "Offer kind"))).size).toBe(4);
  });

  test("with no units, any offer at any mix costs what its tokens cost at list", () => {
    const tokens = fc.integer({ min: 1, max: 1e7 });
    fc.assert(
      fc.property(
        fc.constantFrom(...complete),
        tokens,
        tokens,
        tokens,
        tokens,
        (listed, fresh, cached, written, output) => {
          const input = fresh + cached + written;
          const offer = at(listed, input, cached, written, output);
          const of = (label: string) => figure(offer, label);
          const weighted = value(
            "WEIGHTED_TOKENS",
            input,
            output,
            of("Output weight"),
            cached,
            of("Cached weight"),
            written,
            of("Cache write weight"),
          );
          const list = value(
            "TOKEN_COST",
            input,
            output,
            of("Offer input price"),
            of("Offer output price"),
            cached,
            of("Offer cached price"),
            written,
            of("Offer cache write price"),
          );
          const hybrid = value(
            "HYBRID_COST",
            weighted,
            0,
            of("Unit capacity"),
            of("Unit cost"),
            of("Overflow price"),
          );
          expect(hybrid / list).toBeCloseTo(1, 6);
        },
      ),
      { numRuns: 500 },
    );
  });

  test("cached input that weighs nothing raises the price of a weighted token", () => {
    // 100 uncached at 1.75, 100 cached at 0.175 and 20 output at 14, over 100 + 8 x 20 weighted.
    const offer = at(findProfile("azure-gpt-5.2-1y")!, 200, 100, 0, 20);
    expect(figure(offer, "Overflow price")).toBeCloseTo(472.5 / 260, 9);
  });

  test("each leg of separate units keeps its raw capacity and its own share of the bill", () => {
    // Input costs 600 x 3 + 400 x 3.75 = 3,300 and output 100 x 15 = 1,500.
    const offer = at(findProfile("bedrock-claude-sonnet-4.6-3m")!, 1000, 0, 400, 100);
    expect(figure(offer, "Output leg share")).toBeCloseTo(1500 / 4800, 9);
    expect(figure(offer, "Overflow price")).toBeCloseTo(3.3, 9);
    expect(figure(offer, "Output unit capacity") / figure(offer, "Output weight")).toBeCloseTo(
      60_000,
      4,
    );
  });

  test("traffic with no output leaves the offer as it is", () => {
    expect(at(complete[0], 1000, 0, 0, 0)).toBe(complete[0]);
  });
});

describe("serving", () => {
  test.each(["fp8", "fp4"])(
    "every chip and model gives a forecast in %s, or says that it does not fit",
    (precision) => {
      const workload = block(findProfile("workload-business-chat")!);
      const results = listProfiles("hardware").flatMap((chip) =>
        listProfiles("model").map(
          (model) =>
            callFunction(
              "SERVING_TPS",
              block(chip),
              block(model),
              workload,
              "Precision",
              precision,
            )[0][0],
        ),
      );
      const refused = results.filter((result) => typeof result !== "number");
      expect(refused.filter((problem: any) => problem.code !== "#N/A")).toEqual([]);
      expect(refused.length).toBeLessThan(results.length / 4);
    },
  );
});

describe.each(listPresets().filter(({ id }) => id !== "fleet-owner"))(
  "the preset $id",
  ({ profiles, shape }) => {
    const of = (kind: string) => block(profiles.find((profile) => profile.kind === kind)!);

    test("meets its own latency budget on its own hardware", () => {
      const workload = Object.fromEntries(of("workload"));
      const result = report("SERVING_REPORT", of("hardware"), of("model"), of("workload"));
      expect(result["P99 latency per request"]).toBeLessThan(workload["P99 budget"]);
      expect(result["Market"]).toBe("node");
    });

    test("has an open rung to recommend, at a cost that is not too good to be true", () => {
      const blocks = ["prices", "offer", "hardware", "model", "rental", "sourcing"].map(of);
      const day = shape.weekday.map((weekday, hour) => [weekday, shape.weekend[hour]]);
      const rungs = records("RUNGS", of("workload"), day, ...blocks);
      const monthly = (rung: any) =>
        Object.entries<number>(rung).find(([heading]) => heading.startsWith("Monthly total"))![1];
      const best = rungs.find((rung) => rung["Recommended"] === "Yes");
      expect(monthly(best) / monthly(rungs[0])).toBeGreaterThan(0.2);
    });
  },
);
