/** The sandbox without a browser, for tests and tools. */
import { readFileSync } from "node:fs";
import path from "node:path";
import type { Metadata } from "../calculation/addin-functions";
import { Host } from "../host";
import type { Theme } from "../office/external";
import { DIST } from "../paths";
import { User } from "../user";
import { lacking } from "../workbook/refusal";
import { Workbook } from "../workbook/workbook";
import { type OfficeWindow, openOfficeWindow } from "./office-window";

export interface Functions {
  metadata: Metadata;
  script: string;
}

export interface SandboxOptions {
  /** True loads dist/functions.js. Without functions, a CPST call is #NAME?. */
  functions?: boolean | Functions;
  /** How a blank cell reaches a function: 0 as on the desktop (the default), or null as on the web. */
  blank?: 0 | null;
  /** The sheets of a new workbook. */
  sheets?: string[];
  theme?: Theme;
  /** False makes `getFileAsync` fail, as it may on the web. */
  handsOverFile?: boolean;
}

const NO_FUNCTIONS: Functions = { metadata: { functions: [] }, script: "" };

function builtFunctions(): Functions {
  const read = (name: string): string => readFileSync(path.join(DIST, name), "utf8");
  return { metadata: JSON.parse(read("functions.json")), script: read("functions.js") };
}

export class Sandbox extends User {
  constructor(
    host: Host,
    private readonly window: OfficeWindow,
    private readonly options: SandboxOptions,
  ) {
    super(host);
    Object.assign(globalThis, window.globals);
  }

  /** The raw workbook, to inspect charts, validation, page setup and the like. */
  get workbook(): Workbook {
    return this.host.book;
  }

  get roundTrips(): number {
    return this.host.gateway.roundTrips;
  }

  /** Actions that have changed something: property writes, and methods other than `get…`. */
  get changes(): number {
    return this.host.gateway.changes;
  }

  get functionCalls(): number {
    return this.host.addIn.calls;
  }

  /** The files passed to `Excel.createWorkbook`. */
  get createdWorkbooks(): Uint8Array[] {
    return this.host.createdWorkbooks;
  }

  /** Makes the nth round trip from now fail before any of its actions; 1 is the next. */
  failRoundTrip(nth: number): void {
    this.host.gateway.failRoundTrip(nth);
  }

  /** Makes the nth change from now fail. Earlier ones stay, and the rest of its batch is skipped. */
  failChange(nth: number): void {
    this.host.gateway.failChange(nth);
  }

  clearFaults(): void {
    this.host.gateway.clearFaults();
  }

  /** While the user types in a cell, a batch fails, or waits if it has `delayForCellEdit`. */
  setEditing(isEditing: boolean): void {
    this.host.gateway.setEditing(isEditing);
  }

  /** Resolves once no cell waits for a function. */
  settle(): Promise<void> {
    return this.host.settle();
  }

  dispose(): void {
    this.host.disconnect();
    this.window.close();
    for (const [name, value] of Object.entries(this.window.globals)) {
      if (Reflect.get(globalThis, name) === value) Reflect.deleteProperty(globalThis, name);
    }
  }
}

/** Opens a workbook and puts `Excel`, `Office` and `OfficeExtension` on `globalThis`. */
export async function openSandbox(options: SandboxOptions = {}): Promise<Sandbox> {
  const { metadata, script } =
    options.functions === true ? builtFunctions() : options.functions || NO_FUNCTIONS;
  const host = new Host({
    book: new Workbook(options.sheets),
    metadata,
    save: () => lacking("saving"),
  });
  host.addIn.blank = options.blank === undefined ? 0 : options.blank;
  host.theme = options.theme ?? "light";
  host.handsOverFile = options.handsOverFile ?? true;
  const window = await openOfficeWindow(host.connect().external, script);
  return new Sandbox(host, window, options);
}
