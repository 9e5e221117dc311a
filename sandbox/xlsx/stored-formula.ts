/** Between a formula as the user sees it and as a file holds it. */
import { isFunction, isOperator, isReference, type Token, tokenize } from "@borgar/fx";
import { NAMESPACE } from "../calculation/addin-functions";

const SHOWN = `${NAMESPACE}.`;
const STORED = `_xldudf_${NAMESPACE}_`;

export const storedName = (id: string): string => STORED + id;

export const callsAddIn = (stored: string): boolean =>
  tokenize(stored).some((token) => isFunction(token) && token.value.startsWith(STORED));

/** The names that LET and LAMBDA declare: those that stand alone as one of their arguments. */
function variablesOf(tokens: Token[]): Set<string> {
  const variables = new Set<string>();
  const open: { callee: string; position: number }[] = [];
  const significant = tokens.filter(({ value }) => value.trim());
  significant.forEach((token, index) => {
    const call = open.at(-1);
    if (isOperator(token)) {
      if ("({".includes(token.value))
        open.push({ callee: significant[index - 1]?.value ?? "", position: 0 });
      else if (")}".includes(token.value)) open.pop();
      else if (token.value === "," && call) call.position++;
    } else if (call && significant[index + 1]?.value === ",") {
      const declares =
        call.callee === "LAMBDA" || (call.callee === "LET" && call.position % 2 === 0);
      if (declares) variables.add(token.value.toUpperCase());
    }
  });
  return variables;
}

/** `ids` holds the add-in's function ids by name. The writer adds the `_xlfn.` prefixes itself. */
export function toStored(text: string, ids: Map<string, string>): string {
  const tokens = tokenize(text);
  const variables = variablesOf(tokens);
  const parts = tokens.map((token, index) => {
    const { value } = token;
    const [before, after] = [tokens[index - 1], tokens[index + 1]];
    if (variables.has(value.toUpperCase())) return `_xlpm.${value}`;
    if (isFunction(token)) {
      const id = value.startsWith(SHOWN) && ids.get(value.slice(SHOWN.length));
      return id ? storedName(id) : value;
    }
    if (isReference(token) && after?.value === "#") return `ANCHORARRAY(${value})`;
    if (isReference(token) && before?.value === "@") return `SINGLE(${value})`;
    const isAbsorbed = value === "#" || (value === "@" && isReference(after));
    return isAbsorbed ? "" : value;
  });
  return parts.join("");
}

/** Takes a formula from @borgar/xlsx-convert, which has dropped Excel's own prefixes. */
export function fromStored(stored: string): string {
  const parts = tokenize(stored).map((token) =>
    isFunction(token)
      ? token.value.replace(new RegExp(`^(${STORED}|${NAMESPACE}_)`, "i"), SHOWN)
      : token.value,
  );
  return `=${parts.join("")}`;
}
