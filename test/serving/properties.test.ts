import fc from "fast-check";
import { callFunction } from "../../src/model/call";
import { records, refusal, report, value } from "../support/functions";
import { anyCase, between } from "./cases";

const RUNS = { numRuns: 200 };
const SLACK = 1 + 1e-9;
const TPS = "Output throughput per chip";
const CEILING = "Ceiling per chip";

/** Half of the cases get a measurement, from far below the forecast to just under the ceiling. */
const anyMeasuredCase = fc
  .tuple(anyCase, fc.option(fc.integer({ min: 1, max: 99 }), { freq: 2 }))
  .map(([plain, percent]) => {
    if (percent === null) return plain;
    const { Concurrency, "Output tokens per request": output } = plain.workload;
    const limit = (report("SERVING_REPORT", ...plain.args)[CEILING] * output) / (output + 7);
    const measured = [
      ["Measured throughput", (limit * percent) / 100],
      ["Measured concurrency", Concurrency],
    ];
    return { ...plain, args: [...plain.args, measured], measuredTps: measured[0][1] };
  });

function p99({ args, workload }: any, concurrency: number): number {
  const rows = report("SERVING_REPORT", ...args, "Concurrency", concurrency);
  return rows[
    workload["Budget per token"] ? "P99 time per output token" : "P99 latency per request"
  ];
}

const budgetFactor = fc.integer({ min: 101, max: 3000 }).map((percent) => percent / 100);
const concurrency = fc.integer({ min: 1, max: 3000 });

test("the forecast and its band are in order, and never beat the ceiling", () => {
  fc.assert(
    fc.property(anyMeasuredCase, concurrency, ({ args }, requests) => {
      const rows = report("SERVING_REPORT", ...args, "Concurrency", requests);
      expect(rows[TPS]).toBe(value("SERVING_TPS", ...args, "Concurrency", requests));
      expect(rows["Low throughput per chip"]).toBeLessThan(rows[TPS]);
      expect(rows["High throughput per chip"]).toBeGreaterThanOrEqual(rows[TPS]);
      expect(rows["High throughput per chip"]).toBeLessThanOrEqual(rows[CEILING]);
      expect(rows["Memory use"]).toBeLessThanOrEqual(0.95 * SLACK);
    }),
    RUNS,
  );
});

test("the forecast passes through the user's measurement", () => {
  fc.assert(
    fc.property(anyMeasuredCase, ({ args, measuredTps }: any) => {
      fc.pre(measuredTps !== undefined);
      expect(value("SERVING_TPS", ...args) / measuredTps).toBeCloseTo(1, 9);
    }),
    RUNS,
  );
});

test("more bandwidth never hurts", () => {
  fc.assert(
    fc.property(anyCase, between(1, 5), ({ args, bandwidth }, factor) => {
      const before = report("SERVING_REPORT", ...args);
      const after = report("SERVING_REPORT", ...args, "Bandwidth", bandwidth * factor);
      expect(after[TPS] * SLACK).toBeGreaterThanOrEqual(before[TPS]);
      expect(after["P99 latency per request"]).toBeLessThanOrEqual(
        before["P99 latency per request"] * SLACK,
      );
    }),
    RUNS,
  );
});

test("neither latency nor throughput falls as the batch grows", () => {
  const rising = [TPS, "Time to first token", "Time per output token", "P99 time per output token"];
  fc.assert(
    fc.property(anyMeasuredCase, concurrency, concurrency, ({ args }, first, extra) => {
      const small = report("SERVING_REPORT", ...args, "Concurrency", first);
      const large = report("SERVING_REPORT", ...args, "Concurrency", first + extra);
      for (const label of [...rising, "P99 latency per request"]) {
        expect(large[label] * SLACK).toBeGreaterThanOrEqual(small[label]);
      }
    }),
    RUNS,
  );
});

