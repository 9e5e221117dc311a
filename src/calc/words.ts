import { OPERATOR_WORDS } from "./operator-words";
import { labelledAt, type Expr, type Infix, type Tree } from "./tree";

/** How tightly each operator binds, in words and in formulas alike. */
export const RANK: Readonly<Record<Infix, number>> = {
  "<": 3,
  "<=": 3,
  ">": 3,
  ">=": 3,
  "=": 3,
  "<>": 3,
  "+": 4,
  "-": 4,
  "*": 5,
  "/": 5,
  "^": 6,
};
const WORD_RANK: Readonly<Record<string, number>> = { ...RANK, if: 0, or: 1, and: 2, neg: 4 };
const TIGHTEST = 7;

const SIGNS: Readonly<Record<string, string>> = {
  "-": "−",
  "*": "×",
  "/": "÷",
  "<=": "≤",
  ">=": "≥",
  "<>": "≠",
};

function nameOf(tree: Tree, path: readonly string[]): string {
  const [name, field] = path;
  const { label } = labelledAt(tree, [name]);
  if (field === undefined) return label;
  const input = tree.inputs[name];
  if (input?.kind === "table") return `${label}: ${input.columns[field]?.label ?? "row in use"}`;
  if (input) return field === "paired" ? `${label} has two columns` : `${label} (${field} column)`;
  return `${labelledAt(tree, path.slice(0, -1)).label}: ${labelledAt(tree, path).label}`;
}

/** An expression with labels in place of names, bracketed as the tree groups it. */
export function inWords(expr: Expr, tree: Tree, outerRank = 0): string {
  if (typeof expr === "boolean") return expr ? "TRUE" : "FALSE";
  if (typeof expr === "number") return String(expr);
  if ("text" in expr) return `"${expr.text}"`;
  if ("ref" in expr) return nameOf(tree, expr.ref);
  if ("rows" in expr) return nameOf(tree, [expr.rows, expr.column]);

  const rank = WORD_RANK[expr.op] ?? TIGHTEST;
  const say = (index: number, inner = 0): string => inWords(expr.args[index], tree, inner);
  const all = (): string[] => expr.args.map((_, index) => say(index));
  const words = ((): string => {
    switch (expr.op) {
      case "if":
        return `if ${say(0, 1)} then ${say(1, 1)}, else ${say(2)}`;
      case "neg":
        return `−${say(0, TIGHTEST)}`;
      case "not":
        return `not ${say(0, TIGHTEST)}`;
      case "omitted":
        return `${say(0)} is not given`;
      case "nothing":
        return "not given";
      case "join":
        return all().join(" & ");
    }
    if (rank < TIGHTEST) {
      const left = say(0, expr.op === "^" ? TIGHTEST : rank);
      return `${left} ${SIGNS[expr.op] ?? expr.op} ${say(1, rank + 1)}`;
    }
    return OPERATOR_WORDS[expr.op as keyof typeof OPERATOR_WORDS](...all());
  })();
  return rank < outerRank ? `(${words})` : words;
}
