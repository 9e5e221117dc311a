/** Writes dist/help. */
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { licensesMarkdown } from "./licenses";
import { helpPage, helpPath } from "./pages";

const HELP = "dist/help";

function writePage(source: string, markdown: string): void {
  const path = join(HELP, helpPath(source));
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, helpPage(source, markdown));
}

const docs = readdirSync("docs", { recursive: true, encoding: "utf8" })
  .filter((path) => path.endsWith(".md"))
  .map((path) => `docs/${path.replaceAll("\\", "/")}`);

rmSync(HELP, { recursive: true, force: true });
for (const source of ["README.md", ...docs]) writePage(source, readFileSync(source, "utf8"));
writePage("docs/licenses.md", licensesMarkdown(["dist/licenses.json", "lib/licenses.json"]));
cpSync("docs", HELP, { recursive: true, filter: (path) => !path.endsWith(".md") });
cpSync("tools/help/help.css", join(HELP, "help.css"));
