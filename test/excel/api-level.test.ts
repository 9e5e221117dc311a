import { readdirSync, readFileSync } from "node:fs";
import ts from "typescript";

const OFFICE_TYPES = "node_modules/@types/office-js/index.d.ts";
const LATER = "test/excel/later.ts";
const LATER_SOURCE = `Excel.run({ mergeUndoGroup: true }, async ({ workbook }) => {
  const { valuesAsJson } = workbook.getActiveCell().load("values,numberFormat");
  workbook.worksheets.load("items/name,items/protection/isPaused");
  workbook.tables.getItemAt(0).rows.deleteRows([0]);
});`;

const baseline = Number(
  readFileSync("manifest.xml", "utf8").match(/"ExcelApi" MinVersion="1\.(\d+)"/)![1],
);
// The linter keeps Office's globals out of the other folders.
const sources = readdirSync("src/excel", { recursive: true, encoding: "utf8" })
  .filter((path) => path.endsWith(".ts"))
  .map((path) => `src/excel/${path}`)
  .concat("src/taskpane/main.tsx");

// Following imports out of these files would take much longer and find nothing more.
const options = { noResolve: true, strict: true, types: [], target: ts.ScriptTarget.ES2023 };
const host = ts.createCompilerHost({
  ...options,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
});
host.readFile = (path) => (path === LATER ? LATER_SOURCE : ts.sys.readFile(path));
const program = ts.createProgram([OFFICE_TYPES, LATER, ...sources], options, host);
const checker = program.getTypeChecker();

const propertyOf = (type: ts.Type | undefined, name: string) =>
  type?.getNonNullableType().getProperty(name);

/** The members along each path of a call such as `sheets.load("items/name")`. */
function loaded(owner: ts.Expression, paths: string) {
  return paths.split(",").flatMap((path) => {
    let type = checker.getTypeAtLocation(owner);
    return path.split("/").map((name) => {
      const member = propertyOf(type, name);
      if (!member) throw new Error(`${owner.getText()} has no ${path} to load.`);
      type = checker.getTypeOfSymbol(member);
      type = type.getNumberIndexType() ?? type;
      return member;
    });
  });
}

function membersAt(node: ts.Node): (ts.Symbol | undefined)[] {
  if (ts.isBindingElement(node) && ts.isObjectBindingPattern(node.parent)) {
    const name = (node.propertyName ?? node.name).getText();
    return [propertyOf(checker.getTypeAtLocation(node.parent), name)];
  }
  if (ts.isObjectLiteralExpression(node)) {
    const type = checker.getContextualType(node);
    return node.properties.map(({ name }) => name && propertyOf(type, name.getText()));
  }
  if (!ts.isPropertyAccessExpression(node)) return [];
  const [paths] = ts.isCallExpression(node.parent) ? node.parent.arguments : [];
  const loads = node.name.text === "load" && paths && ts.isStringLiteral(paths);
  return [checker.getSymbolAtLocation(node), ...(loads ? loaded(node.expression, paths.text) : [])];
}

/** Each Office.js member that the files use, with the text of its `[Api set: …]` tag. */
function membersIn(paths: string[]) {
  const used = new Map<string, string>();
  function visit(node: ts.Node) {
    for (const member of membersAt(node)) {
      const declaration = member?.declarations?.[0];
      if (!declaration?.getSourceFile().fileName.endsWith(OFFICE_TYPES)) continue;
      const comment = declaration.getFullText().slice(0, declaration.getLeadingTriviaWidth());
      const tag = comment.match(/@deprecated|@beta/) ?? comment.match(/(?<=\[Api set: ).*?(?=])/);
      if (tag) used.set(checker.getFullyQualifiedName(member!), tag[0]);
    }
    ts.forEachChild(node, visit);
  }
  for (const path of paths) visit(program.getSourceFile(path)!);
  return used;
}

/** A tag may go on to name later versions for further options. The first is the member's own. */
function pastBaseline(used: Map<string, string>) {
  return [...used]
    .filter(([, tag]) => !(Number(tag.match(/^ExcelApi 1\.(\d+)/)?.[1]) <= baseline))
    .map(([member]) => member);
}

test("every Office.js member in use is within the ExcelApi version that the manifest requires", () => {
  const used = membersIn(sources);
  expect(used.size).toBeGreaterThan(100);
  expect(pastBaseline(used)).toEqual([]);
});

test("a later member is found, whether it is called, destructured, loaded or an option", () => {
  expect(pastBaseline(membersIn([LATER])).sort()).toEqual([
    "Excel.Range.valuesAsJson",
    "Excel.RunOptions.mergeUndoGroup",
    "Excel.TableRowCollection.deleteRows",
    "Excel.WorksheetProtection.isPaused",
  ]);
});
