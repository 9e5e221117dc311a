/** "As of" dates: an ISO day, or only its year and month, or only its year. */

const AS_OF = /^\d{4}(-\d\d){0,2}$/;
const DAY_MS = 86_400_000;

export function isAsOf(text: string): boolean {
  return AS_OF.test(text) && !Number.isNaN(Date.parse(text));
}

/** Whether `one` is surely before `other`. A day is not before the month that it lies in. */
export function isBefore(one: string, other: string): boolean {
  if (!isAsOf(one) || !isAsOf(other)) return false;
  const shared = Math.min(one.length, other.length);
  return one.slice(0, shared) < other.slice(0, shared);
}

/** Counted from the start of a month or year, so that an age is never understated. */
export function ageInDays(asOf: string, today: string): number | undefined {
  if (!isAsOf(asOf)) return undefined;
  return Math.max(0, Math.round((Date.parse(today) - Date.parse(asOf)) / DAY_MS));
}

export function dayOf(epochMs: number): string {
  return new Date(epochMs).toISOString().slice(0, 10);
}
