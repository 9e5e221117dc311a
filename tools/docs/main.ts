import { mkdirSync, writeFileSync } from "node:fs";
import { referencePages } from "./reference";

mkdirSync("docs/functions", { recursive: true });
for (const [path, markdown] of Object.entries(referencePages())) writeFileSync(path, markdown);
