import fc from "fast-check";
import { asColumn, records, refusal, report } from "../support/functions";

const total = (rows: any[], heading: string) => rows.reduce((sum, row) => sum + row[heading], 0);
const close = (row: Record<string, number>) =>
  Object.fromEntries(Object.entries(row).map(([k, x]) => [k, expect.closeTo(x, 6)]));

describe("FORECAST", () => {
  const HEADER = [
    "Workload",
    "Type",
    "Start month",
    "End month",
    "Volume",
    "Runtime",
    "Growth",
    "Access model",
    "Rate",
    "Utilization",
    "Owner",
    "Success rate",
    "Data per task",
    "Operations",
    "Prepaid share",
  ];
  const CHAT = [
    "Chat",
    "inference",
    1,
    12,
    1000,
    0.5,
    0.1,
    "serverless",
    4,
    1,
    "Support",
    0.8,
    0.1,
    300,
    0,
  ];
  const TUNING = [
    "Tuning",
    "Training",
    2,
    3,
    2,
    500,
    0,
    "reserved",
    3,
    0.75,
    "Research",
    1,
    0,
    0,
    0.5,
  ];
  const LAB = ["Lab", "development", 1, 2, 10, 10, 0, "owned", 2, 0.5, "Research", 1, 0, 0, 0];
  const TABLE = [HEADER, CHAT, TUNING, LAB];
  const RATES = ["Infrastructure share", 0.1, "Data rate", 0.5];

  test("a month, by hand", () => {
    // Chat 1,100 × 0.5 × 4 ÷ 0.8 = 2,750; tuning 4,000; lab 400. Half of tuning's two months is paid now.
    expect(records("FORECAST", TABLE, 4, "expected", ...RATES)[1]).toEqual(
      close({
        Month: 2,
        Compute: 7150,
        Infrastructure: 715,
        "Data movement": 55,
        Operations: 300,
        Total: 8220,
        Direct: 7480,
        Internal: 740,
        Training: 4400,
        Inference: 3380,
        Development: 440,
        Cash: 10220,
      }),
    );
  });

  test("the low case saves nothing on a commitment, and the high case pays its fixed rate", () => {
    const compute = (workload: any[], which: string) =>
      records("FORECAST", [HEADER, workload], 2, which)[1].Compute;
    expect([compute(TUNING, "low"), compute(TUNING, "High")]).toEqual([
      4000,
      expect.closeTo(4000 * 1.25 * 1.1, 6),
    ]);
    expect(compute(CHAT, "low")).toBeCloseTo(2750 * 0.75 * 0.9 * 0.9, 6);
  });

  test("cash equals expense once every workload has ended", () => {
    fc.assert(
      fc.property(
        fc.integer({ min: -20, max: 20 }),
        fc.nat(100),
        fc.constantFrom("low", "expected", "high"),
        (growth, prepaid, which) => {
          const workload = TUNING.with(3, 9)
            .with(6, growth / 100)
            .with(14, prepaid / 100);
          const months = records("FORECAST", [...TABLE, workload], 12, which, ...RATES);
          expect(total(months, "Cash")).toBeCloseTo(total(months, "Total"), 5);
        },
      ),
    );
  });

  test.each([0, null, ""])(
    "empty rows of %p, and columns in another order, change nothing",
    (blank) => {
      const empty = HEADER.map(() => blank);
      const typed = [HEADER.map((h) => h.toUpperCase()), CHAT, empty, TUNING, LAB, empty].map(
        (row) => row.toReversed(),
      );
      expect(records("FORECAST", typed, 3)).toEqual(records("FORECAST", TABLE, 3));
    },
  );

  test.each<[any[][], RegExp]>([
    [[HEADER, CHAT, TUNING.with(3, 1)], /End month in row 3 of workloads is 1/],
    [[HEADER, CHAT.with(8, "")], /Rate in row 2 of workloads is 0/],
    [[HEADER, CHAT.with(9, 0.5)], /serverless has no idle time/],
    [
      [HEADER, CHAT.with(1, "serving")],
      /Type in row 2 .* one of: training, inference, development/,
    ],
    [[HEADER.with(4, "Volumes"), CHAT], /unknown heading "Volumes". Did you mean "Volume"\?/],
    [[HEADER.with(4, ""), CHAT], /needs a column headed "Volume"/],
  ])("refusal %#", (table, message) => expect(refusal("FORECAST", table, 3)).toMatch(message));
});

