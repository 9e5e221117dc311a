import { readFileSync } from "node:fs";

/** An entry of the lists that webpack writes beside each bundle. */
interface BundledPackage {
  readonly name: string;
  readonly version: string;
  readonly license: string;
  readonly author?: string;
  readonly licenseText?: string | null;
}

const fenced = (text: string): string => `~~~~~~\n${text.trim()}\n~~~~~~`;

/** Our license and that of every package in the bundles, as Markdown. */
export function licensesMarkdown(lists: readonly string[]): string {
  const all = lists.flatMap((path): BundledPackage[] => JSON.parse(readFileSync(path, "utf8")));
  const byRelease = new Map(all.map((each) => [`${each.name} ${each.version}`, each]));
  const sections = [...byRelease]
    .sort(([a], [b]) => a.localeCompare(b, "en"))
    .map(([release, { license, author, licenseText }]) =>
      [`## ${release}`, fenced(licenseText ?? `${license} license. ${author ?? ""}`)].join("\n\n"),
    );
  return [
    "# Licenses",
    fenced(readFileSync("LICENSE", "utf8")),
    "CPST bundles the packages below. The figures it ships are credited under [data sources](data-sources.md).",
    ...sections,
  ].join("\n\n");
}
