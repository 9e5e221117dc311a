/**
 * The `window.external` that office.js expects from Excel for Windows. The protocol is not
 * documented: the numbers here are those in @microsoft/office-js, which is pinned for that reason.
 */
import type { Invoke, Reply } from "../calculation/addin-functions";
import type { Request } from "./batch";

const METHOD = { getFile: 77, getSlice: 80, closeFile: 81, batch: 93 };
const EVENT = { selectionChanged: 2, message: 33 };
const STATUS = { ok: 0, notSupported: 1000, internalError: 5001 };
const CATEGORY = { functions: 1, events: 65536 };
const INVOCATION = 1000;
const ALLOW_ERRORS = 4;
const NEW_OBJECT = 2;
const RUNTIME_OBJECT = /CustomFunctions|AddinInternalService/;

export const SHEET_EVENT = { changed: 10, activated: 11, selectionChanged: 14 };

const REQUIREMENT_SETS = {
  excelapi: "1.14",
  customfunctions: "1.9",
  customfunctionsruntime: "1.3",
  sharedruntime: "1.1",
  delayforcelledit: "1.1",
  file: "1.1",
  compressedfile: "1.1",
  settings: "1.1",
  documentevents: "1.1",
};

const THEMES = {
  light: {
    bodyBackgroundColor: 0xffffff,
    bodyForegroundColor: 0x242424,
    controlBackgroundColor: 0xffffff,
    controlForegroundColor: 0x242424,
  },
  dark: {
    bodyBackgroundColor: 0x262626,
    bodyForegroundColor: 0xffffff,
    controlBackgroundColor: 0x363636,
    controlForegroundColor: 0xffffff,
  },
};

export type Theme = keyof typeof THEMES;

export interface Backend {
  readonly theme: Theme;
  readonly settings: Map<string, string>;
  runBatch(request: Request, json: string, flags: number): Promise<string>;
  /** The workbook as .xlsx, or undefined where Excel cannot hand it over. */
  getFile(): Promise<Uint8Array | undefined>;
}

type Callback = (result: unknown) => void;
type Handler = (event: number, payload: unknown) => void;

/** Stands in for a COM SAFEARRAY. */
const safeArray = (items: unknown[]): object => ({ toArray: () => items, dimensions: () => 1 });

function constants(values: Record<string, unknown>): object {
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [name, () => value]));
}

/** One run of the add-in's page. Loading the page again needs a new connection. */
export class Connection {
  /** Resolves once the function runtime listens for calls. */
  readonly listening: Promise<void>;
  private startListening = (): void => undefined;
  private readonly handlers = new Map<number, Handler>();
  private readonly invocations = new Map<number, (reply: Reply) => void>();
  private lastInvocation = 0;
  private readonly files = new Map<number, Uint8Array>();
  private lastFile = 0;
  private isClosed = false;

  constructor(private readonly backend: Backend) {
    this.listening = new Promise((resolve) => (this.startListening = resolve));
  }

  readonly external = {
    // The last field starts the shared runtime of custom functions.
    ...constants({
      GetHostInfo: "Excel$Win32$16.01$en-US$$$disableLogging$3",
      GetLoggingAllowed: false,
    }),
    GetContext: () => this.context(),
    Execute: (method: number, parameters: unknown[], done: Callback): void => {
      // A real host never answers within the same task.
      setTimeout(async () => {
        if (this.isClosed) return;
        const result = await this.execute(method, parameters).catch((error) => {
          console.error("The sandbox itself failed:", error);
          return [STATUS.internalError];
        });
        if (!this.isClosed) done(safeArray(result));
      });
    },
    RegisterEvent: (event: number, _target: string, handler: Handler, done: Callback): void => {
      this.handlers.set(event, handler);
      setTimeout(() => this.isClosed || done(safeArray([STATUS.ok])));
    },
    UnregisterEvent: (event: number, _target: string, done: Callback): void => {
      this.handlers.delete(event);
      setTimeout(() => done(safeArray([STATUS.ok])));
    },
  };

  readonly invoke: Invoke = async (id, argumentsJson, allowErrors) => {
    await this.listening;
    const invocation = ++this.lastInvocation;
    const message = `[${invocation},${JSON.stringify(id)},${argumentsJson},null,${allowErrors ? ALLOW_ERRORS : 0}]`;
    return new Promise((resolve) => {
      this.invocations.set(invocation, resolve);
      this.post(CATEGORY.functions, INVOCATION, "", message);
    });
  };

