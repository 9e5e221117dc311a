import { bundleHeadless } from "../../sandbox/bundle";
import type * as Headless from "../../sandbox/headless";

export type { Sandbox, SandboxOptions } from "../../sandbox/headless";

const headless = jest.requireActual<typeof Headless>(bundleHeadless());

afterAll(headless.disposeAll);

/** A workbook, with `Excel` and `Office` as globals. It is closed when the test file ends. */
export const { openSandbox } = headless;
