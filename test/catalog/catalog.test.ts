import { checkScalar } from "../../src/calc/check-scalar";
import {
  findPreset,
  findProfile,
  fleetProfile,
  identifyProfile,
  listPresets,
  listProfiles,
  listShapes,
  search,
} from "../../src/catalog";
import {
  BASES,
  BLOCK_NAMES,
  ENTER_VALUE,
  type ProfileKind,
  valueOf,
} from "../../src/catalog/types";
import { listCatalog, printEntry } from "../../src/cli/profile";
import { VOCABULARY } from "../../src/model/vocabulary";

const KINDS = Object.keys(BLOCK_NAMES) as ProfileKind[];
const inputs = new Map(VOCABULARY.map((input) => [input.label, input]));
const everyProfile = [
  ...listProfiles(),
  ...listPresets().flatMap((preset) => preset.profiles),
  ...listProfiles("hardware").map((chip) => fleetProfile(chip.id)),
];
const everyRow = everyProfile.flatMap(({ id, rows }) => rows.map((row) => ({ id, ...row })));

test("it holds 15 chips, 17 models and 7 presets, under ids that are unique", () => {
  expect(
    [listProfiles("hardware"), listProfiles("model"), listPresets()].map((all) => all.length),
  ).toEqual([15, 17, 7]);
  const ids = search("").map(({ id }) => id);
  expect(new Set(ids).size).toBe(ids.length);
  expect(ids.filter((id) => !/^[a-z\d.-]+$/.test(id))).toEqual([]);
});

test("every row has its label's unit, a source, a date and a basis", () => {
  const faulty = everyRow.filter(
    (row) =>
      row.unit !== inputs.get(row.label)?.unit ||
      !row.source ||
      !/^20\d\d(-\d\d){0,2}$/.test(row.asOf) ||
      !BASES.includes(row.basis),
  );
  expect(faulty).toEqual([]);
});

test("every value is one that its label allows, or is left for the user and marked assumed", () => {
  const stated = everyRow.filter(({ value }) => value !== ENTER_VALUE);
  expect(
    stated.filter(({ label, value }) => checkScalar(inputs.get(label)!, value) !== value),
  ).toEqual([]);
  expect(
    everyRow.filter(({ value, basis }) => value === ENTER_VALUE && basis !== "assumed"),
  ).toEqual([]);
});

test.each(KINDS)(
  "%s profiles can be switched in place, and are known by their first row",
  (kind) => {
    const profiles = everyProfile.filter((profile) => profile.kind === kind);
    const layouts = new Set(profiles.map(({ rows }) => rows.map(({ label }) => label).join()));
    expect(layouts.size).toBe(1);
    expect(new Set(profiles[0].rows.map(({ label }) => label)).size).toBe(profiles[0].rows.length);
    for (const profile of listProfiles(kind)) {
      expect(identifyProfile(profile.rows[0].label, String(profile.rows[0].value))).toBe(profile);
    }
  },
);

test("a gap in the data is never a zero", () => {
  const a100 = findProfile("a100")!;
  expect(valueOf(a100, "System capex")).toBe(ENTER_VALUE);
  expect(valueOf(a100, "Native precision")).toBe("bf16");
  expect(a100.rows.find(({ label }) => label === "FP8 compute")).toMatchObject({
    value: 312,
    basis: "assumed",
  });
  expect(valueOf(findProfile("azure-glm-5.2-1y")!, "Overflow price")).toBe(ENTER_VALUE);
  expect(valueOf(fleetProfile("tpuv7"), "Total throughput per chip")).toBe(ENTER_VALUE);
});

test("a preset lacks no figure, and its blocks do not contradict each other", () => {
  for (const { profiles } of listPresets()) {
    const rows = profiles.flatMap((profile) => profile.rows);
    const last = new Map(rows.map(({ label, value }) => [label, value]));
    expect(
      rows.filter(({ label, value }) => value === ENTER_VALUE || last.get(label) !== value),
    ).toEqual([]);
  }
});

test("shapes have 24 hours in each column and peak at 100", () => {
  for (const { weekday, weekend } of listShapes()) {
    expect([weekday.length, weekend.length, Math.max(...weekday, ...weekend)]).toEqual([
      24, 24, 100,
    ]);
  }
});

test("search takes words in any order and case, and ranks titles above summaries", () => {
  expect(search("sol AZURE 6 year").map(({ id }) => id)).toContain("azure-gpt-6-sol-1y");
  expect(search("b200")[0].id).toBe("b200");
  expect(search("no such thing")).toEqual([]);
});

describe("cpst profile", () => {
  test("lists every id", () => {
    expect(
      listCatalog()
        .split("\n")
        .map((line) => line.split(" ")[0]),
    ).toEqual(search("").map(({ id }) => id));
  });

  test("prints a block as JSON rows", () => {
    expect(JSON.parse(printEntry("H100"))).toContainEqual([
      "Bandwidth",
      3.35,
      "TB/s",
      expect.stringContaining("InferenceX"),
      "2026-10",
      "list",
    ]);
  });

  test("prints a shape by the hour, and a preset as one block with no label twice", () => {
    expect(JSON.parse(printEntry("shape-flat"))[47].slice(0, 2)).toEqual(["Weekend 23:00", 100]);
    const labels = JSON.parse(printEntry("fleet-owner")).map(([label]: string[]) => label);
    const expected = findPreset("fleet-owner")!.profiles.flatMap(({ rows }) =>
      rows.map(({ label }) => label),
    );
    expect(labels).toEqual([...new Set(expected)]);
  });

  test("names the nearest id", () => {
    expect(() => printEntry("lama-3.3-7b")).toThrow('Did you mean "llama-3.3-70b"?');
  });
});
