import fc from "fast-check";
import { findProfile, listProfiles } from "../../src/catalog";
import { EXAMPLE_ARGS } from "../../src/model/sourcing/example";
import { sourcingSwitches } from "../../src/model/vocabulary/sourcing";
import { asColumn, report } from "../support/functions";
import { BUYER_PRESETS, HARDWARE, presetArgs, PROVISIONED, recommended, rungs } from "./support";

const shapes = fc
  .array(fc.integer({ min: 0, max: 300 }), { minLength: 1, maxLength: 12 })
  .filter((levels) => levels.some(Boolean));
const sum = (values: number[]) => values.reduce((total, each) => total + each, 0);
const range = (from: number, to: number) =>
  Array.from({ length: to - from + 1 }, (_, i) => from + i);

/** Requests in each hour of the worked case, at another shape. */
const hourly = (levels: number[]) =>
  levels.map((level) => (level * 100_000 * levels.length) / sum(levels));

test("no other number of nodes makes the reserved rung cheaper", () => {
  const bare = {
    "Count spares": false,
    "Count engineers": false,
    "Count storage and egress": false,
  };
  fc.assert(
    fc.property(shapes, fc.integer({ min: 1, max: 50 }), (levels, tenths) => {
      const needed = hourly(levels).map((requests) => Math.ceil(requests / 36_000 - 1e-9));
      const costs = range(1, 40).map((held) => {
        const rented = sum(needed.map((nodes) => Math.max(0, nodes - held))) / levels.length;
        return ((held * tenths) / 10 + rented * 4) * 8 * 730;
      });
      const table = rungs(
        { ...bare, "Reserved rate": tenths / 10 },
        EXAMPLE_ARGS.with(1, asColumn(levels)),
      );
      expect(table.Reserved.monthly).toBeCloseTo(Math.min(...costs), 4);
    }),
    { numRuns: 60 },
  );
});

test("no other number of units makes the provisioned rung cheaper", () => {
  fc.assert(
    fc.property(shapes, fc.integer({ min: 5, max: 130 }), (levels, unitCost) => {
      const filled = hourly(levels).map((requests) => requests / 10_000);
      const costs = range(1, 125).map((units) => {
        const overflow = sum(filled.map((load) => Math.max(0, load - units))) / levels.length;
        return (units * unitCost + overflow * 100) * 730;
      });
      const table = rungs({ "Unit cost": unitCost }, EXAMPLE_ARGS.with(1, asColumn(levels)));
      expect(table[PROVISIONED].monthly).toBeCloseTo(Math.min(...costs), 4);
    }),
    { numRuns: 60 },
  );
});

test("the provisioned rung buys what COMMIT_REPORT buys, with units held and on two legs", () => {
  const levels = range(0, 23).map((hour) => 50 + ((hour * 37) % 100));
  const args = EXAMPLE_ARGS.with(1, asColumn(levels));
  const demand = asColumn(hourly(levels).map((requests) => requests * 5000));
  const twoLegs = {
    "Offer kind": "input and output",
    "Output unit capacity": 4e7,
    "Output unit cost": 30,
    "Unit capacity": 1e7,
    "Unit cost": 9,
  };
  const terms = fc.record({
    "Units held": fc.integer({ min: 0, max: 14 }),
    "Minimum units": fc.integer({ min: 0, max: 6 }),
    "Unit increment": fc.integer({ min: 1, max: 3 }),
    "Burst loss": fc.constantFrom(0, 0.07),
    "Commit discount": fc.constantFrom(0, 0.15),
  });
  fc.assert(
    fc.property(terms, fc.boolean(), (drawn, split) => {
      const changes = { ...drawn, ...(split && twoLegs) };
      const pairs = Object.entries({ ...changes, "Output leg share": split ? 0.8 : 0 }).flat();
      const bought = report("COMMIT_REPORT", demand, args[3], ...pairs);
      const line = rungs(changes, args)[PROVISIONED];
      expect(line.Size).toBe(
        drawn["Units held"] + bought["Units to buy"] + bought["Output units to buy"],
      );
      expect(line.Commitment).toBeCloseTo(bought["Total obligation"], 3);
    }),
    { numRuns: 40 },
  );
});

