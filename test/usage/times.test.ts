import { SHAPES } from "../../src/catalog/tables/shapes";
import { periodLabel } from "../../src/usage/series";
import { profilesOf } from "../../src/usage/summary";
import {
  ANTHROPIC_HEADER,
  hourly,
  inputs,
  isoAt,
  lines,
  marks,
  MONDAY_S,
  notes,
  question,
  read,
} from "./support";

/** Row n has n input tokens. */
const table = (heading: string, ...times: (string | number)[]) =>
  lines(`${heading},input,output`, ...times.map((time, at) => `"${time}",${at + 1},1`));

const flat = SHAPES.find(({ id }) => id === "shape-flat");
const berlin = { fileZone: "Europe/Berlin" };

test.each([
  MONDAY_S + 32_400,
  (MONDAY_S + 32_400) * 1e3,
  `${MONDAY_S + 32_400}000000000`,
  46027.375,
  2026010509,
  "2026-01-05T14:30:00+05:30",
  "Jan 5, 2026 9 AM",
])("reads the time %s", async (time) => {
  expect((await read(table("time", time))).firstMs).toBe(Date.UTC(2026, 0, 5, 9));
});

test("a date and a time of day may stand in two columns", async () => {
  const csv = lines("Date,Time,Input,Output", "2026-01-05,11:00 PM,1,1", "2026-01-06,1:00 AM,2,1");
  expect(inputs(await read(csv))).toEqual([1, 0, 2]);
});

describe("day first or month first", () => {
  const first = async (csv: string, settings = {}) =>
    new Date((await read(csv, settings)).firstMs).toISOString().slice(0, 10);

  test("is settled by a day above 12, however far down", async () => {
    const csv = table("date", ...Array(20_000).fill("03/04/2026"), "13/04/2026");
    expect(await first(csv)).toBe("2026-04-03");
    expect(await first(csv, { dateOrder: "month-first" })).toBe("2026-04-03");
  });

  test("is settled by hours that run through midnight", async () => {
    expect(await first(table("time", "3/4/2026 23:00", "3/5/2026 0:00"))).toBe("2026-03-04");
    expect(await first(table("time", "3/4/2026 23:00", "4/4/2026 0:00"))).toBe("2026-04-03");
  });

  test("is otherwise asked, even when one reading gives successive days", async () => {
    const csv = table("date", "01/01/2026", "01/02/2026", "01/03/2026");
    expect(await question(csv)).toMatch(/^dateOrder: a.csv, line 3: "01\/02\/2026"/);
    expect((await read(csv, { dateOrder: "month-first" })).series.hours).toHaveLength(3 * 24);
    expect((await read(csv, { dateOrder: "day-first" })).series.hours).toHaveLength(90 * 24);
  });

  test("a file that mixes the two is refused", async () => {
    await expect(read(table("date", "13/01/2026", "01/14/2026"))).rejects.toThrow(/line 2.*line 3/);
  });
});

describe("offsets from a start", () => {
  test("take their unit from the heading, even where they pass for serial dates", async () => {
    const usage = await read(table("offset_seconds", 43_200, 46_800));
    expect(periodLabel(usage.series)).toBe("day 1 12:00 to day 1 14:00");
  });

  test("are asked about if no unit is named", async () => {
    const csv = table("timestamp", 0, 60, 120);
    expect(await question(csv)).toMatch(/^timeUnit: .*"120"/);
    const usage = await read(csv, { timeUnit: "minutes", start: "2026-01-05 10:00", ...berlin });
    expect([usage.firstMs, inputs(usage)]).toEqual([Date.UTC(2026, 0, 5, 9), [1, 2, 3]]);
  });

  test("need a start before they can join dated files", async () => {
    expect(await question([table("hour", 0, 1), hourly([10])])).toMatch(/^start: a.csv/);
  });
});

describe("clock changes", () => {
  const autumn = ["01:00", "02:00", "02:00", "03:00"].map((time) => `2026-10-25 ${time}`);

  test("the repeated hour is two hours, in a file of either order", async () => {
    expect(inputs(await read(table("time", ...autumn), berlin))).toEqual([1, 2, 3, 4]);
    expect(inputs(await read(table("time", ...autumn.toReversed()), berlin))).toEqual([4, 3, 2, 1]);
  });

  test("each model repeats the hour by itself", async () => {
    const rows = autumn.flatMap((time) => [`${time},a,1,1`, `${time},b,10,1`]);
    expect(inputs(await read(lines("time,model,input,output", ...rows), berlin))).toEqual([
      11, 11, 11, 11,
    ]);
  });

  test("a log's repeated hour is told by the step back", async () => {
    const times = ["02:10:07", "02:50:01", "02:49:58", "02:05:30", "03:01:09"];
    const usage = await read(table("time", ...times.map((time) => `2026-10-25 ${time}`)), berlin);
    expect(inputs(usage)).toEqual([6, 4, 5]);
  });

  test("the skipped hour is no gap, and a time inside it is pointed out", async () => {
    const spring = (...times: string[]) =>
      table("time", ...times.map((time) => `2026-03-29 ${time}`));
    expect(marks(await read(spring("01:00", "03:00"), berlin))).toEqual(["measured", "measured"]);
    expect(notes(await read(spring("01:00", "02:00"), berlin))).toContain("may be in another zone");
  });

  test("a local day may have 25 hours", async () => {
    const usage = await read(table("date", "2026-10-24", "2026-10-25", "2026-10-26"), berlin);
    expect(usage.series.hours).toHaveLength(73);
    expect(profilesOf(usage.series).days).toEqual([2, 3, 4]);
  });

  test("a zone for the result moves the labels, and not the traffic", async () => {
    const usage = await read(hourly([10, 20]), { zone: "Asia/Kolkata" });
    expect(periodLabel(usage.series)).toBe("2026-01-05 05:30 to 2026-01-05 07:30 (Asia/Kolkata)");
    expect(marks(usage)).toEqual(["measured", "measured"]);
  });

  test("an export that is in UTC ignores the zone of the files", async () => {
    const csv = lines(ANTHROPIC_HEADER, "2026-01-05 09:00,m,k,w,1,0,0,0,1");
    expect((await read(csv, berlin)).firstMs).toBe(Date.UTC(2026, 0, 5, 9));
  });

  test("an unknown zone is named", async () => {
    expect(await question(hourly([10]), { zone: "Mars" })).toMatch(/^zone: "Mars"/);
  });
});

