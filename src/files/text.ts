import type { InputFile } from "./file";

const CHUNK_BYTES = 256 * 1024;

export interface TextChunk {
  text: string;
  bytesRead: number;
}

/** The text of a UTF-8 or UTF-16 file, piece by piece, so that a large file is never held whole. */
export async function* textChunks({ blob }: InputFile): AsyncGenerator<TextChunk> {
  let decoder: TextDecoder | undefined;
  for (let start = 0; start < blob.size; start += CHUNK_BYTES) {
    const bytesRead = Math.min(start + CHUNK_BYTES, blob.size);
    const bytes = new Uint8Array(await blob.slice(start, bytesRead).arrayBuffer());
    decoder ??= new TextDecoder(encodingOf(bytes));
    yield { text: decoder.decode(bytes, { stream: bytesRead < blob.size }), bytesRead };
  }
}

export async function readText(file: InputFile): Promise<string> {
  let whole = "";
  for await (const { text } of textChunks(file)) whole += text;
  return whole;
}

/** Excel's "Unicode Text" and PowerShell write UTF-16, always with a byte-order mark. */
function encodingOf([first, second]: Uint8Array): string {
  if (first === 0xff && second === 0xfe) return "utf-16le";
  if (first === 0xfe && second === 0xff) return "utf-16be";
  return "utf-8";
}
