/** Apart from programs.ts, so that benchmarks can use it without Jest. */
import { spawnSync } from "node:child_process";

function find(setting: string, names: string[]): string | undefined {
  const onPath = names.map((name) => spawnSync("which", [name], { encoding: "utf8" }).stdout);
  return process.env[setting] ?? onPath.find(Boolean)?.trim();
}

export const chromiumPath = find("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]);
export const libreOfficePath = find("LIBREOFFICE", ["soffice", "libreoffice"]);