describe("idle, missing and estimated hours", () => {
  test("a zero is idle and an absent row is missing", async () => {
    const csv = lines(hourly([10, 0]), `${isoAt(3)},10,1`);
    expect(marks(await read(csv))).toEqual(["measured", "idle", "missing", "measured"]);
  });

  test("an export that omits idle hours is idle all day, and missing between its files", async () => {
    const day = (time: string) => lines(ANTHROPIC_HEADER, `${time},m,k,w,1,0,0,0,1`);
    const usage = await read([day("2026-01-05 22:00"), day("2026-01-07 01:00")]);
    expect(marks(usage)).toEqual([
      "measured",
      "idle",
      ...Array(24).fill("missing"),
      "idle",
      "measured",
    ]);
  });

  test("two logs of the same part of an hour do not make it whole", async () => {
    const log = (second: number) =>
      table("time", `2026-01-05 00:10:0${second}`, `2026-01-05 00:50:0${second}`);
    expect(marks(await read([log(1), log(2)]))).toEqual(["partial"]);
  });

  test("a week of silence in a log is missing", async () => {
    const after = (hours: number) =>
      read(table("time", "2026-01-05 00:00:07", isoAt(hours + 0.51)));
    expect(marks(await after(100))).not.toContain("missing");
    expect(marks(await after(200))).not.toContain("idle");
  });

  test("a gap may be filled with the same hour of other weeks, outside the totals", async () => {
    const weeks = hourly(Array.from({ length: 3 * 168 }, (_, hour) => (hour < 168 ? 100 : 300)));
    const usage = await read(weeks.replace(`${isoAt(200)},300,30\n`, ""), { gaps: "typical" });
    expect(usage.series.hours[200]).toMatchObject({ input: 200, output: 20, mark: "filled" });
    expect(usage.totals.input).toBe(168 * 700 - 300);
  });

  test("a day follows the shape in the zone of the result, and keeps its total", async () => {
    const weekday = Array.from({ length: 24 }, (_, hour) => ({ 9: 3, 15: 1 })[hour] ?? 0);
    const shape = { title: "Two peaks", weekday, weekend: weekday };
    const usage = await read("date,input,output\n2026-01-05,4001,0", {
      shape,
      zone: "Europe/Berlin",
    });
    expect(inputs(usage)[8]).toBe(3000);
    expect(inputs(usage)[14]).toBe(1000);
    expect(usage.totals.input).toBe(4001);
    expect(new Set(marks(usage))).toEqual(new Set(["estimated"]));
    expect(notes(usage)).toContain('"Two peaks"');
  });

  test.each([
    ["weeks", ["2026-01-05", "2026-01-12", "2026-01-19"], 21],
    ["months", ["2026-01-01", "2026-02-01"], 59],
    ["days that a job wrote at 00:00:04", [5, 6, 7, 8].map((d) => `2026-01-0${d} 00:00:04`), 4],
  ])("rows of %s cover their whole periods", async (_, times, days) => {
    const usage = await read(table("date", ...times), { shape: flat });
    expect(marks(usage)).toEqual(Array(days * 24).fill("estimated"));
  });

  test("a mistyped year names its row", async () => {
    await expect(read(table("date", "2026-01-05", "2062-01-06"))).rejects.toThrow(
      /line 3.*5 years/,
    );
  });
});

describe("burst loss", () => {
  const minutes = (count: number, step: number, tokens: (index: number) => string) =>
    lines(
      "time,input,output",
      ...Array.from(
        { length: count },
        (_, at) => `${new Date((MONDAY_S + at * step * 60) * 1e3).toISOString()},${tokens(at)}`,
      ),
    );

  test("is what capacity at each hour's mean leaves unserved", async () => {
    // Minutes of 300 and 100 have a mean of 200, so 100 of every 400 is not served.
    const usage = await read(minutes(120, 1, (at) => (at % 2 ? "300,0" : "100,0")));
    expect(usage.burst).toMatchObject({ loss: 0.25, stepMinutes: 1 });
  });

  test("leaves out the swing between hours, which the hourly series already holds", async () => {
    expect((await read(minutes(120, 1, (at) => (at < 60 ? "300,0" : "100,0")))).burst?.loss).toBe(
      0,
    );
  });

  test("is on weighted tokens", async () => {
    const csv = minutes(24, 5, (at) => (at % 2 ? "100,0" : "0,100"));
    const lossAt = async (output: number) =>
      (await read(csv, { weights: { output, cached: 0, cacheWrite: 1 } })).burst?.loss;
    expect([await lossAt(1), await lossAt(3)]).toEqual([0, 0.25]);
  });

  test("is not measured on hourly data", async () => {
    expect((await read(hourly([10, 500]))).burst).toBeUndefined();
  });
});
