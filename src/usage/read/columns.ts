import type { Cell } from "../../files/file";
import type { Role } from "../settings";

/** A column, or a metric of a long layout. */
export interface Named {
  heading: string;
  role: Role;
}

export interface Column extends Named {
  index: number;
  /** Its first few values that are not blank. */
  samples: Cell[];
  /** In a wide layout, the model and the region that the whole column belongs to. */
  model?: string;
  region?: string;
  /** Finds the count inside the cell's text. */
  pattern?: RegExp;
}

export const TOKEN_ROLES: readonly Role[] = [
  "input",
  "uncached",
  "cached",
  "cache-write",
  "output",
  "reasoning",
];

export function holdsTokens({ role }: { role: Role }): boolean {
  return TOKEN_ROLES.includes(role);
}

export function withRole<T extends { role: Role }>(columns: T[], ...roles: Role[]): T[] {
  return columns.filter((column) => roles.includes(column.role));
}