test("latency at MAX_BATCH equals the budget, unless memory binds", () => {
  const seen = new Set<boolean>();
  fc.assert(
    fc.property(anyMeasuredCase, budgetFactor, (asked, factor) => {
      const budget = p99(asked, 1) * factor;
      const batch = value("MAX_BATCH", ...asked.args, "P99 budget", budget);
      const beyond = report("SERVING_REPORT", ...asked.args, "Concurrency", batch * 1.000001);
      const memoryBinds = beyond["What binds"] === "memory capacity";
      seen.add(memoryBinds);
      if (memoryBinds) expect(p99(asked, batch)).toBeLessThanOrEqual(budget * SLACK);
      else expect(p99(asked, batch) / budget).toBeCloseTo(1, 9);
    }),
    RUNS,
  );
  expect(seen.size).toBe(2);
});

test("a looser budget never costs more, and SLO_COST is the difference", () => {
  fc.assert(
    fc.property(anyMeasuredCase, budgetFactor, between(1, 5000), (asked, factor, step) => {
      const { args, workload } = asked;
      const yearlyCost = (budget: number) => {
        const batch = value("MAX_BATCH", ...args, "P99 budget", budget);
        const chipHours =
          (12e7 * workload["Output tokens per request"]) /
          (3600 * value("SERVING_TPS", ...args, "Concurrency", batch));
        return 3 * chipHours;
      };
      const budget = p99(asked, 1) * factor;
      const [tight, loose] = [yearlyCost(budget), yearlyCost(budget + step)];
      expect(loose).toBeLessThanOrEqual(tight * SLACK);
      const saving = value("SLO_COST", ...args, "P99 budget", budget, "Budget step", step);
      expect(Math.abs(saving - (tight - loose))).toBeLessThan(1e-9 * tight);
    }),
    RUNS,
  );
});

test("a budget is met from the latency of one request, and no lower", () => {
  fc.assert(
    fc.property(anyMeasuredCase, (asked) => {
      const fastest = p99(asked, 1);
      expect(value("MAX_BATCH", ...asked.args, "P99 budget", fastest)).toBeCloseTo(1, 5);
      expect(refusal("MAX_BATCH", ...asked.args, "P99 budget", fastest * 0.999)).toMatch(/^#N\/A/);
    }),
    RUNS,
  );
});

test("MIN_CHIPS is the first replica size at which no request waits for memory", () => {
  fc.assert(
    fc.property(anyCase, ({ args, workload }) => {
      const holds = (chips: number) => {
        const rows = callFunction("SERVING_REPORT", ...args, "Chips per replica", chips);
        const running = rows.find(([label]) => label === "Requests running")?.[1] as number;
        return running * SLACK >= workload.Concurrency;
      };
      const [[fewest]] = callFunction("MIN_CHIPS", ...args);
      if (typeof fewest !== "number") return expect(holds(1e9)).toBe(false);
      expect([holds(fewest - 1), holds(fewest)]).toEqual([false, true]);
    }),
    RUNS,
  );
});

test("each row of the curve is the report at that concurrency, and one stands at MAX_BATCH", () => {
  fc.assert(
    fc.property(anyMeasuredCase, budgetFactor, (asked, factor) => {
      const budget = p99(asked, 1) * factor;
      const args = [...asked.args, "P99 budget", budget];
      const curve = records("BATCH_CURVE", ...args, "Curve points", 5);
      const atBudget = curve.findLast((row) => row["Within budget"])!;
      expect(atBudget.Concurrency / value("MAX_BATCH", ...args)).toBeCloseTo(1, 9);
      for (const row of curve) {
        const rows = report("SERVING_REPORT", ...asked.args, "Concurrency", row.Concurrency);
        expect(row[`${TPS} (tokens/s)`]).toBe(rows[TPS]);
        expect(row["Cost per million tokens"]).toBe(rows["Cost per million tokens"]);
        expect(row["P99 latency (ms)"]).toBe(p99(asked, row.Concurrency));
        const gain = Math.max(0, rows[TPS] - atBudget[`${TPS} (tokens/s)`]);
        expect(row["Foreclosed gain (tokens/s)"]).toBeCloseTo(gain, 6);
      }
    }),
    { numRuns: 60 },
  );
});
