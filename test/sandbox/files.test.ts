import { strFromU8, unzipSync } from "fflate";
import { faultsIn } from "../diligence/validity";
import { withLibreOffice } from "../support/libreoffice";
import { describeWithLibreOffice } from "../support/programs";
import { openSandbox, type Sandbox } from "../support/sandbox";
import { testFunctions } from "./functions";
import { buildModel } from "./model";

let original: Sandbox;
let file: Uint8Array;
const part = (name: string, bytes = file) => strFromU8(unzipSync(bytes)[name]);

beforeAll(async () => {
  original = await openSandbox({ functions: testFunctions });
  await buildModel();
  await Excel.run(async (context) => {
    context.workbook.worksheets
      .getLast()
      .protection.protect({ allowFormatColumns: true }, "secret");
    context.workbook.protection.protect();
  });
  file = await original.save();
});

describe("a saved file", () => {
  const cell = (address: string) =>
    new RegExp(`<c r="${address}".*?</c>`)
      .exec(part("xl/worksheets/sheet2.xml"))![0]
      .replace(/ s="\d+"/, "");

  test.each([
    [
      "E1",
      '<c r="E1" cm="1"><f t="array" ref="E1">_xldudf_CPST_TOTAL(Tokens)*Rate</f><v>110</v></c>',
    ],
    [
      "E2",
      '<c r="E2" cm="1"><f t="array" ref="E2:E5">_xldudf_CPST_SCALE(Tokens,2)</f><v>20</v></c>',
    ],
    ["E3", '<c r="E3"><v>40</v></c>'],
    ["E5", '<c r="E5" t="e"><v>#N/A</v></c>'],
    ["E6", '<c r="E6"><f>SUM(E2:E4)</f><v>120</v></c>'],
    ["E7", '<c r="E7" cm="1"><f t="array" ref="E7">MAX(B2:B5*2)</f><v>60</v></c>'],
    ["E8", '<c r="E8" t="str"><f>"007"</f><v>007</v></c>'],
    ["E10", '<c r="E10" t="b"><f>B2&gt;5</f><v>1</v></c>'],
    ["E11", '<c r="E11"><f>SUMPRODUCT(--(B2:B5&gt;15))</f><v>2</v></c>'],
    ["G3", '<c r="G3" t="str"><v>#N/A</v></c>'],
  ])("stores %s as Excel does", (address, xml) => {
    expect(cell(address)).toBe(xml);
  });

  test("keeps to the file format", () => {
    expect(faultsIn(file)).toEqual([]);
  });

  test("spells newer syntax with its prefixes", () => {
    expect(cell("F1")).toContain("ROWS(_xlfn.ANCHORARRAY(E2))");
    expect(cell("F2")).toContain("_xlfn.LET(_xlpm.x,B2,_xlpm.x+1)");
  });

  test("names the add-in and its functions", () => {
    expect(part("_rels/.rels")).toContain('Target="xl/webextensions/taskpanes.xml"');
    expect(part("xl/webextensions/webextension1.xml")).toContain(
      "<we:customFunctionIds>_xldudf_CPST_SCALE<",
    );
    expect(part("xl/metadata.xml")).toContain("XLDAPR");
  });

  test("keeps the password as the hash that Excel gives it", () => {
    expect(part("xl/worksheets/sheet2.xml")).toContain('<sheetProtection password="DAA7"');
  });
});

describe("a file opened again", () => {
  test("has the same cells, names, layout, rules and settings", async () => {
    const reopened = await openSandbox({ functions: testFunctions, file });
    expect(reopened.snapshot({ styles: true })).toEqual(original.snapshot({ styles: true }));
    expect(await reopened.values("A1:G11")).toEqual(await original.values("A1:G11"));

    const features = ({ workbook }: Sandbox) => {
      const {
        frozen,
        tabColor,
        showGridlines,
        merges,
        validations,
        protection,
        page,
        conditionalFormats,
        charts,
      } = workbook.activeSheet;
      return {
        ...{ frozen, tabColor, showGridlines, merges, validations, protection },
        page: { ...page, margins: Object.values(page.margins).map(Math.round) },
        sizes: [workbook.activeSheet.widthPt(0), workbook.activeSheet.heightPt(7)],
        formats: conditionalFormats.map(({ area, formula, highlight }) => ({
          area,
          formula,
          highlight,
        })),
        charts: charts.map(({ name, chartType, title, top, width, valueAxis, series }) => [
          ...[
            name,
            chartType,
            title.text,
            top,
            width,
            valueAxis.title.text,
            valueAxis.numberFormat,
          ],
          series.map((one) => [one.name, one.values, one.categories, one.chartType ?? chartType]),
        ]),
        book: [[...workbook.settings], workbook.protection, workbook.ownName("Tokens")?.comment],
      };
    };
    expect(features(reopened)).toEqual(features(original));
  });

  test("calls no function until an input changes", async () => {
    const reopened = await openSandbox({ functions: testFunctions, file });
    expect([await reopened.value("E6"), reopened.functionCalls]).toEqual([120, 0]);
    await reopened.write("B2", 100);
    expect(await reopened.value("E6")).toBe(300);
  });

  test("shows cached values without the add-in, and #NAME? once an input changes", async () => {
    const reopened = await openSandbox({ file });
    expect(await reopened.value("E1")).toBe(110);
    await reopened.write("B2", 100);
    expect(await reopened.value("E1")).toBe("#NAME?");
  });
});

describe("handing files to the add-in", () => {
  const call = <T>(start: (done: (result: Office.AsyncResult<T>) => void) => void) =>
    new Promise<Office.AsyncResult<T>>(start);
  const getFile = () =>
    call<Office.File>((done) =>
      Office.context.document.getFileAsync(Office.FileType.Compressed, { sliceSize: 2000 }, done),
    );

  test("getFileAsync gives the workbook in slices", async () => {
    await (await openSandbox()).write("A1", 42);
    const { value: handle } = await getFile();
    const bytes: number[] = [];
    for (let index = 0; index < handle.sliceCount; index++) {
      bytes.push(
        ...(await call<Office.Slice>((done) => handle.getSliceAsync(index, done))).value.data,
      );
    }
    expect(handle.sliceCount).toBeGreaterThan(1);
    expect(part("xl/worksheets/sheet1.xml", Uint8Array.from(bytes))).toContain("<v>42</v>");
  });

  test("getFileAsync can fail as on the web", async () => {
    await openSandbox({ handsOverFile: false });
    expect((await getFile()).status).toBe("failed");
  });

  test("Excel.createWorkbook keeps the file", async () => {
    const book = await openSandbox();
    await Excel.createWorkbook(Buffer.from(file).toString("base64"));
    expect(book.createdWorkbooks.map((created) => Buffer.from(created).equals(file))).toEqual([
      true,
    ]);
  });
});

describeWithLibreOffice("LibreOffice", () => {
  test("reads the charts as native ones, with their titles and series", () => {
    const converted = strFromU8(withLibreOffice((save) => save([file], "fods")[0]));
    const charts = [...converted.matchAll(/<chart:chart [^>]*chart:class="chart:(\w+)"/g)];
    expect(charts.map(([, kind]) => kind).sort()).toEqual(["area", "bar", "bar", "scatter"]);
    for (const text of ["BarStacked of tokens", "Month of year", "Ceiling"]) {
      expect(converted).toContain(text);
    }
  });
});
