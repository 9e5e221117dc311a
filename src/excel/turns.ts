/** Changes to the workbook take turns, so that none is checked against another's half-done work. */

let last: Promise<unknown> = Promise.resolve();

export function inTurn<Result>(change: () => Promise<Result>): Promise<Result> {
  const result = last.then(change);
  last = result.catch(() => undefined);
  return result;
}
