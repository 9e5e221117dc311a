/** An .xlsx file as its XML parts. */
import { DOMParser, type Document, type Element, NAMESPACE, XMLSerializer } from "@xmldom/xmldom";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";

export type { Element };

type Attributes = Record<string, string | number | boolean | undefined>;

/** An element to be written: its name, its attributes, then its text or children. */
export type Markup = [name: string, attributes?: Attributes, ...content: (Markup | string)[]];

const CELLS = /<sheetData>.*<\/sheetData>/s;
const NO_CELLS = "<sheetData/>";
const DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';

const parse = (xml: string): Document => new DOMParser().parseFromString(xml, "text/xml");

export function childrenOf(parent: Element | undefined): Element[] {
  return [...(parent?.childNodes ?? [])].filter(
    (node): node is Element => node.nodeType === node.ELEMENT_NODE,
  );
}

/** The element at the end of a path of local names, each a child of the one before. */
export function child(parent: Element | undefined, ...path: string[]): Element | undefined {
  return path.reduce(
    (element, name) => childrenOf(element).find(({ localName }) => localName === name),
    parent,
  );
}

export function descendants(parent: Element | undefined, localName: string): Element[] {
  return [...(parent?.getElementsByTagNameNS("*", localName) ?? [])];
}

export function attribute(element: Element | undefined, name: string): string | undefined {
  return element?.getAttribute(name) ?? undefined;
}

export function numberAttribute(element: Element | undefined, name: string): number | undefined {
  return element?.hasAttribute(name) ? Number(element.getAttribute(name)) : undefined;
}

export function flag(element: Element | undefined, name: string, otherwise = false): boolean {
  return element?.hasAttribute(name)
    ? ["1", "true"].includes(element.getAttribute(name)!)
    : otherwise;
}

export function setAttributes(element: Element, attributes: Attributes): void {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined) continue;
    const text = String(typeof value === "boolean" ? +value : value);
    if (name.startsWith("xmlns:")) element.setAttributeNS(NAMESPACE.XMLNS, name, text);
    else element.setAttribute(name, text);
  }
}

function fill(element: Element, [, attributes = {}, ...content]: Markup): void {
  setAttributes(element, attributes);
  for (const part of content) {
    if (typeof part === "string") element.appendChild(element.ownerDocument!.createTextNode(part));
    else insert(element, part);
  }
}

/** Adds an element before the first child that the schema puts after it, or else at the end. */
export function insert(parent: Element, markup: Markup, followers: string[] = []): Element {
  const [name, attributes] = markup;
  const prefix = name.includes(":") ? name.split(":")[0] : "";
  const namespace =
    attributes?.[`xmlns:${prefix}`] ?? parent.lookupNamespaceURI(prefix) ?? parent.namespaceURI;
  const element = parent.ownerDocument!.createElementNS(String(namespace), name);
  parent.insertBefore(
    element,
    childrenOf(parent).find(({ localName }) => followers.includes(localName!)) ?? null,
  );
  fill(element, markup);
  return element;
}

export class Package {
  private readonly parts: Record<string, Uint8Array>;

  constructor(file: Uint8Array) {
    this.parts = unzipSync(file);
  }

  get paths(): string[] {
    return Object.keys(this.parts);
  }

  text(path: string): string {
    return strFromU8(this.parts[path]);
  }

  setText(path: string, text: string): void {
    this.parts[path] = strToU8(text);
  }

  /** A part's root element. A sheet's cells are left out: they are most of it, and read elsewhere. */
  read(path: string): Element {
    return parse(this.text(path).replace(CELLS, NO_CELLS)).documentElement!;
  }

  edit(path: string, change: (root: Element) => void): void {
    const cells = CELLS.exec(this.text(path))?.[0] ?? NO_CELLS;
    const root = this.read(path);
    change(root);
    this.setText(
      path,
      DECLARATION + new XMLSerializer().serializeToString(root).replace(NO_CELLS, () => cells),
    );
  }

  add(path: string, namespace: string, markup: Markup): void {
    const [name] = markup;
    const declaration = name.includes(":") ? `xmlns:${name.split(":")[0]}` : "xmlns";
    this.setText(path, `<${name} ${declaration}="${namespace}"/>`);
    this.edit(path, (root) => fill(root, markup));
  }

  /** The path of the part that `element`, in the part at `from`, points to with its r:id. */
  follow(from: string, element: Element): string {
    const relationships = childrenOf(this.read(from.replace(/[^/]+$/, "_rels/$&.rels")));
    const link = relationships.find(
      (other) => attribute(other, "Id") === attribute(element, "r:id"),
    );
    return new URL(attribute(link, "Target")!, `file:///${from}`).pathname.slice(1);
  }

  toFile(): Uint8Array {
    return zipSync(this.parts, { level: 3 });
  }
}
