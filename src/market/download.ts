import { MEGABYTE } from "../files/file";
import { SourceError } from "./quote";

export const REPLY_LIMIT_MB = 10;
export const TIMEOUT_MS = 20_000;

export interface Network {
  readonly fetch?: typeof fetch;
  readonly timeoutMs?: number;
}

/**
 * A plain GET with no header, cookie or referrer of ours: nothing from the workbook leaves,
 * and the browser sends no preflight, which GitHub's raw host would fail.
 */
export async function download(url: string, network: Network = {}): Promise<Blob> {
  const { fetch: get = fetch, timeoutMs = TIMEOUT_MS } = network;
  const signal = AbortSignal.timeout(timeoutMs);
  let response: Response | undefined;
  try {
    response = await get(url, { credentials: "omit", referrerPolicy: "no-referrer", signal });
    if (!response.ok) throw new SourceError(describeStatus(response.status));
    const reply = await readUpToLimit(response);
    await refuseWebPage(reply);
    return reply;
  } catch (cause) {
    if (cause instanceof SourceError) throw cause;
    if (signal.aborted)
      throw new SourceError(`It timed out after ${timeoutMs / 1000} seconds.`, { cause });
    if (response) throw new SourceError("The reply was cut off. Try again.", { cause });
    throw new SourceError(
      "It could not be reached. You may be offline, or a firewall or the host itself blocks add-ins.",
      { cause },
    );
  }
}

function describeStatus(status: number): string {
  if (status === 429) return "It is limiting requests (429). Try again in an hour.";
  if (status >= 500) return `Its server failed (${status}). Try again later.`;
  if (status === 401 || status === 403)
    return `It asks for a sign-in (${status}), which CPST never sends.`;
  return `It answered with status ${status}. The address may have changed.`;
}

/** Counts the bytes as they come, since a stated length may be absent, or that of a compressed body. */
async function readUpToLimit(response: Response): Promise<Blob> {
  const reader = response.body?.getReader();
  const chunks: BlobPart[] = [];
  let bytes = 0;
  for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
    bytes += part.value.length;
    if (bytes > REPLY_LIMIT_MB * MEGABYTE) {
      await reader?.cancel();
      throw new SourceError(`The reply is larger than the limit of ${REPLY_LIMIT_MB} MB.`);
    }
    chunks.push(part.value);
  }
  return new Blob(chunks);
}

async function refuseWebPage(reply: Blob): Promise<void> {
  const head = await reply.slice(0, 200).text();
  if (!head.trimStart().startsWith("<")) return;
  throw new SourceError("It sent a web page instead of data, as a sign-in page or a proxy does.");
}