function expectSound(table: Record<string, any>) {
  const lines = Object.values(table);
  for (const line of lines.filter(({ expected }) => expected !== "")) {
    expect(line.low).toBeGreaterThan(0);
    expect([line.low, line.expected, line.high]).toEqual(
      [line.low, line.expected, line.high].sort((a, b) => a - b),
    );
    expect(line["Beyond the horizon"]).toBeLessThanOrEqual(line.Commitment);
    expect(Number(line.Utilization)).toBeLessThanOrEqual(1);
  }
  const open = lines
    .filter(({ Status }) => Status === "Open")
    .sort((a, b) => a.expected - b.expected);
  expect(recommended(table)).toEqual(open.slice(0, 1).map(({ Rung }) => Rung));
}

test("under any switches, bands are in order, nodes are whole and the cheapest open rung wins", () => {
  const switches = fc.record(
    Object.fromEntries(Object.values(sourcingSwitches).map(({ label }) => [label, fc.boolean()])),
  );
  fc.assert(
    fc.property(
      fc.constantFrom(...BUYER_PRESETS),
      switches,
      fc.integer({ min: 3, max: 9 }),
      (preset, thrown, digits) => {
        const table = rungs({ ...thrown, "Tasks per month": 10 ** digits }, presetArgs(preset));
        expectSound(table);
        for (const name of HARDWARE.slice(2)) expect(table[name].Size % 8).toBe(0);
      },
    ),
    { numRuns: 80 },
  );
});

describe.each(BUYER_PRESETS.map((preset) => [preset.id, presetArgs(preset)] as const))(
  "%s",
  (_, args) => {
    test("has a price on every line, and only spot may be closed", () => {
      const table = rungs({}, args);
      expectSound(table);
      for (const line of Object.values(table)) {
        expect(line.expected).toBeGreaterThan(0);
        if (line.Rung !== "Spot") expect(line.Status).not.toBe("Closed");
      }
    });

    test("each measurement narrows every hardware band, and leaves the token rungs alone", () => {
      const [workload, , , , hardware, model] = args;
      const forecast = report("SERVING_REPORT", hardware, model, workload, "Concurrency", 16);
      // Enough volume that whole nodes do not hide a band.
      const unmeasured = { "Tasks per month": 1e9 };
      const throughput = {
        ...unmeasured,
        "Measured throughput": Object.values(forecast)[0],
        "Measured concurrency": 16,
      };
      const tables = [
        unmeasured,
        throughput,
        { ...throughput, "Measured peak utilization": 0.7 },
      ].map((changes) => rungs(changes, args));
      for (const name of HARDWARE) {
        const [wide, narrower, narrowest] = tables.map(
          (table) => table[name].high / table[name].low,
        );
        expect(narrower).toBeLessThan(wide);
        expect(narrowest).toBeLessThan(narrower);
        expect(tables[2][name].expected / tables[0][name].expected).toBeCloseTo(1, 6);
      }
      expect(tables[2][PROVISIONED].high).toBe(tables[0][PROVISIONED].high);
    });
  },
);

describe("the catalog", () => {
  const [preset] = BUYER_PRESETS;
  const withProfiles = (...profiles: any[]) =>
    presetArgs({ ...preset, profiles: [...profiles, ...preset.profiles] });

  test("every provider's rates give a table, with the rungs that it lacks closed", () => {
    const lacking = listProfiles("rental").filter((rates) => {
      const chip = findProfile(rates.id.split("-")[1]);
      const table = rungs(
        { "System capex": 3e4, "Networking capex": 0, "Other opex": 0 },
        withProfiles(rates, chip),
      );
      expectSound(table);
      return /no rate/.test(table.Reserved.Note);
    });
    expect(lacking.map(({ id }) => id)).toContain("rental-b200-lambda");
  });

  test.each(["model", "prices"] as const)("every %s profile gives a table", (kind) => {
    for (const profile of listProfiles(kind)) expectSound(rungs({}, withProfiles(profile)));
  });
});
