/** A speed or size, always as a ratio to a baseline that was measured in the same run. */
export interface Figure {
  readonly name: string;
  readonly measured: number;
  readonly baseline: number;
  /** The unit of both, such as "ms". */
  readonly unit: string;
  readonly baselineName: string;
  /** The largest ratio of measured to baseline that meets the target, if there is one. */
  readonly atMost?: number;
}

export type Benchmark = () => Figure[] | Promise<Figure[]>;

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
}

/** Median milliseconds of each job. They take turns, so that a busy moment slows all alike. */
export async function medianMs(rounds: number, ...jobs: (() => unknown)[]): Promise<number[]> {
  const times = jobs.map((): number[] => []);
  // Round 0 warms up and is not counted.
  for (let round = 0; round <= rounds; round++) {
    for (const [index, job] of jobs.entries()) {
      const start = performance.now();
      await job();
      if (round > 0) times[index].push(performance.now() - start);
    }
  }
  return times.map(median);
}
