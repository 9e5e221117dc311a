/** Keeps the pane responsive during long work on its thread, such as a write of years of hours. */

const LONGEST_STRETCH_MS = 30;

let lastPauseMs = 0;

/** Lets the pane draw and take input, unless it has just had the chance. */
export async function pause(): Promise<void> {
  if (Date.now() - lastPauseMs < LONGEST_STRETCH_MS) return;
  await new Promise((resolve) => setTimeout(resolve));
  lastPauseMs = Date.now();
}

/** `map`, with a pause wherever one is due. */
export async function mapPaced<Item, Result>(
  items: readonly Item[],
  work: (item: Item, index: number) => Result,
): Promise<Result[]> {
  const results: Result[] = [];
  for (const [index, item] of items.entries()) {
    await pause();
    results.push(work(item, index));
  }
  return results;
}
