/** The spill of RUNGS, read by its headings. */
import type { Result } from "../../calc/cells";

export interface Band {
  readonly low: number;
  readonly expected: number;
  readonly high: number;
}

export interface Rung {
  readonly name: string;
  readonly status: string;
  readonly recommended: boolean;
  /** Chips are bought on this rung, not tokens. */
  readonly selfHosted: boolean;
  /** Absent where the rung cannot be priced. */
  readonly band?: Band;
  readonly note: string;
  /** Every cell of its line, by heading. */
  readonly cells: Readonly<Record<string, unknown>>;
}

export function readRungs([header, ...lines]: Result): Rung[] {
  return lines.map((line) => {
    const cells = Object.fromEntries(header.map((heading, column) => [heading, line[column]]));
    const [low, expected, high] = ["Low", "Expected", "High"].map(
      (end) => cells[`${end} (per successful task)`],
    );
    return {
      name: cells.Rung,
      status: cells.Status,
      recommended: cells.Recommended === "Yes",
      selfHosted: cells["Size unit"].startsWith("chips"),
      band: typeof expected === "number" ? { low, expected, high } : undefined,
      note: cells.Note,
      cells,
    };
  });
}

/** The open hardware rung with the least expected cost. */
export function bestSelfHosted(rungs: readonly Rung[]): Rung | undefined {
  return rungs
    .filter(({ selfHosted, status }) => selfHosted && status === "Open")
    .sort((one, other) => one.band!.expected - other.band!.expected)[0];
}
