import { cleanText, quoted } from "../../files/file";
import type { Source } from "../read/source";
import { rawTokens } from "../series";
import { UsageQuestion } from "../settings";

export interface Share {
  /** "" for traffic that names none. */
  name: string;
  tokens: number;
}

type Dimension = "model" | "project";

/** The models or projects with traffic, largest first. */
export function sharesOf(sources: Source[], dimension: Dimension): Share[] {
  const shares = new Map<string, Share>();
  for (const { buckets, streams } of sources) {
    const tokensOfStream = new Float64Array(streams.length);
    buckets.forEach((bucket) => (tokensOfStream[bucket.stream] += rawTokens(bucket)));
    streams.forEach(({ [dimension]: name }, stream) => {
      const share = shares.get(name.toLowerCase()) ?? { name, tokens: 0 };
      share.tokens += tokensOfStream[stream];
      shares.set(name.toLowerCase(), share);
    });
  }
  return [...shares.values()]
    .filter(({ tokens }) => tokens > 0)
    .sort((a, b) => b.tokens - a.tokens);
}

/** Drops the traffic of every other model or project. A name that matches nothing is an error. */
export function keepOnly(
  sources: Source[],
  dimension: Dimension,
  shares: Share[],
  patterns: string[] = [],
): void {
  if (patterns.length === 0) return;
  const unmatched = patterns.find((pattern) => !shares.some(({ name }) => matches(name, pattern)));
  if (unmatched !== undefined) {
    const names = shares.filter(({ name }) => name).map(({ name }) => quoted(name));
    const known =
      names.length > 0 ? `The files have ${names.slice(0, 8).join(", ")}` : "The files name none";
    throw new UsageQuestion(
      `No ${dimension} is called ${quoted(unmatched)}. ${known}${names.length > 8 ? " and more" : ""}.`,
      `${dimension}s`,
    );
  }
  for (const { buckets, streams } of sources) {
    const kept = streams.map((stream) =>
      patterns.some((pattern) => matches(stream[dimension], pattern)),
    );
    buckets.dropWhere(({ stream }) => !kept[stream]);
  }
}

function matches(name: string, pattern: string): boolean {
  const pieces = cleanText(pattern).split(/\*+/);
  const literals = pieces.map((piece) => piece.replace(/[\\^$.|?+()[\]{}]/g, "\\$&"));
  return new RegExp(`^${literals.join(".*")}$`, "i").test(name);
}
