// Descriptions and examples serve functions.json, the docs and the pane. No cell needs them, so
// this TypeScript transformer leaves them out of functions.js.
const ts = require("typescript");

/** Which argument of each input declaration is its description. */
const DESCRIPTION_ARGUMENT = {
  block: 1,
  choice: 1,
  number: 2,
  series: 2,
  seriesPair: 2,
  share: 1,
  table: 1,
  text: 1,
  toggle: 1,
};
const PROSE_PROPERTIES = ["description", "example"];

function isProse(node) {
  const { parent } = node;
  if (!parent) return false;
  if (ts.isPropertyAssignment(parent) && parent.initializer === node) {
    return PROSE_PROPERTIES.includes(parent.name.text);
  }
  return (
    ts.isCallExpression(parent) &&
    parent.arguments[DESCRIPTION_ARGUMENT[parent.expression.text]] === node
  );
}

module.exports = (context) => (file) => {
  if (!file.fileName.includes("/src/model/")) return file;
  const visit = (node) =>
    isProse(node) ? ts.factory.createStringLiteral("") : ts.visitEachChild(node, visit, context);
  return ts.visitEachChild(file, visit, context);
};
