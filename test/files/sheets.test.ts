import fc from "fast-check";
import { FileError } from "../../src/files/file";
import { readSheets } from "../../src/files/sheets";
import { workbook } from "./workbook";

const read = (content: BlobPart, name = "a.csv") => readSheets({ name, blob: new Blob([content]) });
const rowsOf = async (content: BlobPart) => (await read(content))[0].rows;

test.each([
  ["commas", 'model,price\n"a, b","1,5"'],
  ["semicolons", "model;price\r\na, b;1,5"],
  ["tabs and old Mac line ends", "model\tprice\ra, b\t1,5"],
  ["spaces before quotes", 'model, "price"\n"a, b",  "1,5"'],
  ["a byte-order mark", "\ufeffmodel;price\na, b;1,5"],
  ["UTF-16", Buffer.from("\ufeffmodel\tprice\r\na, b\t1,5", "utf16le")],
])("reads CSV with %s", async (_, content) => {
  expect(await rowsOf(content)).toEqual([
    ["model", "price"],
    ["a, b", "1,5"],
  ]);
});

test("a title does not hide the separator, and rows keep their line numbers", async () => {
  const rows = await rowsOf("Prices, as agreed\n\nmodel;price\na;1,5\nb;2,5");
  expect(rows[4]).toEqual(["b", "2,5"]);
});

test("rows survive a chunk boundary wherever it falls", async () => {
  const line = '"é ""x""\r\ny",€1\r\n';
  for (let shift = 0; shift < Buffer.byteLength(line); shift++) {
    const padding = `${"p".repeat(1000)},q\r\n`.repeat(260);
    const rows = await rowsOf(`${"h".repeat(shift)},b\r\n${padding}${line.repeat(200)}end,z`);
    expect(rows.slice(261, -1)).toEqual(Array(200).fill(['é "x"\ny', "€1"]));
  }
});

test("reads every sheet of a workbook, with dates on their hour", async () => {
  const bytes = workbook({ Notes: [["x"]], Data: [[], [new Date(Date.UTC(2026, 10, 2, 1)), 5]] });
  expect((await read(bytes, "misnamed.csv"))[1]).toEqual({
    name: "Data",
    rows: [
      ["", ""],
      ["2026-11-02T01:00:00.000", 5],
    ],
  });
});

test.each([
  ["", /is empty/],
  ['a,b\n1,2\n"3,4\n5,6\n', /line 3: a quotation mark is not closed/],
  ["PK\x03\x04 cut short", /damaged/],
  ["\xd0\xcf\x11\xe0\0\0\0\0", /not CSV, JSON or \.xlsx/],
])("names the fault in %j", async (content, message) => {
  await expect(read(content)).rejects.toThrow(message);
});

test("a file past the limit is refused before it is read", async () => {
  const head = new Blob(["time,input\n"]);
  const slice = jest.fn(() => head);
  const blob = { size: 251e6, slice } as unknown as Blob;
  await expect(readSheets({ name: "big.csv", blob })).rejects.toThrow(
    "big.csv is 251 MB; the limit for CSV is 250 MB.",
  );
  expect(slice).toHaveBeenCalledTimes(1);
});

test("a damaged workbook is read or refused, and never crashes", async () => {
  const bytes = workbook({ Data: [["time", new Date(0), 5]] });
  await fc.assert(
    fc.asyncProperty(fc.nat(bytes.length - 1), fc.nat(255), async (at, byte) => {
      const outcome = await read(bytes.with(at, byte)).catch((error) => error);
      expect(Array.isArray(outcome) || outcome instanceof FileError).toBe(true);
    }),
  );
});
