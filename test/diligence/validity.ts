/** The rules of the file format that Excel enforces and LibreOffice forgives. */

import { posix } from "node:path";
import { strFromU8, unzipSync } from "fflate";
import { SaxesParser } from "saxes";
import { cellPosition } from "../support/build-workbook";

const order = (names: string) => names.split(/\s+/);

/** The children of each element, in the order that ECMA-376 gives them. */
const ORDER: Record<string, string[]> = {
  workbook: order(`fileVersion fileSharing workbookPr AlternateContent revisionPtr
    workbookProtection bookViews sheets functionGroups externalReferences definedNames calcPr oleSize
    customWorkbookViews pivotCaches webPublishing fileRecoveryPr webPublishObjects extLst`),
  worksheet: order(`sheetPr dimension sheetViews sheetFormatPr cols sheetData sheetCalcPr
    sheetProtection protectedRanges scenarios autoFilter sortState dataConsolidate customSheetViews
    mergeCells phoneticPr conditionalFormatting dataValidations hyperlinks printOptions pageMargins
    pageSetup headerFooter rowBreaks colBreaks customProperties cellWatches ignoredErrors drawing
    legacyDrawing legacyDrawingHF picture oleObjects AlternateContent controls webPublishItems
    tableParts extLst`),
  styleSheet: order(`numFmts fonts fills borders cellStyleXfs cellXfs cellStyles dxfs tableStyles
    colors extLst`),
  sheetPr: order("tabColor outlinePr pageSetUpPr"),
  xf: order("alignment protection extLst"),
  c: order("f v is extLst"),
};

const ERRORS = order("#NULL! #DIV/0! #VALUE! #REF! #NAME? #NUM! #N/A");

interface Node {
  name: string;
  attributes: Record<string, string>;
  children: Node[];
  text: string;
}

function parse(xml: string): Node {
  const stack: Node[] = [{ name: "", attributes: {}, children: [], text: "" }];
  const parser = new SaxesParser({ xmlns: true });
  parser.on("opentag", (tag) => {
    const attributes: Node["attributes"] = {};
    for (const key in tag.attributes)
      attributes[tag.attributes[key].local] = tag.attributes[key].value;
    const node = { name: tag.local, attributes, children: [], text: "" };
    stack.at(-1)!.children.push(node);
    stack.push(node);
  });
  parser.on("text", (text) => (stack.at(-1)!.text += text));
  parser.on("closetag", () => stack.pop());
  parser.write(xml).close();
  return stack[0].children[0];
}

function all(node: Node | undefined, name: string, found: Node[] = []): Node[] {
  for (const child of node?.children ?? []) {
    if (child.name === name) found.push(child);
    else all(child, name, found);
  }
  return found;
}

const hasRepeats = (items: string[]) => new Set(items).size < items.length;

