import { openSandbox, type Sandbox } from "../support/sandbox";

let book: Sandbox;
beforeEach(async () => {
  book = await openSandbox();
});

function onSheet<T>(
  work: (sheet: Excel.Worksheet, context: Excel.RequestContext) => T | Promise<T>,
) {
  return Excel.run(async (context) => work(context.workbook.worksheets.getItem("Sheet1"), context));
}

const put = (address: string, values: any) =>
  onSheet((sheet) => void (sheet.getRange(address).values = values));

function load(address: string, members: string): Promise<any> {
  return onSheet(async (sheet, context) => {
    const range = sheet.getRange(address).load(members);
    await context.sync();
    return range.toJSON();
  });
}

const refusal = (code: string) => expect.objectContaining({ code });

describe("writing cells", () => {
  test.each([
    ["=1+2", 3, "Double"],
    ["+1+2", 3, "Double"],
    ["-total", "#NAME?", "Error"],
    ["@total", "#NAME?", "Error"],
    ["1E5", 100000, "Double"],
    ["007", 7, "Double"],
    ["50%", 0.5, "Double"],
    ["2026-01-05", 46027, "Double"],
    ["true", true, "Boolean"],
    ["#N/A", "#N/A", "Error"],
    ["'=1+2", "=1+2", "String"],
    ["H100", "H100", "String"],
    ["", "", "Empty"],
  ])("%j becomes %j", async (typed, value, type) => {
    await put("A1", [[typed]]);
    expect(await load("A1", "values,valueTypes")).toEqual({
      values: [[value]],
      valueTypes: [[type]],
    });
  });

  test("writing back what was read makes quoted text live", async () => {
    await put("A1", [["'=1+2"]]);
    await put("A1", (await load("A1", "formulas")).formulas);
    expect(await book.value("A1")).toBe(3);
  });

  test("the text format keeps text, and a typed date brings its own format", async () => {
    await onSheet((sheet) => void (sheet.getRange("A1:B1").numberFormat = [["@", null]]));
    await put("A1:B1", [["=1+2", "2026-01-05"]]);
    expect((await load("A1:B1", "text")).text).toEqual([["=1+2", "1/5/2026"]]);
  });

  test("null leaves a cell and an empty text clears it", async () => {
    await put("A1:B1", [[1, 2]]);
    await put("A1:B1", [[null, ""]]);
    expect(await book.values("A1:B1")).toEqual([[1, ""]]);
  });

  test("one formula fills a range as if copied", async () => {
    await put("A1:A2", [[1], [2]]);
    await put("B1:B2", "=A1*$A$2");
    expect((await load("B1:B2", "formulas")).formulas).toEqual([["=A1*$A$2"], ["=A2*$A$2"]]);
  });

  test.each([[[[1, 2, 3]]], [[[1], [2]]], [[["=1+", 1]]], [[["x".repeat(32768), 1]]]])(
    "bad rows are refused whole (%#)",
    async (rows) => {
      await expect(put("A1:B1", rows)).rejects.toEqual(refusal("InvalidArgument"));
      expect(book.snapshot().cells).toEqual({});
    },
  );

  test("a formula written before its sheet exists stays broken", async () => {
    await put("A1", [["=Later!A1"]]);
    await Excel.run(async (context) => void context.workbook.worksheets.add("Later"));
    expect(await book.value("A1")).toBe("#REF!");
  });

  test("30,000 rows go in one round trip", async () => {
    await put(
      "A1:B30000",
      Array.from({ length: 30000 }, (_, row) => [row, 1]),
    );
    expect(book.roundTrips).toBe(1);
    expect(await book.values("A30000:B30000")).toEqual([[29999, 1]]);
  });
});

