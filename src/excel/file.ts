/** The open workbook as a file, and a file as a new workbook. */

import { refuseIfTooLarge } from "../diligence/refusal";

/** The most that Excel hands over at once. */
const SLICE_BYTES = 4 * 1024 * 1024;

function promised<T>(start: (done: (result: Office.AsyncResult<T>) => void) => void): Promise<T> {
  return new Promise((resolve, reject) =>
    start(({ status, value, error }) =>
      status === Office.AsyncResultStatus.Succeeded
        ? resolve(value)
        : reject(new Error(error.message)),
    ),
  );
}

/** Unsaved edits are included. Gives nothing where Excel will not hand over the file, as on the web. */
export async function readOpenFile(): Promise<Uint8Array | undefined> {
  const file = await promised<Office.File>((done) =>
    Office.context.document.getFileAsync(
      Office.FileType.Compressed,
      { sliceSize: SLICE_BYTES },
      done,
    ),
  ).catch(() => undefined);
  if (!file) return undefined;

  try {
    refuseIfTooLarge(file.size);
    const bytes = new Uint8Array(file.size);
    let filled = 0;
    for (let index = 0; index < file.sliceCount; index++) {
      const { data } = await promised<Office.Slice>((done) => file.getSliceAsync(index, done));
      bytes.set(data, filled);
      filled += data.length;
    }
    return bytes;
  } finally {
    // Excel keeps at most two such files, and refuses a third until one is closed.
    file.closeAsync();
  }
}

/** Without its folder or extension. A workbook that was never saved has none. */
export function openFileName(): string | undefined {
  const url = Office.context.document.url ?? "";
  const last = url.split("?")[0].split(/[\\/]/).at(-1) ?? "";
  const name = url.startsWith("http") ? decodeURIComponent(last) : last;
  return name.replace(/\.\w+$/, "") || undefined;
}

/** Opens it beside the current workbook, unsaved. */
export function openAsNewWorkbook(base64: string): Promise<void> {
  return Excel.createWorkbook(base64);
}
