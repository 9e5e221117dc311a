import { bundleHeadless } from "../../sandbox/bundle";
import type * as Headless from "../../sandbox/headless";

export type { Sandbox, SandboxOptions } from "../../sandbox/headless";

const headless = jest.requireActual<typeof Headless>(bundleHeadless());
const opened: Headless.Sandbox[] = [];

afterAll(() => opened.forEach((sandbox) => sandbox.dispose()));

/** A workbook, with `Excel` and `Office` as globals. It is closed when the test file ends. */
export async function openSandbox(options?: Headless.SandboxOptions) {
  const sandbox = await headless.openSandbox(options);
  opened.push(sandbox);
  return sandbox;
}