/** Each way in which the file breaks the format, described. */
export function faultsIn(bytes: Uint8Array): string[] {
  const faults: string[] = [];
  const rule = (holds: unknown, fault: string) => void (holds || faults.push(fault));
  const files = unzipSync(bytes);
  const parts: Record<string, Node> = {};
  for (const name of Object.keys(files).filter((each) => /\.(xml|rels)$/.test(each))) {
    try {
      parts[name] = parse(strFromU8(files[name]));
    } catch (error) {
      return [`${name} is not well-formed: ${error}`];
    }
  }

  const checkOrder = (node: Node, part: string) => {
    const ranks =
      ORDER[node.name] && node.children.map(({ name }) => ORDER[node.name].indexOf(name));
    if (ranks?.some((rank, i) => rank < (ranks[i - 1] ?? 0)))
      faults.push(`element order in ${part}: ${node.name}`);
    for (const child of node.children) if (child.name !== "extLst") checkOrder(child, part);
  };
  for (const name in parts)
    if (/^xl\/(workbook|styles|worksheets\/\w+)\d*\.xml/.test(name)) checkOrder(parts[name], name);

  const types = parts["[Content_Types].xml"];
  const overrides = new Map(
    all(types, "Override").map(({ attributes: a }) => [a.PartName.slice(1), a.ContentType]),
  );
  const extensions = all(types, "Default").map(({ attributes }) => attributes.Extension);
  rule(overrides.size === all(types, "Override").length, "content types repeat a part");
  for (const name of overrides.keys())
    rule(files[name], `content type for the missing part ${name}`);
  for (const name of Object.keys(files)) {
    rule(
      overrides.has(name) || extensions.includes(name.split(".").at(-1)!),
      `no content type for ${name}`,
    );
  }

  const relationships = (source: string) =>
    all(parts[source.replace(/[^/]*$/, "_rels/$&.rels")], "Relationship").map(
      ({ attributes: a }) => ({
        id: a.Id,
        type: a.Type.split("/").at(-1)!,
        part: a.TargetMode
          ? undefined
          : posix.resolve("/", posix.dirname(source), a.Target).slice(1),
      }),
    );
  for (const name of Object.keys(parts).filter((each) => each.endsWith(".rels"))) {
    const source = name.replace("_rels/", "").replace(/\.rels$/, "");
    rule(source === "" || files[source], `relationships of the missing part ${source}`);
    rule(
      !hasRepeats(relationships(source).map(({ id }) => id)),
      `relationship ids repeat in ${name}`,
    );
    for (const { part } of relationships(source))
      rule(!part || files[part], `relationship to the missing part ${part}`);
  }
  for (const link of all(parts["xl/webextensions/taskpanes.xml"], "webextensionref")) {
    const known = relationships("xl/webextensions/taskpanes.xml").some(
      ({ id }) => id === link.attributes.id,
    );
    rule(known, "task pane without a relationship");
  }

  const book = parts["xl/workbook.xml"];
  const related = relationships("xl/workbook.xml");
  const partOf = (type: string) => parts[related.find((each) => each.type === type)?.part ?? ""];
  const sheets = all(book, "sheet").map(({ attributes }) => attributes);
  rule(!hasRepeats(sheets.map(({ name }) => name.toLowerCase())), "sheet names repeat");
  rule(!hasRepeats(sheets.map(({ sheetId }) => sheetId)), "sheet ids repeat");
  const definedNames = all(
    book.children.find(({ name }) => name === "definedNames"),
    "definedName",
  );
  for (const { attributes, text } of definedNames) {
    rule(
      !(Number(attributes.localSheetId) >= sheets.length),
      `name ${attributes.name} belongs to no sheet`,
    );
    rule(text.length < 8192, `formula of the name ${attributes.name} is too long`);
  }

  const styles = partOf("styles");
  const list = (name: string) =>
    styles?.children.find((child) => child.name === name)?.children ?? [];
  for (const { name, attributes, children } of styles?.children ?? []) {
    rule(
      !attributes.count || Number(attributes.count) === children.length,
      `count of ${name} in the styles`,
    );
  }
  for (const { attributes } of list("cellXfs")) {
    rule(Number(attributes.fontId ?? 0) < list("fonts").length, "format with a missing font");
    rule(Number(attributes.fillId ?? 0) < list("fills").length, "format with a missing fill");
  }
  const cellMetadata = all(partOf("sheetMetadata"), "cellMetadata")[0]?.children.length ?? 0;

  const formulaCells = new Set<string>();
  let selectedTabs = 0;
  for (const { name, id, sheetId } of sheets) {
    rule(/^[^:\\/?*[\]]{1,31}$/.test(name) && !/^'|'$/.test(name), `sheet name ${name}`);
    const part = related.find((each) => each.id === id)?.part ?? "";
    rule(overrides.get(part)?.endsWith("sheet+xml"), `content type of the sheet ${name}`);
    selectedTabs += all(parts[part], "sheetView").filter(
      ({ attributes }) => attributes.tabSelected === "1",
    ).length;
    const sharedTexts = new Set<string>();
    let last = -1;
    for (const row of all(parts[part], "row").filter(({ attributes }) => attributes.r)) {
      for (const { attributes: cell, children } of row.children) {
        const where = `${name}!${cell.r}`;
        const [r, c] = cell.r
          ? cellPosition(cell.r)
          : [
              Number(row.attributes.r) - 1,
              row.children.findIndex((each) => each.attributes === cell),
            ];
        if (r * 2 ** 14 + c <= last || r + 1 !== Number(row.attributes.r))
          faults.push(`cell order at ${where}`);
        last = r * 2 ** 14 + c;
        const [f, v] = ["f", "v"].map((tag) => children.find((child) => child.name === tag));
        if (Number(cell.s) >= list("cellXfs").length) faults.push(`missing format at ${where}`);
        if (cell.cm && (Number(cell.cm) > cellMetadata || f?.attributes.t !== "array"))
          faults.push(`cell metadata at ${where}`);
        if (v && (cell.t ?? "n") === "n" && !Number.isFinite(Number(v.text)))
          faults.push(`number at ${where}`);
        if (v && cell.t === "e" && !ERRORS.includes(v.text)) faults.push(`error value at ${where}`);
        if (!f) continue;
        formulaCells.add(`${sheetId} ${cell.r}`);
        const { t, si, ref } = f.attributes;
        if (t === "shared" && f.text) sharedTexts.add(si);
        if (t === "shared" && !sharedTexts.has(si))
          faults.push(`shared formula without its text at ${where}`);
        if (t === "array" && ref?.split(":")[0] !== cell.r)
          faults.push(`array formula's range at ${where}`);
        if (f.text.length >= 8192) faults.push(`formula too long at ${where}`);
        if (
          f.text.length > 255 &&
          f.text.match(/"(?:[^"]|"")*"/g)?.some((text) => text.replaceAll('""', '"').length > 257)
        ) {
          faults.push(`text too long in the formula at ${where}`);
        }
      }
    }
  }
  rule(selectedTabs <= 1, "several tabs are selected");
  let chainSheet = "";
  for (const { attributes } of all(partOf("calcChain"), "c")) {
    chainSheet = attributes.i ?? chainSheet;
    rule(
      formulaCells.has(`${chainSheet} ${attributes.r}`),
      `calcChain lists ${attributes.r}, which has no formula`,
    );
  }
  return faults;
}
