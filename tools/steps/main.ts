/** Writes the step trees of src/model, or fails on source that has no spreadsheet form. */
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { readTrees } from "./read-files";
import { SubsetError } from "./subset";

const paths = readdirSync("src/model", { recursive: true, encoding: "utf8" })
  .filter((path) => path.endsWith(".ts"))
  .map((path) => `src/model/${path.replaceAll("\\", "/")}`)
  .sort();

try {
  const trees = readTrees(Object.fromEntries(paths.map((p) => [p, readFileSync(p, "utf8")])));
  writeFileSync("src/calc/steps.generated.json", JSON.stringify(trees));
} catch (error) {
  if (!(error instanceof SubsetError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}
