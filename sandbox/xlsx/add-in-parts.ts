/** The webextension parts, in which Excel notes the add-in, its settings and its functions. */
import type { Metadata } from "../calculation/addin-functions";
import { attribute, child, descendants, insert, type Markup, type Package } from "./package";
import { storedName } from "./stored-formula";

export interface AddIn {
  id: string;
  version: string;
  metadata: Metadata;
}

const TASKPANES = "xl/webextensions/taskpanes.xml";
const EXTENSION = "xl/webextensions/webextension1.xml";
const OFFICE = "http://schemas.microsoft.com/office";
const OPEN_XML = "http://schemas.openxmlformats.org";

export function describeAddIn(manifest: string, metadata: Metadata): AddIn {
  const [id, version] = ["Id", "Version"].map(
    (tag) => new RegExp(`<${tag}>(.*?)<`).exec(manifest)![1],
  );
  return { id, version, metadata };
}

function webExtension({ id, version, metadata }: AddIn, settings: Map<string, string>): Markup {
  const extension = (uri: string, content: Markup): Markup => [
    "a:ext",
    { "xmlns:a": `${OPEN_XML}/drawingml/2006/main`, uri },
    content,
  ];
  const properties = [...settings].map(([name, value]): Markup => ["we:property", { name, value }]);
  const ids = metadata.functions.map((entry): Markup => [
    "we:customFunctionIds",
    {},
    storedName(entry.id),
  ]);
  return [
    "we:webextension",
    { id: `{${id.toUpperCase()}}` },
    ["we:reference", { id, version, store: "developer", storeType: "Registry" }],
    ["we:alternateReferences"],
    ["we:properties", {}, ...properties],
    ["we:bindings"],
    ["we:snapshot"],
    [
      "we:extLst",
      {},
      extension("{D87F86FE-615C-45B5-9D79-34F1136793EB}", [
        "we:containsCustomFunctions",
        { val: true },
      ]),
      extension("{7C84B067-C214-45C3-A712-C9D94CD141B2}", ["we:customFunctionIdList", {}, ...ids]),
    ],
  ];
}

export function writeAddInParts(file: Package, addIn: AddIn, settings: Map<string, string>): void {
  const relationship = (Id: string, type: string, Target: string): Markup => [
    "Relationship",
    { Id, Type: `${OFFICE}/2011/relationships/${type}`, Target },
  ];
  const reference: Markup = [
    "wetp:webextensionref",
    { "xmlns:r": `${OPEN_XML}/officeDocument/2006/relationships`, "r:id": "rId1" },
  ];

  file.add(
    EXTENSION,
    `${OFFICE}/webextensions/webextension/2010/11`,
    webExtension(addIn, settings),
  );
  file.add(TASKPANES, `${OFFICE}/webextensions/taskpanes/2010/11`, [
    "wetp:taskpanes",
    {},
    ["wetp:taskpane", { dockstate: "right", visibility: false, width: 350, row: 0 }, reference],
  ]);
  file.add("xl/webextensions/_rels/taskpanes.xml.rels", `${OPEN_XML}/package/2006/relationships`, [
    "Relationships",
    {},
    relationship("rId1", "webextension", "webextension1.xml"),
  ]);
  file.edit("_rels/.rels", (root) =>
    insert(root, relationship("rId99", "webextensiontaskpanes", TASKPANES)),
  );
  file.edit("[Content_Types].xml", (root) => {
    for (const [part, type] of [
      [TASKPANES, "webextensiontaskpanes"],
      [EXTENSION, "webextension"],
    ]) {
      insert(root, [
        "Override",
        { PartName: `/${part}`, ContentType: `application/vnd.ms-office.${type}+xml` },
      ]);
    }
  });
}

export function readSettings(file: Package, { id }: AddIn): Map<string, string> {
  const extensions = file.paths
    .filter((path) => /webextension\d*\.xml$/.test(path))
    .map((path) => file.read(path));
  const ours = extensions.find((root) => attribute(child(root, "reference"), "id") === id);
  return new Map(
    descendants(ours, "property").map((property) => [
      attribute(property, "name")!,
      attribute(property, "value")!,
    ]),
  );
}
