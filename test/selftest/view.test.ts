import { PROBES } from "../../src/excel/selftest/run";
import { type Browser, openBrowser } from "../support/browser";
import { describeWithChromium } from "../support/programs";

describeWithChromium("the pane under its content security policy", () => {
  let app: Browser;
  beforeAll(async () => {
    app = await openBrowser({ narrow: true });
  });
  afterAll(() => app?.close());

  test("the self-test passes, and its report can be copied", async () => {
    await app.pane.getByLabel("View", { exact: true }).selectOption("self-test");
    await app.pane.getByRole("button", { name: "Run the self-test" }).click();
    await app.pane
      .locator("footer")
      .getByText(/passed/)
      .waitFor();
    await app.pane.getByRole("button", { name: "Copy the report" }).click();
    await app.pane.getByText("Copied the report.").waitFor();
    const copied = await app.page.evaluate(() => navigator.clipboard.readText());
    expect(copied).toContain(`${PROBES.length} of ${PROBES.length} passed`);
    expect(app.problems).toEqual([]);
  });

  test("an inline script does not run, and the refusal is noticed", async () => {
    const ran = await app.paneFrame().evaluate(() => {
      const script = document.createElement("script");
      script.text = "window.ran = true";
      document.head.append(script);
      return "ran" in window;
    });
    expect(ran).toBe(false);
    await app.page.evaluate("sandbox.host.settle()");
    expect(app.problems).toEqual([expect.stringContaining("Content Security Policy")]);
  });
});