  /** Tells both the sheet's listeners and the collection's. */
  raiseSheetEvent(type: number, worksheetId: string, details: object = {}): void {
    const message = JSON.stringify({ worksheetId, source: "Local", ...details });
    for (const target of [worksheetId, "Workbook"])
      setTimeout(() => this.post(CATEGORY.events, type, target, message));
  }

  raiseSelectionChanged(): void {
    setTimeout(() =>
      this.handlers.get(EVENT.selectionChanged)?.(EVENT.selectionChanged, safeArray([])),
    );
  }

  close(): void {
    this.isClosed = true;
    this.handlers.clear();
  }

  private post(category: number, type: number, target: string, message: string): void {
    const entry = safeArray([category, type, target, message, "", false]);
    this.handlers.get(EVENT.message)?.(EVENT.message, safeArray([entry]));
  }

  private async execute(method: number, parameters: unknown[]): Promise<unknown[]> {
    switch (method) {
      case METHOD.batch: {
        const [, , , , json, , flags] = parameters[0] as [0, 0, 0, 0, string, 0, number];
        const request: Request = JSON.parse(json);
        const response =
          this.takeRuntimeBatch(request) ?? (await this.backend.runBatch(request, json, flags));
        return [STATUS.ok, safeArray([200, safeArray([]), response])];
      }
      case METHOD.getFile: {
        const file = await this.backend.getFile();
        if (!file) return [STATUS.notSupported];
        // Excel lets an add-in hold two files open, and no more.
        if (this.files.size >= 2) return [STATUS.internalError];
        this.files.set(++this.lastFile, file);
        return [STATUS.ok, this.lastFile, file.length];
      }
      case METHOD.getSlice: {
        const [handle, offset, size] = parameters as number[];
        const bytes = this.files.get(handle)?.subarray(offset, offset + size);
        return bytes ? [STATUS.ok, safeArray([...bytes]), bytes.length] : [STATUS.internalError];
      }
      case METHOD.closeFile:
        this.files.delete(parameters[0] as number);
        return [STATUS.ok];
      default:
        return [STATUS.internalError];
    }
  }

  /** The function runtime talks in batches too, to objects of its own. They carry its results. */
  private takeRuntimeBatch({ Actions, ObjectPaths }: Request): string | undefined {
    const paths = Object.values(ObjectPaths);
    if (
      !paths.some(
        ({ ObjectPathType, Name }) => ObjectPathType === NEW_OBJECT && RUNTIME_OBJECT.test(Name),
      )
    )
      return undefined;
    for (const { Name, ArgumentInfo } of Actions) {
      if (Name === "_SetOsfControlContainerReadyForCustomFunctions") this.startListening();
      if (Name !== "SetInvocationArrayResults") continue;
      for (const [invocation, ...reply] of ArgumentInfo!.Arguments![0] as [number, ...Reply][]) {
        this.invocations.get(invocation)?.(reply);
        this.invocations.delete(invocation);
      }
    }
    return JSON.stringify({ Results: Actions.map(({ Id }) => ({ ActionId: Id, Value: null })) });
  }

  private context(): object {
    const { backend } = this;
    const settings = {
      Read(keys: string[], values: string[]): void {
        keys.push(...backend.settings.keys());
        values.push(...backend.settings.values());
      },
      Write(keys: string[], values: string[]): void {
        backend.settings.clear();
        keys.forEach((key, index) => backend.settings.set(key, values[index]));
      },
    };
    return constants({
      GetAppType: 1,
      GetAppVersionMajor: 16,
      GetAppVersionMinor: 1,
      GetAppUILocale: "en-US",
      GetAppDataLocale: "en-US",
      GetAppCapabilities: 0,
      GetActivationMode: 0,
      GetControlIntegrationLevel: 0,
      GetDocUrl: "Book1.xlsx",
      GetSolutionRef: "sandbox",
      GetSolutionToken: "",
      GetSettings: settings,
      GetSupportedMatrix: JSON.stringify(REQUIREMENT_SETS),
      GetOfficeThemeInfo: JSON.stringify(THEMES[backend.theme]),
    });
  }
}
