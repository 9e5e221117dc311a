import { counted, cleanText, headingKey, quoted, type Cell, type Row } from "../../files/file";
import { UsageQuestion, type Note } from "../settings";
import { withRole, type Column } from "./columns";
import type { Layout } from "./layout";

/** The traffic that shares a model, a project and any other grouping. */
export interface Stream {
  model: string;
  project: string;
  /** Each grouping that has a value, in lower case, by the key of its heading or "model". */
  names: Map<string, string>;
  /** Its name is "Total": the row repeats others. */
  isTotal: boolean;
}

const MOST_STREAMS = 100_000;
const UNNAMED = /^(null|none|n\/a|-)$/i;
const TOTAL = /^(grand |sub-?)?totals?(:| \(.*\))?$/i;
const EVERYTHING = /^\(?all( (model|project|team|workspace|deployment)s)?\)?$/i;

export function isTotalLabel(cell: Cell): boolean {
  return TOTAL.test(cleanText(cell));
}

/** One level for each grouping column, which is quicker than joining a key for every row. */
interface Branch {
  next: Map<Cell, Branch>;
  stream?: number;
}

export class Streams {
  readonly list: Stream[] = [];
  private readonly columns: Column[];
  private readonly where: string;
  private readonly root: Branch = { next: new Map() };

  /** A log's other groupings are left out: its rows are matched one by one, not by stream. */
  constructor({ columns, where }: Layout, isLog: boolean) {
    this.where = where;
    const groups = withRole(columns, "group").filter(
      ({ heading }) => !isLog || headingKey(heading) === "teamid",
    );
    this.columns = [...withRole(columns, "model", "project"), ...groups];
  }

  /** `wide` is a column of a wide layout, which may name a model of its own. */
  idOf(row: Row, wide: Column | undefined): number {
    let branch = step(this.root, wide?.index ?? -1);
    for (const { index } of this.columns) branch = step(branch, row[index] ?? "");
    return (branch.stream ??= this.list.push(this.describe(row, wide)) - 1);
  }

  /** Alone, "All models" is just a name for the traffic. */
  notes(): Note[] {
    return (["model", "project"] as const).flatMap((role) => {
      const counting = this.list.filter(({ isTotal }) => !isTotal);
      const names = new Set(counting.flatMap((stream) => stream[role] || []));
      const all = [...names].find((name) => EVERYTHING.test(name));
      if (all === undefined || names.size === 1) return [];
      const text = `${this.where}: ${quoted(all)} is added to the other ${role}s. If it is their total, the traffic counts twice: filter by ${role}.`;
      return [{ text }];
    });
  }

  private describe(row: Row, wide: Column | undefined): Stream {
    if (this.list.length === MOST_STREAMS) {
      const headings = this.columns.map(({ heading }) => quoted(heading)).join(", ");
      throw new UsageQuestion(
        `${this.where}: ${headings} split the traffic more than ${counted(MOST_STREAMS, "way")}. Leave one of them out.`,
        "columns",
      );
    }
    const stream = { model: wide?.model ?? "", project: "", names: new Map(), isTotal: false };
    if (wide?.region) stream.names.set("region", wide.region);
    for (const { index, heading, role } of this.columns) {
      const name = cleanText(row[index]);
      if (name === "" || UNNAMED.test(name)) continue;
      stream.isTotal ||= isTotalLabel(name);
      if (role === "model" || role === "project") stream[role] ||= name;
      if (role !== "model") stream.names.set(headingKey(heading), name.toLowerCase());
    }
    if (stream.model) stream.names.set("model", stream.model.toLowerCase());
    return stream;
  }
}

function step(branch: Branch, key: Cell): Branch {
  let next = branch.next.get(key);
  if (!next) branch.next.set(key, (next = { next: new Map() }));
  return next;
}
