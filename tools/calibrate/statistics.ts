/** Summaries of errors. Each error is a ratio: forecast over measured. */

export interface ErrorSummary {
  readonly rows: number;
  /** Of the absolute error, as a share of the measured value. */
  readonly median: number;
  readonly p90: number;
}

/** What to multiply a forecast by, so that 80% of measurements fall between. */
export interface Band {
  readonly low: number;
  readonly high: number;
}

/** Interpolates between ranks, as Excel's PERCENTILE does. */
export function percentile(values: readonly number[], share: number): number {
  const sorted = [...values].sort((a, b) => a - b);
  const position = (sorted.length - 1) * share;
  const below = sorted[Math.floor(position)];
  return below + (sorted[Math.ceil(position)] - below) * (position % 1);
}

export function summarize(ratios: readonly (number | undefined)[]): ErrorSummary {
  const errors = ratios.flatMap((ratio) => (ratio === undefined ? [] : Math.abs(ratio - 1)));
  return { rows: errors.length, median: percentile(errors, 0.5), p90: percentile(errors, 0.9) };
}

export function bandOf(ratios: readonly number[]): Band {
  const outcomes = ratios.map((ratio) => 1 / ratio);
  return { low: percentile(outcomes, 0.1), high: percentile(outcomes, 0.9) };
}

export function holds({ low, high }: Band, ratio: number): boolean {
  return 1 / ratio >= low && 1 / ratio <= high;
}

export function groupBy<T>(items: readonly T[], keyOf: (item: T) => string): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    const group = groups.get(keyOf(item)) ?? [];
    group.push(item);
    groups.set(keyOf(item), group);
  }
  return groups;
}

export function percent(share: number): string {
  return `${(100 * share).toFixed(1)}%`;
}
