/** A workbook that Excel itself saved, with another add-in's calls in it, must come through whole. */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { makeDiligenceCopy } from "../../src/diligence/copy";
import { near, type Check } from "./check";

const SHEET = "xl/worksheets/sheet1.xml";
const THEIR_CALL = /<c [^>]*><f[^>]*>[^<]*_xldudf_XLWINGS_.*?<\/c>/g;

/** Every copy gains sheets and formats, and loses the calculation chain. */
const ALWAYS_CHANGED = [
  "[Content_Types].xml",
  "xl/_rels/workbook.xml.rels",
  "xl/calcChain.xml",
  "xl/styles.xml",
  "xl/workbook.xml",
];

export async function validateDiligence(dir: string): Promise<Check[]> {
  const original = readFileSync(join(dir, "workbooks/another-add-in.xlsx"));
  return [
    ...(await checksOf("As saved", original, ALWAYS_CHANGED, 0)),
    ...(await checksOf("With a CPST call", withOurCall(original), [...ALWAYS_CHANGED, SHEET], 1)),
  ];
}

/** Adds a call that takes D7, which holds 2, to the first row. */
function withOurCall(workbook: Uint8Array): Uint8Array {
  const parts = unzipSync(workbook);
  const cell = `<c r="P1" cm="1"><f t="array" ref="P1">_xldudf_CPST_EFFECTIVE_RATE(D7,0.5)</f><v>4</v></c>`;
  return zipSync({
    ...parts,
    [SHEET]: strToU8(strFromU8(parts[SHEET]).replace("</row>", `${cell}</row>`)),
  });
}

async function checksOf(
  name: string,
  original: Uint8Array,
  mayChange: string[],
  calls: number,
): Promise<Check[]> {
  const { bytes, summary } = makeDiligenceCopy(original);
  const [before, after] = [unzipSync(original), unzipSync(bytes)];
  const untouched = Object.keys(before).filter(
    (part) => !mayChange.includes(part) && !part.endsWith("/"),
  );
  const identical = untouched.filter(
    (part) => after[part] && Buffer.compare(before[part], after[part]) === 0,
  );
  const theirCells = strFromU8(before[SHEET]).match(THEIR_CALL) ?? [];
  const sheetAfter = strFromU8(after[SHEET]);
  // Its CommonJS build does not load.
  const { convertBinary } = await import("@borgar/xlsx-convert");
  const { sheets } = await convertBinary(Buffer.from(bytes), "copy.xlsx");
  const masterCheck = String(sheets[0].cells.B4?.v);

  return [
    near(`${name}: parts that are byte-identical`, identical.length, untouched.length),
    near(
      `${name}: the other add-in's cells, byte-identical`,
      theirCells.filter((cell) => sheetAfter.includes(cell)).length,
      theirCells.length,
    ),
    near(`${name}: the other add-in's calls`, sheetAfter.split("_xldudf_XLWINGS_").length - 1, 93),
    near(`${name}: live CPST calls`, summary.liveCalls, calls),
    {
      name: `${name}: master check, read by a second library`,
      expected: "OK",
      actual: masterCheck,
      passed: masterCheck === "OK",
    },
  ];
}
