import type { ScalarInput } from "../../calc/inputs";
import { fleet } from "./fleet";
import { ownership } from "./ownership";

const SUBJECTS: readonly Readonly<Record<string, ScalarInput>>[] = [
  // One subject a line.
  fleet,
  ownership,
];

/** Every label that a block or a pair may hold. A label has one meaning and one unit. */
export const VOCABULARY: readonly ScalarInput[] = SUBJECTS.flatMap((labels) =>
  Object.values(labels),
);
