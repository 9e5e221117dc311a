/** The manual as web pages. The README is the first, and docs/ keeps its layout beside it. */
import { posix } from "node:path";
import { Marked } from "marked";
import { gfmHeadingId } from "marked-gfm-heading-id";

/** Where a file of the project stands among the help pages. */
export function helpPath(source: string): string {
  return source === "README.md"
    ? "index.html"
    : source.replace(/^docs\//, "").replace(/\.md$/, ".html");
}

function relink(href: string, source: string): string {
  if (/^([a-z]+:|#)/.test(href)) return href;
  const [file, anchor] = href.split("#");
  const target = helpPath(posix.join(posix.dirname(source), file));
  return posix.relative(posix.dirname(helpPath(source)), target) + (anchor ? `#${anchor}` : "");
}

export function helpPage(source: string, markdown: string): string {
  const marked = new Marked(gfmHeadingId(), {
    walkTokens(token) {
      if (token.type === "link" || token.type === "image") token.href = relink(token.href, source);
    },
  });
  const root = posix.relative(posix.dirname(helpPath(source)), ".") || ".";
  const title = marked.parseInline(/^# (.+)/m.exec(markdown)?.[1] ?? "Help", { async: false });
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'self'; img-src 'self'">
<title>${title} · CPST</title>
<link rel="icon" href="${root}/../assets/icon-32.png">
<link rel="stylesheet" href="${root}/help.css">
</head>
<body>
<nav><a href="${root}/index.html">CPST</a> <a href="${root}/formulas.html">Functions</a> <a href="${root}/data-sources.html">Credits</a> <a href="${root}/licenses.html">Licenses</a></nav>
<main>
${marked.parse(markdown, { async: false })}</main>
</body>
</html>
`;
}
