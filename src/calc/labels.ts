import { closest } from "fastest-levenshtein";
import { quote } from "./cells";

/** Longer text is no mistyped label, and comparing it would only take time. */
const MAX_LABEL_CHARS = 80;

export function normalizeLabel(label: string): string {
  return label
    .trim()
    .toLowerCase()
    .replace("utilisation", "utilization")
    .replace("cannibalisation", "cannibalization")
    .replace("licence", "license");
}

/** Finds things by label, whatever the letter case, outer spaces or British spelling. */
export class LabelIndex<T> {
  private readonly items = new Map<string, T>();
  private readonly spellings = new Map<string, string>();

  constructor(entries: readonly (readonly [label: string, item: T])[]) {
    for (const [label, item] of entries) {
      // The exact spelling is the usual one, and finding it needs no string work.
      this.items.set(label, item).set(normalizeLabel(label), item);
      this.spellings.set(normalizeLabel(label), label);
    }
  }

  get(label: string): T | undefined {
    return this.items.get(label) ?? this.items.get(normalizeLabel(label));
  }

  /** A question that names the nearest known label. */
  suggest(label: string): string {
    const typed = normalizeLabel(label.slice(0, MAX_LABEL_CHARS));
    const nearest = closest(typed, [...this.spellings.keys()]);
    return `Did you mean ${quote(this.spellings.get(nearest) ?? "")}?`;
  }
}