describe("limits and failures", () => {
  test("a failed batch keeps earlier actions and skips later ones", async () => {
    book.failChange(2);
    const write = onSheet((sheet) =>
      ["A1", "B1", "C1"].forEach((cell) => (sheet.getRange(cell).values = [[1]])),
    );
    await expect(write).rejects.toBeInstanceOf(Error);
    expect(await book.values("A1:C1")).toEqual([[1, "", ""]]);
  });

  test("the chosen round trip fails, and only that one", async () => {
    book.failRoundTrip(2);
    await put("A1", [[1]]);
    await expect(put("B1", [[1]])).rejects.toEqual(refusal("GeneralException"));
    await put("C1", [[1]]);
    expect(await book.values("A1:C1")).toEqual([[1, "", 1]]);
  });

  test("a request or a response over 5 MB is refused", async () => {
    const rows = (count: number) => Array(count).fill(["x".repeat(30000)]);
    await expect(put("A1:A180", rows(180))).rejects.toEqual(
      refusal("RequestPayloadSizeLimitExceeded"),
    );
    await book.write("A1", rows(180));
    await expect(load("A1:A180", "values")).rejects.toEqual(
      refusal("ResponsePayloadSizeLimitExceeded"),
    );
  });

  test("while a cell is edited a batch fails, or waits if it asks to", async () => {
    book.setEditing(true);
    await expect(put("A1", [[1]])).rejects.toEqual(refusal("InvalidOperationInCellEditMode"));
    const delayed = Excel.run({ delayForCellEdit: true }, async (context) => {
      context.workbook.getActiveCell().values = [[2]];
    });
    await new Promise((resolve) => setTimeout(resolve, 30));
    expect(await book.value("A1")).toBe("");
    book.setEditing(false);
    await delayed;
    expect(await book.value("A1")).toBe(2);
  });

  test("a member that the sandbox lacks throws, and so does one above ExcelApi 1.14", async () => {
    await expect(onSheet((sheet) => void sheet.tables.add("A1:B2", true))).rejects.toEqual(
      refusal("NotImplemented"),
    );
    await expect(load("A1", "valuesAsJson")).rejects.toEqual(refusal("NotImplemented"));
    await expect(onSheet((sheet) => void sheet.getRange("A1").getDependents())).rejects.toEqual(
      refusal("ApiNotFound"),
    );
    const supports = (level: string) =>
      Office.context.requirements.isSetSupported("ExcelApi", level);
    expect([supports("1.14"), supports("1.15")]).toEqual([true, false]);
  });

  test("a protected sheet takes values only in unlocked cells, and no formats", async () => {
    await onSheet((sheet) => {
      sheet.getRange("B1").format.protection.locked = false;
      sheet.protection.protect();
    });
    await expect(put("A1", [[1]])).rejects.toEqual(refusal("AccessDenied"));
    await expect(
      onSheet((sheet) => void (sheet.getRange("B1").format.font.bold = true)),
    ).rejects.toEqual(refusal("AccessDenied"));
    await put("B1", [[1]]);
    expect(await book.values("A1:B1")).toEqual([["", 1]]);
  });

  test("a protected workbook takes no new sheet", async () => {
    await Excel.run(async (context) => context.workbook.protection.protect());
    await expect(
      Excel.run(async (context) => void context.workbook.worksheets.add("More")),
    ).rejects.toEqual(refusal("AccessDenied"));
  });
});

describe("names and sheets", () => {
  const addName = (name: string) =>
    onSheet((sheet, context) => void context.workbook.names.add(name, sheet.getRange("B2:B3")));

  test.each(["H100", "GB200", "FY2026", "R", "c", "R1C1", "1st", "Two words", "TRUE"])(
    "%s is not a legal name",
    async (name) => {
      await expect(addName(name)).rejects.toEqual(refusal("InvalidArgument"));
    },
  );

  test("a name is taken whatever its case, and its value is its address", async () => {
    await addName("CPST_H100");
    await expect(addName("cpst_h100")).rejects.toEqual(refusal("ItemAlreadyExists"));
    const item = await Excel.run(async (context) => {
      const names = context.workbook.names.load("items/name,items/formula,items/value");
      await context.sync();
      return names.items[0].toJSON();
    });
    expect(item).toEqual({
      name: "CPST_H100",
      formula: "=Sheet1!$B$2:$B$3",
      value: "Sheet1!B2:B3",
    });
  });

  test("names and formulas follow inserted rows, a new sheet name and deleted rows", async () => {
    await addName("Prices");
    await book.write("B2", [[1], [2], ["=SUM(Prices)+B3"]]);
    await onSheet((sheet) => {
      sheet.getRange("3:4").insert("Down");
      sheet.name = "My prices";
    });
    expect(book.names()).toEqual({ Prices: "='My prices'!$B$2:$B$5" });
    expect([book.formula("B6"), await book.value("B6")]).toEqual(["=SUM(Prices)+B5", 5]);
    await Excel.run(async (context) =>
      context.workbook.worksheets.getFirst().getRange("5:5").delete("Up"),
    );
    expect(book.names()).toEqual({ Prices: "='My prices'!$B$2:$B$4" });
    expect(book.formula("B5")).toBe("=SUM(Prices)+#REF!");
  });

  test.each(["", "a/b", "x".repeat(32), "History", "'quoted"])(
    "%j is not a legal sheet name",
    async (name) => {
      await expect(onSheet((sheet) => void (sheet.name = name))).rejects.toEqual(
        refusal("InvalidArgument"),
      );
    },
  );

  test("the last visible sheet cannot go", async () => {
    await expect(onSheet((sheet) => sheet.delete())).rejects.toEqual(refusal("InvalidOperation"));
  });
});

