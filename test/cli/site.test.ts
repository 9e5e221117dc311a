import { execFileSync, spawnSync } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { openSandbox } from "../support/sandbox";

const ADDRESS = "https://tools.example.com/finance/cpst/";
const home = mkdtempSync(join(tmpdir(), "cpst-"));
const site = join(home, "site");
const read = (path: string) => readFileSync(join(site, path), "utf8");
const npm = (cwd: string, ...args: string[]) =>
  execFileSync("npm", args, { cwd, encoding: "utf8" });
const cpst = (...args: string[]) =>
  spawnSync(join(home, "node_modules/.bin/cpst"), args, { cwd: home, encoding: "utf8" });

beforeAll(() => {
  const tarball = npm(
    ".",
    "pack",
    "--ignore-scripts",
    "--silent",
    "--pack-destination",
    home,
  ).trim();
  writeFileSync(join(home, "package.json"), "{}");
  npm(home, "install", "--offline", "--no-audit", "--silent", `./${tarball}`);
  expect(cpst("site", "--url", ADDRESS.slice(0, -1), "--out", "site").stderr).toBe("");
});
afterAll(() => rmSync(home, { recursive: true }));

describe("the packed package, outside the checkout", () => {
  test("brings no other package, and no test or sandbox code", () => {
    expect(readdirSync(join(home, "node_modules")).filter((name) => !name.startsWith("."))).toEqual(
      ["cpst"],
    );
    expect(readdirSync(join(home, "node_modules/cpst")).sort()).toEqual([
      "LICENSE",
      "README.md",
      "dist",
      "lib",
      "package.json",
    ]);
    expect(read("help/licenses.html")).not.toMatch(/univer|office-js|jest/i);
  });

  test("calculates, reads usage and writes a diligence copy", async () => {
    expect(cpst("calc", "CPST.BLENDED_PRICE(2, 8, 3)").stdout).toBe("3.5\n");

    writeFileSync(
      join(home, "usage.csv"),
      "timestamp,input_tokens,output_tokens\n2026-03-01 00:00,5,1\n2026-03-01 01:00,7,2\n",
    );
    expect(JSON.parse(cpst("usage", "usage.csv", "--json").stdout)).toMatchObject({
      input_tokens: 12,
      output_tokens: 3,
    });

    const book = await openSandbox({ functions: true });
    await book.write("A1", "=CPST.IDLE_COST(100,0.25)");
    writeFileSync(join(home, "model.xlsx"), await book.save());
    expect(cpst("diligence", "model.xlsx", "copy.xlsx").stdout).toMatch(/1 call live, 0 frozen/);
  });
});

describe("cpst site", () => {
  const files = () => readdirSync(site, { recursive: true, encoding: "utf8" });
  const exists = (path: string) => {
    const [file, anchor] = path.split("#");
    return existsSync(join(site, file)) && (!anchor || read(file).includes(`id="${anchor}"`));
  };

  test("points the manifest and every help link at files under the sub-path", () => {
    const text = read("manifest.xml") + read("functions.json");
    const links = text.match(/https:\/\/[^"]+/g)!;
    expect(links.length).toBeGreaterThan(40);
    expect(
      links.filter((link) => !link.startsWith(ADDRESS) || !exists(link.slice(ADDRESS.length))),
    ).toEqual([]);
  });

  test("has no broken link in any page, and none that assumes the host's root", () => {
    const broken = files()
      .filter((page) => page.endsWith(".html"))
      .flatMap((page) =>
        [...read(page).matchAll(/(?:href|src)="([^"]+)"/g)]
          .map(([, link]) => link)
          .filter((link) => !link.startsWith("https://"))
          .filter(
            (link) =>
              link.startsWith("/") ||
              !exists(link.startsWith("#") ? page + link : join(dirname(page), link)),
          )
          .map((link) => `${page}: ${link}`),
      );
    expect(broken).toEqual([]);
  });

  test("ships a content security policy and the third-party licenses", () => {
    expect(read("taskpane.html")).toMatch(/Content-Security-Policy[^>]*default-src 'none'/);
    for (const name of ["react-dom", "fflate", "papaparse", "commander", "quickselect"]) {
      expect(read("help/licenses.html")).toContain(`>${name} `);
    }
  });

  test("replaces an earlier site, but not other people's files", () => {
    expect(cpst("site", "--url", ADDRESS, "--out", "site").status).toBe(0);
    mkdirSync(join(home, "theirs"));
    writeFileSync(join(home, "theirs/manifest.xml"), "theirs");
    expect(cpst("site", "--url", ADDRESS, "--out", "theirs").stderr).toMatch(
      /already holds a manifest.xml/,
    );
    expect(readdirSync(join(home, "theirs"))).toEqual(["manifest.xml"]);
  });

  test("keeps an odd path as text", () => {
    cpst("site", "--url", 'https://example.com/R&D "$&"/', "--out", "odd");
    expect(readFileSync(join(home, "odd/manifest.xml"), "utf8")).toContain(
      '"https://example.com/R%26D%20%22$%26%22/taskpane.html"',
    );
  });

  test.each([
    "http://example.com/",
    "example.com",
    "https://example.com/?key=1",
    "https://example.com/taskpane.html",
  ])("refuses %s in one line", (url) => {
    const { status, stderr } = cpst("site", "--url", url, "--out", "refused");
    expect([
      status,
      stderr.trimEnd().split("\n").length,
      existsSync(join(home, "refused")),
    ]).toEqual([1, 1, false]);
  });
});
