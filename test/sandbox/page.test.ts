import { type Browser, openBrowser } from "../support/browser";
import { describeWithChromium } from "../support/programs";
import { buildModel } from "./model";

describeWithChromium("the sandbox's page", () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await openBrowser();
  });
  afterAll(() => browser?.close());
  afterEach(() => expect(browser.problems).toEqual([]));

  const status = (text: string) => browser.statusLine.getByText(text).waitFor();
  /** What Univer draws, as opposed to what the workbook holds. */
  const drawn = (address: string, text: string) =>
    browser.page.waitForFunction(
      `sandbox.grid.activeView.getRange("${address}").getDisplayValue().trim() === "${text}"`,
    );

  test("a typed call follows its input, and a spilled error shows its message", async () => {
    await browser.type("A1", "10000");
    await browser.type("B1", "=CPST.BREAKEVEN(A1,1E9,{12.5;0})");
    await drawn("B1", "0.8");
    await browser.type("A1", "$5,000");
    await drawn("B1", "0.4");
    await drawn("A1", "$5,000");
    await browser.click("B2");
    await status("#VALUE! on_demand_price is 0");
  });

  test("61 days of hours can be pasted", async () => {
    await browser.paste("D1", Array.from({ length: 1462 }, (_, row) => row + 1).join("\n"));
    await browser.book.write("E1", "=SUM(D:D)");
    expect(await browser.book.value("E1")).toBe((1462 * 1463) / 2);
  });

  test("a row inserted from the menu moves cells and formulas", async () => {
    await browser.page.evaluate("void sandbox.grid.activeView.insertRowBefore(0)");
    await drawn("B2", "0.4");
    expect(await browser.book.formula("B2")).toContain("(A2,");
  });

  test("charts are drawn, and come back after Save and Open", async () => {
    await browser.paneFrame().evaluate(`(${buildModel})()`);
    const charts = browser.page.locator("#charts canvas");
    await charts.nth(3).waitFor({ state: "attached" });
    const before = await browser.book.snapshot();
    await browser.open(await browser.save());
    expect(await browser.book.snapshot()).toEqual(before);
    expect(await charts.first().getAttribute("aria-label")).toBe("ColumnClustered of tokens");
  });

  test("a list offers its choices and refuses anything else", async () => {
    await browser.type("C2", "30");
    await status("This cell takes one of: 25, 50.");
    await drawn("C2", "25");
    await browser.click("C2");
    await browser.page.locator("#choices").selectOption("50");
    await drawn("C2", "50");
  });

  test("a protected sheet refuses typing", async () => {
    await browser
      .paneFrame()
      .evaluate(
        "Excel.run(async (context) => context.workbook.worksheets.getActiveWorksheet().protection.protect())",
      );
    await browser.type("C3", "1");
    await status("is protected");
    await drawn("C3", "25");
  });

  test("a file that is not a workbook is refused, and the open one stays", async () => {
    await browser.page
      .locator("#file")
      .setInputFiles({ name: "notes.xlsx", mimeType: "text/plain", buffer: Buffer.from("notes") });
    await status("could not be opened");
    expect(await browser.book.sheetNames()).toHaveLength(2);
  });

  test("the pane is 350 or 320 px wide, and is told of a dark theme", async () => {
    const inPane = (expression: string) => browser.paneFrame().evaluate(expression);
    expect(await inPane("innerWidth")).toBe(350);
    await browser.setNarrow(true);
    await browser.setDark(true);
    expect(await inPane("[innerWidth, Office.context.officeTheme.bodyBackgroundColor]")).toEqual([
      320,
      "#262626",
    ]);
  });
});
