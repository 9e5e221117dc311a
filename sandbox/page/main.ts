import startWriter from "wasm-xlsxwriter/web";
import { Host } from "../host";
import { User } from "../user";
import { addressOf } from "../workbook/sheet";
import { Workbook } from "../workbook/workbook";
import { describeAddIn } from "../xlsx/add-in-parts";
import { openWorkbook } from "../xlsx/open";
import { drawBars, element } from "./bars";
import { ChartLayer } from "./charts";
import { Grid } from "./grid";
import { listenToUser } from "./input";
import { describeFunctions, startUniver } from "./univer";

const XLSX_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";
const COMPLAINT_MS = 6_000;

const [manifest, metadata] = await Promise.all([
  fetch("/manifest.xml").then((response) => response.text()),
  fetch("/functions.json").then((response) => response.json()),
  startWriter({ module_or_path: "/sandbox/writer.wasm" }),
]);
const addIn = describeAddIn(manifest, metadata);
const { univer, api } = startUniver("grid");
const pane = element<HTMLIFrameElement>("#pane");
const isChecked = (selector: string): boolean => element<HTMLInputElement>(selector).checked;
const urlOf = (file: Uint8Array): string =>
  URL.createObjectURL(new Blob([new Uint8Array(file)], { type: XLSX_TYPE }));

let host: Host;
let complaint = "";
const grid = new Grid(api, () => host);
const charts = new ChartLayer(grid);

function draw(): void {
  grid.draw();
  charts.draw(host.book);
  drawBars(host, complaint);
}

function complain(message: string): void {
  complaint = message;
  host.queueRefresh();
  setTimeout(() => {
    if (complaint === message) complaint = "";
    drawBars(host, complaint);
  }, COMPLAINT_MS);
}

function applySwitches(): void {
  host.theme = isChecked("#dark") ? "dark" : "light";
  host.addIn.blank = isChecked("#web") ? null : 0;
  host.handsOverFile = !isChecked("#web");
  pane.style.colorScheme = host.theme;
}

function loadPane(): void {
  applySwitches();
  pane.src = "/taskpane.html";
}

function offerCreated(file: Uint8Array): void {
  element("#created").hidden = false;
  element<HTMLAnchorElement>("#created a").href = urlOf(file);
  element("#created button").onclick = () => open(file);
}

function show(book: Workbook): void {
  host?.disconnect();
  host = new Host({ book, addIn, onChange: draw, onCreateWorkbook: offerCreated });
  // The pane's page calls `host.connect()` before office.js starts, and tests use the rest.
  Object.assign(window, { sandbox: { host, user: new User(host), grid } });
  draw();
  loadPane();
}

async function open(file: Uint8Array): Promise<void> {
  try {
    show(await openWorkbook(file, addIn));
  } catch (error) {
    complain(`The file could not be opened as a workbook: ${(error as Error).message}`);
  }
}

element("#open").onclick = () => element("#file").click();
element("#file").onchange = async () => {
  const input = element<HTMLInputElement>("#file");
  await open(new Uint8Array(await input.files![0].arrayBuffer()));
  input.value = "";
};
element("#save").onclick = async () => {
  Object.assign(document.createElement("a"), {
    href: urlOf(await host.save()),
    download: "Book1.xlsx",
  }).click();
};
element("#names").onchange = () => {
  const names = element<HTMLSelectElement>("#names");
  new User(host).select(names.value);
  names.selectedIndex = 0;
};
element("#choices").onchange = () => {
  const sheet = host.book.activeSheet;
  const choice = element<HTMLSelectElement>("#choices").value;
  new User(host)
    .write(addressOf({ sheet, area: sheet.selection }), choice)
    .catch((error) => complain(error.message));
};
element("#dark").onchange = loadPane;
element("#web").onchange = () => {
  applySwitches();
  host.recalculateAll();
  host.queueRefresh();
};

show(new Workbook());
describeFunctions(univer, metadata);
listenToUser(grid, () => host, complain);
// Univer scrolls, resizes and lays out in its own time, and has no one event for all of them.
requestAnimationFrame(function followGrid() {
  charts.follow(host.book.activeSheet);
  requestAnimationFrame(followGrid);
});