describe("VARIANCE", () => {
  const DRIVERS = ["volume", "runtime per task", "success rate", "utilization", "price"];
  const EFFECTS = ["Volume", "Runtime per task", "Success rate", "Utilization", "Price"];
  const drivers = fc.array(
    fc.integer({ min: 5, max: 100 }).map((x) => x / 100),
    { minLength: 5, maxLength: 5 },
  );
  const cost = ([volume, runtime, success, utilization, price]: number[]) =>
    (volume * runtime * price) / success / utilization;

  test("each effect is the step from moving one more driver, and the bridge sums", () => {
    fc.assert(
      fc.property(drivers, drivers, (plan, actual) => {
        const rows = report(
          "VARIANCE",
          DRIVERS.flatMap((d, i) => [
            [`Plan ${d}`, plan[i]],
            [`Actual ${d}`, actual[i]],
          ]),
        );
        const moved = (n: number) => cost([...actual.slice(0, n), ...plan.slice(n)]);
        EFFECTS.forEach((effect, i) =>
          expect(rows[effect]).toBeCloseTo(moved(i + 1) - moved(i), 10),
        );
        expect(EFFECTS.reduce((sum, effect) => sum + rows[effect], rows["Plan cost"])).toBeCloseTo(
          rows["Actual cost"],
          10,
        );
      }),
    );
  });
});

describe("REVIEW_TRIGGERS", () => {
  // Every value sits exactly on its limit, or one step inside it.
  const CALM = Object.entries({
    "Plan utilization": 0.7,
    "Plan runtime per task": 2,
    "Actual runtime per task": 2.3,
    "Budget to date": 100,
    "Spend to date": 105,
    "Months to renewal": 4,
  });
  const breaches = (history: number[], ...pairs: any[]) =>
    records("REVIEW_TRIGGERS", CALM, asColumn(history), ...pairs)
      .filter((row) => row.Status === "Breached")
      .map((row) => `${row.Trigger}: ${row.Approver}`);

  test.each<[number[], any[], string[]]>([
    [[0.8, 0.8, 0.8], [], []],
    [[0.5, 0.9, 0.5], [], []],
    [[0.5, 0.5], [], []],
    [[0.7, 0.85, 0.9, 0.81], [], ["Sustained change in utilization: Platform lead"]],
    [[0.7], ["Actual runtime per task", 1.6], ["Shift in runtime: Workload owner"]],
    [[0.7], ["New workloads", 1], ["New workload: Finance lead"]],
    [
      [0.7],
      ["Proposed addition", 5000, "Addition approver", "Board"],
      ["Proposed capacity addition: Board"],
    ],
    [[0.7], ["Spend to date", 106], ["Budget overrun: CFO"]],
    [[0.7], ["Months to renewal", 3], ["Renewal coming due: Procurement lead"]],
  ])("%j with %j", (history, pairs, expected) =>
    expect(breaches(history, ...pairs)).toEqual(expected),
  );

  test("months that have not happened are refused, not read as idle", () => {
    expect(refusal("REVIEW_TRIGGERS", CALM, asColumn([0.7, null, null]))).toMatch(
      /last used row is 1/,
    );
  });
});

describe("RECONCILE", () => {
  const HOURS = asColumn([1e6, 3e6, 5e6, 2e6]);
  const OFFER = Object.entries({
    "Unit capacity": 1e6,
    "Unit cost": 3,
    "Overflow price": 5,
    "Units held": 2,
  });

  test("only overflow pays the token price, on top of the capacity", () => {
    expect(report("RECONCILE", 55, HOURS, OFFER, "Credits", 4)).toMatchObject({
      Status: "Overbilled",
      "Expected charge": 40,
      Difference: 15,
      Allocated: 8e6,
      Consumed: 7e6,
      "Consumed of allocated": 0.875,
      "Realized cost to serve": 5,
    });
  });

  test.each([
    [44.44, "Ties"],
    [44.45, "Overbilled"],
    [43.55, "Underbilled"],
  ])("an invoice of %d against 44: %s", (amount, status) => {
    expect(report("RECONCILE", amount, HOURS, OFFER).Status).toBe(status);
  });

  test("with no units it is all on demand, and two legs are metered apart", () => {
    expect(report("RECONCILE", 1, HOURS, OFFER, "Units held", 0)["Expected charge"]).toBe(55);
    const legs = [
      ["Offer kind", "input and output"],
      ["Output unit capacity", 1e6],
      ["Output unit cost", 4],
      ["Output units held", 1],
    ];
    // Units: (2 × 3 + 4) × 2 hours. Overflow: 1 million of input in one hour, 2 of output in the other.
    expect(
      report(
        "RECONCILE",
        1,
        [
          [3e6, 0],
          [0, 3e6],
        ],
        OFFER,
        legs,
      )["Expected charge"],
    ).toBe(35);
  });
});
