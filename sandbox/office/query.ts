/** Answers `load()`. On the wire a member is `Values`; in the object model it is `values`. */
import { Collection, isApiObject } from "../api/members";
import { lacking } from "../workbook/refusal";

export type ApiObject = Record<string, unknown>;

export interface Query {
  Select?: string[];
  Expand?: string[];
  Top?: number;
  Skip?: number;
}

/** With these in a result, office.js can find the object again in a later batch. */
const IDENTIFIERS = ["id", "_Id"];

const toWire = (name: string): string => name[0].toUpperCase() + name.slice(1);

export function memberName(object: object, wireName: string): string {
  const name = wireName[0].toLowerCase() + wireName.slice(1);
  return name in object && !(name in Object.prototype) ? name : lacking(`the member "${name}"`);
}

function readableNames(object: object | null): string[] {
  if (object === null || object === Object.prototype) return [];
  const own = Object.entries(Object.getOwnPropertyDescriptors(object))
    .filter(([, { get, value }]) => get || (value !== undefined && typeof value !== "function"))
    .map(([name]) => name);
  return [...own, ...readableNames(Object.getPrototypeOf(object))];
}

export function identifiers(object: ApiObject): ApiObject {
  return Object.fromEntries(
    IDENTIFIERS.filter((name) => name in object).map((name) => [toWire(name), object[name]]),
  );
}

function scalars(object: ApiObject): ApiObject {
  const entries = readableNames(object).map((name) => [toWire(name), object[name]]);
  return Object.fromEntries(
    entries.filter(([name, value]) => name !== "Items" && !isApiObject(value)),
  );
}

function select(object: ApiObject, paths: string[][]): ApiObject {
  const result = identifiers(object);
  if (object instanceof Collection) {
    const ofItems = paths
      .map((path) => (path[0] === "items" ? path.slice(1) : path))
      .filter((path) => path[0] !== "count");
    const items = (object.items as ApiObject[]).map((item) => select(item, ofItems));
    return { ...scalars(object), _Items: items };
  }

  const named = paths.filter((path) => path.length > 0 && path[0] !== "*");
  if (named.length < paths.length || paths.length === 0) Object.assign(result, scalars(object));
  for (const head of new Set(named.map(([first]) => first))) {
    // office.js keeps isNullObject itself, from whether the result is null.
    if (head === "isNullObject") continue;
    const value = object[memberName(object, head)];
    const tails = named.filter(([first]) => first === head).map((path) => path.slice(1));
    result[toWire(head)] = isApiObject(value) ? select(value as ApiObject, tails) : value;
  }
  return result;
}

export function answerQuery(object: ApiObject, query: Query): ApiObject {
  const selected = query.Select?.length ? query.Select : ["*"];
  const expanded = (query.Expand ?? []).filter(
    (path) => !selected.some((other) => other.startsWith(`${path}/`)),
  );
  const result = select(
    object,
    [...selected, ...expanded].map((path) => path.trim().split("/")),
  );
  const first = query.Skip ?? 0;
  if (Array.isArray(result._Items))
    result._Items = result._Items.slice(first, first + (query.Top ?? Infinity));
  return result;
}