describe("objects across round trips", () => {
  test("added objects, collection items and ranges stay usable", async () => {
    await Excel.run(async (context) => {
      const sheet = context.workbook.worksheets.add("Added");
      const selected = context.workbook.getSelectedRange();
      const name = context.workbook.names.add("Rate", "=5");
      const sheets = context.workbook.worksheets.load("items/name,items/protection/protected");
      await context.sync();
      expect(sheets.items.map((item) => [item.name, item.protection.protected])).toEqual([
        ["Sheet1", false],
        ["Added", false],
      ]);
      sheet.getRange("C3").select();
      sheets.items[1].showGridlines = false;
      name.formula = "=6";
      selected.values = [["=Rate"]];
    });
    expect([await book.value("Sheet1!A1"), book.selection()]).toEqual([6, "Added!C3"]);
    expect(book.workbook.sheets[1].showGridlines).toBe(false);
  });

  test("a range follows its cells when rows are inserted above it", async () => {
    await onSheet((sheet) => {
      const range = sheet.getRange("A2");
      range.insert("Down").values = [["new"]];
      range.values = [["moved"]];
    });
    expect(await book.values("A2:A3")).toEqual([["new"], ["moved"]]);
  });

  test("null objects, and each form of load", async () => {
    await onSheet(async (sheet, context) => {
      const missing = context.workbook.names.getItemOrNullObject("None").load("name");
      const unused = sheet.getUsedRangeOrNullObject(true).load("address");
      const everything = sheet.getRange("B2").load();
      const nested = sheet.getRange("B2").load({ address: true, format: { font: { bold: true } } });
      const listed = sheet.getRange("B2").load(["format/fill/color", "rowIndex"]);
      await context.sync();
      expect([missing.isNullObject, unused.isNullObject]).toEqual([true, true]);
      expect([everything.address, nested.format.font.bold, listed.format.fill.color]).toEqual([
        "Sheet1!B2",
        false,
        "#FFFFFF",
      ]);
      expect(() => listed.values).toThrow(refusal("PropertyNotLoaded"));
    });
  });

  test("settings hold any JSON, up to 1 MB", async () => {
    const add = (value: unknown) =>
      Excel.run(async (context) => void context.workbook.settings.add("undo", value));
    await add({ rows: [[1, "a"]] });
    await expect(add("x".repeat(2 ** 20))).rejects.toThrow("1 MB");
    await Excel.run(async (context) => {
      const setting = context.workbook.settings.getItemOrNullObject("undo").load("value");
      await context.sync();
      expect(setting.value).toEqual({ rows: [[1, "a"]] });
      setting.delete();
    });
    expect(book.workbook.settings.size).toBe(0);
  });

  test("a validation list takes a range", async () => {
    await onSheet((sheet) => {
      sheet.getRange("A1").dataValidation.rule = {
        list: { inCellDropDown: true, source: sheet.getRange("C1:C3") },
      };
    });
    expect(book.workbook.sheets[0].validations[0].rule.list?.source).toBe("=Sheet1!$C$1:$C$3");
  });

  test("selecting and editing raise their events", async () => {
    const listen = async (add: (sheet: Excel.Worksheet, context: Excel.RequestContext) => any) => {
      let heard: (event: any) => void;
      const event = new Promise<any>((resolve) => (heard = resolve));
      await onSheet(
        (sheet, context) => void add(sheet, context).add(async (details: any) => heard(details)),
      );
      return { event };
    };
    const inWorkbook = await listen((_, context) => context.workbook.onSelectionChanged);
    const inSheet = await listen((sheet) => sheet.onSelectionChanged);
    const edit = await listen((_, context) => context.workbook.worksheets.onChanged);
    book.select("B2:C3");
    await book.write("D4", 1);
    expect(await inWorkbook.event).toHaveProperty("workbook");
    expect([(await inSheet.event).address, (await edit.event).address]).toEqual(["B2:C3", "D4"]);
  });

  test("the theme reaches Office.context", async () => {
    await openSandbox({ theme: "dark" });
    expect(Office.context.officeTheme.bodyBackgroundColor).toBe("#262626");
  });
});
