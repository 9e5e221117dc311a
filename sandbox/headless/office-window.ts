/** Just enough of a browser window, in a Node vm, for Microsoft's office.js to start in. */
import { readFileSync } from "node:fs";
import path from "node:path";
import vm from "node:vm";
import { CHECK_API_LEVELS, SKIP_RESULT_DELAYS } from "../office/prelude";
import { OFFICE_JS } from "../paths";

const OFFICE_URL = "/office/";

const compiled = new Map<string, vm.Script>();

function officeScript(url: string): vm.Script {
  const filename = path.join(OFFICE_JS, url.slice(OFFICE_URL.length));
  if (!compiled.has(filename))
    compiled.set(filename, new vm.Script(readFileSync(filename, "utf8"), { filename }));
  return compiled.get(filename)!;
}

export interface OfficeWindow {
  readonly globals: {
    Office: typeof Office;
    Excel: typeof Excel;
    OfficeExtension: typeof OfficeExtension;
  };
  /** Cancels the window's timers, which would otherwise keep Node running. */
  close(): void;
}

/** Loads office.js and then `addInScript`, in the order of the add-in's own page. */
export async function openOfficeWindow(
  external: object,
  addInScript: string,
): Promise<OfficeWindow> {
  const timers = new Set<NodeJS.Timeout>();
  let isClosed = false;
  const later = (work: () => void, delayMs?: number): NodeJS.Timeout | undefined => {
    if (isClosed) return undefined;
    const timer = setTimeout(() => {
      timers.delete(timer);
      work();
    }, delayMs);
    timers.add(timer);
    return timer;
  };
  const ignore = (): void => undefined;
  const head = {
    appendChild: (script: { src: string; onload?: () => void }) =>
      later(() => {
        officeScript(script.src).runInContext(window);
        script.onload?.();
      }),
  };
  const officeTag = { src: `${OFFICE_URL}office.js` };

  // An ordinary global object: an intercepted one makes every use of Math or Array slow.
  const window = vm.createContext(vm.constants.DONT_CONTEXTIFY);
  Object.assign(window, {
    external,
    // Shared with the caller, so that `instanceof` holds across the two as it does in a browser.
    Error,
    Date,
    console,
    performance,
    setTimeout: later,
    clearTimeout,
    setInterval: (work: () => void, delayMs: number) => setInterval(work, delayMs).unref(),
    clearInterval,
    addEventListener: ignore,
    name: "",
    history: {},
    navigator: { userAgent: "node" },
    location: new URL("http://localhost/"),
    document: {
      readyState: "complete",
      addEventListener: ignore,
      createElement: () => ({ setAttribute: ignore }),
      getElementsByTagName: (tag: string) => [tag === "head" ? head : officeTag],
    },
  });
  vm.runInContext(
    `var window = this, self = this, top = this, parent = this;${SKIP_RESULT_DELAYS}`,
    window,
  );
  officeScript(officeTag.src).runInContext(window);
  vm.runInContext(CHECK_API_LEVELS, window);
  vm.runInContext(addInScript, window, { filename: "functions.js" });
  await window.Office.onReady();

  return {
    globals: {
      Office: window.Office,
      Excel: window.Excel,
      OfficeExtension: window.OfficeExtension,
    },
    close() {
      isClosed = true;
      timers.forEach(clearTimeout);
    },
  };
}
