import { strToU8, zipSync } from "fflate";

type Value = string | number | Date | null;

const MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"';
const RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

function cellXml(value: Value, address: string): string {
  if (value === null) return "";
  if (value instanceof Date) {
    return `<c r="${address}" s="1"><v>${value.getTime() / 86_400_000 + 25_569}</v></c>`;
  }
  if (typeof value === "number") return `<c r="${address}"><v>${value}</v></c>`;
  return `<c r="${address}" t="inlineStr"><is><t>${value}</t></is></c>`;
}

function sheetXml(rows: Value[][]): string {
  const body = rows.map((row, r) => {
    const cells = row.map((value, c) => cellXml(value, `${String.fromCharCode(65 + c)}${r + 1}`));
    return `<row r="${r + 1}">${cells.join("")}</row>`;
  });
  return `<worksheet ${MAIN}><sheetData>${body.join("")}</sheetData></worksheet>`;
}

/** The smallest .xlsx that holds these sheets. */
export function workbook(sheets: Record<string, Value[][]>): Uint8Array<ArrayBuffer> {
  const names = Object.keys(sheets);
  const list = names.map((name, i) => `<sheet name="${name}" sheetId="${i + 1}" r:id="s${i}"/>`);
  const links = names.map(
    (_, i) => `<Relationship Id="s${i}" Type="${RELATIONS}/worksheet" Target="sheet${i}.xml"/>`,
  );
  const parts = {
    "xl/workbook.xml": `<workbook ${MAIN} xmlns:r="${RELATIONS}"><sheets>${list.join("")}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${links.join("")}<Relationship Id="f" Type="${RELATIONS}/styles" Target="styles.xml"/></Relationships>`,
    "xl/styles.xml": `<styleSheet ${MAIN}><cellXfs><xf numFmtId="0"/><xf numFmtId="22"/></cellXfs></styleSheet>`,
    ...Object.fromEntries(names.map((name, i) => [`xl/sheet${i}.xml`, sheetXml(sheets[name])])),
  };
  const files = Object.entries(parts).map(([path, xml]) => [path, strToU8(xml)]);
  return new Uint8Array(zipSync(Object.fromEntries(files)));
}
