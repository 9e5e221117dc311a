import {
  HARDWARE,
  OWNED,
  PROVISIONED,
  BARE_METAL,
  recommended,
  REFERENCE,
  rungs,
  SERVERLESS,
  UNMEASURED,
} from "./support";

const closed = (table: Record<string, any>) =>
  Object.keys(table).filter((name) => table[name].Status === "Closed");
const LARGE_MODEL = {
  "Total parameters": 100,
  "Active parameters": 100,
  "Always-read parameters": 100,
};

test.each<[string, object, string[], RegExp]>([
  [
    "a missed latency budget",
    { "P99 budget": 5000 },
    HARDWARE,
    /^Misses the P99 budget of 5,000 ms: one request alone takes [\d,]+ ms/,
  ],
  [
    "a missed budget per token",
    { "P99 budget": 2.5, "Budget per token": true },
    HARDWARE,
    /budget of 2\.5 ms/,
  ],
  // 200 GB of weights on chips with 76 GB usable.
  [
    "a model too large",
    LARGE_MODEL,
    HARDWARE,
    /^Cannot hold the model: it needs 3 chips, and Chips per replica is 1/,
  ],
  [
    "a request too long",
    { "Input tokens per request": 40_000 },
    [...HARDWARE, REFERENCE],
    /Max context/,
  ],
  [
    "tight coupling across nodes",
    { "Chips per replica": 16, Coupling: "tight" },
    HARDWARE,
    /16 chips on one fast link/,
  ],
  [
    "one node for a model that needs more",
    { "Fits one node": false },
    HARDWARE,
    /does not fit one node/,
  ],
  ["work that cannot be interrupted", { Interruptible: false }, ["Spot"], /preemption/],
  ["data residency", { "Data residency": true }, [SERVERLESS, PROVISIONED], /global/],
  [
    "data residency beside a regional offer",
    { "Data residency": true, "Global scope": false },
    [SERVERLESS],
    /global/,
  ],
  [
    "data residency beside a regional API",
    { "Data residency": true, "Global endpoint": false },
    [PROVISIONED],
    /global/,
  ],
  [
    "a slow API",
    { "Serverless p99": 700_000, "Provisioned p99": 500_000 },
    [SERVERLESS],
    /you measured 700,000 ms/,
  ],
  ["slow units", { "Provisioned p99": 700_000 }, [PROVISIONED], /you measured/],
  ["rates not offered", { "Spot rate": 0, "Bare metal rate": 0 }, ["Spot", BARE_METAL], /no rate/],
  ["no host for the open model", { "Street input price": 0 }, [REFERENCE], /No host/],
  [
    "too little power for a node and its spare",
    { "Site power limit": 19 },
    [OWNED],
    /Site power limit of 19 kW/,
  ],
  [
    "too little power for the peak",
    { "Site power limit": 20, "Size to peak": true },
    [OWNED],
    /Site power limit/,
  ],
])("%s closes its rungs, with the reason", (_, changes, names, reason) => {
  const table = rungs(changes, UNMEASURED);
  expect(closed(table)).toEqual(names);
  for (const name of names) expect(table[name].Note).toMatch(reason);
  expect(recommended(table)).toHaveLength(1);
  expect(names).not.toContain(recommended(table)[0]);
});

test("a closed rung is not recommended even when it is the cheapest", () => {
  const table = rungs({ Interruptible: false });
  expect(table.Spot.expected).toBeLessThan(table[OWNED].expected);
  expect(recommended(table)).toEqual([OWNED]);
});

test("a rung that cannot do the work shows no cost", () => {
  expect(rungs(LARGE_MODEL, UNMEASURED).Reserved).toMatchObject({
    low: "",
    expected: "",
    high: "",
    monthly: "",
    Commitment: "",
  });
});

test("a model that does not fit closes its rungs though a throughput was measured", () => {
  expect(closed(rungs(LARGE_MODEL))).toEqual(HARDWARE);
});

test("nothing is recommended when every rung is closed, not even the reference", () => {
  const table = rungs({ ...LARGE_MODEL, "Data residency": true }, UNMEASURED);
  expect(closed(table)).toHaveLength(7);
  expect(recommended(table)).toEqual([]);
});

test("a site power limit caps owned chips, and the rest is rented", () => {
  // 25 kW ÷ 1.25 kW a chip is 20 chips, so two nodes: one serves and one is spare.
  const line = rungs({ "Site power limit": 25 })[OWNED];
  expect(line).toMatchObject({ Status: "Open", Size: 16, Note: expect.stringMatching(/^Capped/) });
  expect(line["Overflow share"]).toBeCloseTo(1 - 36 / 100, 9);
});

test("with no on-demand rate, a held fleet covers the peak", () => {
  expect(rungs({ "On-demand rate": 0 }).Reserved).toMatchObject({ Status: "Open", Size: 56 });
});

test("of rungs that tie, the one that commits to less is recommended", () => {
  const table = rungs({
    Interruptible: false,
    "Reserved rate": 1,
    "Bare metal rate": 1,
    "Count engineers": false,
  });
  expect(table.Reserved.expected).toBe(table[BARE_METAL].expected);
  expect(recommended(table)).toEqual(["Reserved"]);
});

test("a lead that the band could reverse is called close", () => {
  expect(rungs().Spot.Note).toMatch(/Close call/);
  expect(rungs({ "Spot rate": 0.5 }).Spot.Note).not.toMatch(/Close call/);
});

test("an offer of GPU hours is not priced as if it were a hosted model", () => {
  const table = rungs({ "Offer kind": "GPU hours", "Unit cost": 1 });
  expect(table["Provisioned throughput"]).toMatchObject({
    Status: "Closed",
    expected: "",
    Note: expect.stringMatching(/GPU hours/),
  });
  expect(recommended(table)).toEqual(["Spot"]);
});
