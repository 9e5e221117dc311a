import { posix } from "node:path";
import ts from "typescript";
import type { SourceTree } from "./link";
import { readBody } from "./read-body";
import { outsideSubset, type Scope } from "./subset";

/** A sheet name holds 31 characters; the rest is room for a prefix or a number. */
const TITLE = /^[A-Za-z][A-Za-z0-9 -]{0,25}$/;

interface Declared {
  readonly constants: Map<string, number>;
  readonly calcs: Map<string, ts.CallExpression>;
}

function declaredIn(file: ts.SourceFile): Declared {
  const declared: Declared = { constants: new Map(), calcs: new Map() };
  for (const { declarationList } of file.statements.filter(ts.isVariableStatement)) {
    if (!(declarationList.flags & ts.NodeFlags.Const)) continue;
    for (const { name, initializer } of declarationList.declarations) {
      if (!initializer) continue;
      if (ts.isNumericLiteral(initializer)) {
        declared.constants.set(name.getText(), Number(initializer.text));
      } else if (ts.isCallExpression(initializer) && initializer.expression.getText() === "calc") {
        declared.calcs.set(name.getText(), initializer);
      }
    }
  }
  return declared;
}

function titleOf({ arguments: [title] }: ts.CallExpression): string {
  if (ts.isStringLiteral(title) && TITLE.test(title.text)) return title.text;
  return outsideSubset(title, "a title is a literal of up to 26 letters, digits, spaces and -.");
}

function fileScope(file: ts.SourceFile, all: ReadonlyMap<string, Declared>): Omit<Scope, "locals"> {
  const own = all.get(file.fileName) as Declared;
  const kit = new Set<string>();
  const constants = new Map(own.constants);
  const calcs = new Map([...own.calcs].map(([name, call]) => [name, titleOf(call)]));
  for (const { moduleSpecifier, importClause } of file.statements.filter(ts.isImportDeclaration)) {
    const bindings = importClause?.namedBindings;
    if (!bindings || !ts.isNamedImports(bindings)) continue;
    const path = posix.join(
      posix.dirname(file.fileName),
      (moduleSpecifier as ts.StringLiteral).text,
    );
    const from = all.get(`${path}.ts`);
    for (const { name, propertyName } of bindings.elements) {
      const original = (propertyName ?? name).text;
      const constant = from?.constants.get(original);
      const call = from?.calcs.get(original);
      if (constant !== undefined) constants.set(name.text, constant);
      else if (call) calcs.set(name.text, titleOf(call));
      else if (/(^|\/)src\/calc($|\/)/.test(path) && !propertyName) kit.add(name.text);
    }
  }
  return { kit, constants, calcs };
}

/** Reads every top-level `calc(…)` in the sources, which are keyed by path with forward slashes. */
export function readTrees(sources: Readonly<Record<string, string>>): Record<string, SourceTree> {
  const files = Object.entries(sources).map(([path, text]) =>
    ts.createSourceFile(path, text, ts.ScriptTarget.Latest, true),
  );
  const all = new Map(files.map((file) => [file.fileName, declaredIn(file)]));
  const trees: Record<string, SourceTree> = {};
  for (const file of files) {
    const scope = fileScope(file, all);
    for (const call of all.get(file.fileName)?.calcs.values() ?? []) {
      const title = titleOf(call);
      if (Object.keys(trees).some((taken) => taken.toLowerCase() === title.toLowerCase())) {
        outsideSubset(call.arguments[0], "another calculation has this title; choose a new one.");
      }
      trees[title] = readBody(call.arguments[2], { ...scope, locals: new Map() });
    }
  }
  return trees;
}
