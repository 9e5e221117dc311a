import { mkdirSync, writeFileSync } from "node:fs";
import { functionsJson } from "./functions-json";

mkdirSync("dist", { recursive: true });
writeFileSync("dist/functions.json", `${JSON.stringify(functionsJson(), null, 2)}\n`);
