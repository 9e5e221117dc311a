import { findProfile } from "../../src/catalog";
import { applyUpdates, load, setSignedOff } from "../../src/excel/actions";
import { undo } from "../../src/excel/undo";
import { readWorkbook } from "../../src/excel/workbook";
import { Interrupted } from "../../src/excel/errors";
import { followOn } from "../../src/market/derived";
import { previewOf } from "../../src/market/preview";
import { readPriceSheet } from "../../src/market/price-sheet/read";
import { sheetSource } from "../../src/market/price-sheet/source";
import { itemsFor } from "../../src/sheets/load";
import { StalePlan } from "../../src/sheets/plan";
import { openSandbox } from "../support/sandbox";
import { csvFile, TODAY } from "./fixtures";

const HOSTILE = "=HYPERLINK(A1)";
const SHEET = `Label,Value,Source,As of,Basis
Unit cost,0.28,${HOSTILE},2036-01-05,contracted
Offer output price,8,Order form,2036-01-05,contracted`;

async function previewed() {
  const book = await openSandbox();
  await load(itemsFor(findProfile("azure-gpt-6-sol-1y")!), "an offer");
  const { blocks } = await readWorkbook();
  const source = sheetSource(await readPriceSheet(csvFile(SHEET)), TODAY);
  const { changes } = previewOf(blocks, [source], TODAY);
  const apply = () => applyUpdates([...changes, ...followOn(changes).updates], blocks);
  const figures = () => book.values("CPST_Offer");
  return { book, apply, figures };
}

test("accepted figures and those that follow are written in three round trips, as text stays text", async () => {
  const { book, apply } = await previewed();
  const trips = book.roundTrips;
  await apply();
  expect(book.roundTrips - trips).toBeLessThanOrEqual(3);

  const [{ rows }] = (await readWorkbook()).blocks;
  expect(rows.filter(({ asOf }) => asOf === "2036-01-05")).toMatchObject([
    {
      label: "Unit cost",
      value: 0.28,
      own: false,
      basis: "contracted",
      entered: { source: HOSTILE },
    },
    { label: "Overflow price", own: false },
    { label: "Offer output price", value: 8 },
  ]);
  expect((await book.values("CPST_ChangeLog")).flat()).toContain(`${HOSTILE}, 2036-01-05`);
});

test("a change to a row that the preview only read stops the apply", async () => {
  const { book, apply, figures } = await previewed();
  await book.write("CPST_Offer_OfferCachedShare", 0.5);
  const before = await figures();
  await expect(apply()).rejects.toBeInstanceOf(StalePlan);
  expect(await figures()).toEqual(before);
});

test("a signed-off workbook takes no figure", async () => {
  const { apply, figures } = await previewed();
  const before = await figures();
  await setSignedOff(TODAY);
  await expect(apply()).rejects.toThrow(/signed off/i);
  expect(await figures()).toEqual(before);
});

test.each([
  ...[1, 2, 3].map((nth) => ["failRoundTrip", nth] as const),
  ...[2, 6, 12, 24].map((nth) => ["failChange", nth] as const),
])("%s(%i) leaves the workbook as it was", async (fault, nth) => {
  const { book, apply } = await previewed();
  const before = book.snapshot();
  book[fault](nth);
  const error = await apply().catch((thrown) => thrown);
  expect(error).toHaveProperty("message");
  if (error instanceof Interrupted) await undo();
  expect(book.snapshot().sheets).toEqual(before.sheets);
});
