/** Calls from cells to the add-in's functions: how arguments go out and how answers come back. */
import type { Formula } from "../workbook/formula";
import { BUSY, CellError, type Value } from "../workbook/value";
import type { Argument, Surroundings } from "./evaluation";

export interface ParameterMetadata {
  name: string;
  description?: string;
  type?: string;
  dimensionality?: string;
  optional?: boolean;
  repeating?: boolean;
}

export interface FunctionMetadata {
  id: string;
  name: string;
  description?: string;
  parameters: ParameterMetadata[];
}

/** The contents of functions.json. */
export interface Metadata {
  allowErrorForDataTypeAny?: boolean;
  functions: FunctionMetadata[];
}

/** What the runtime sends back: a value, or a message and the number of an error. */
export type Reply = [ok: true, value: unknown] | [ok: false, message: string, code: number];

export type Invoke = (id: string, argumentsJson: string, allowErrors: boolean) => Promise<Reply>;

export const NAMESPACE = "CPST";

const ERRORS_BY_NUMBER: Record<number, string> = {
  1: "#N/A",
  5: "#DIV/0!",
  6: "#NUM!",
  8: "#NULL!",
  9: "#NAME?",
};

function toError(code: string, message: unknown): CellError {
  const carriesMessage = code === "#VALUE!" || code === "#N/A";
  return new CellError(code, carriesMessage && message ? String(message) : undefined);
}

function toMember(member: unknown): Value {
  if (member === null || member === undefined) return 0;
  if (typeof member !== "object") return member as Value;
  const { valueType, code, message } = member as Record<string, string>;
  return valueType === "CustomFunctionError" ? toError(code, message) : new CellError("#VALUE!");
}

function toResult(reply: Reply): Value[][] {
  if (!reply[0]) return [[toError(ERRORS_BY_NUMBER[reply[2]] ?? "#VALUE!", reply[1])]];
  const rows = Array.isArray(reply[1]) ? reply[1] : [[reply[1]]];
  const isGrid =
    rows[0]?.length > 0 && rows.every((row) => Array.isArray(row) && row.length === rows[0].length);
  if (!isGrid)
    return [[new CellError("#VALUE!", "The function returned an empty or ragged array.")]];
  return rows.map((row) => row.map(toMember));
}

interface Call {
  result?: Value[][];
}

export class AddInFunctions {
  /** Desktop Excel passes a blank cell as 0, and Excel on the web as null. */
  blank: 0 | null = 0;
  /** How many calls have gone to the add-in. */
  calls = 0;
  readonly pending = new Set<Promise<void>>();
  private readonly byName: Map<string, FunctionMetadata>;
  /** Each formula's latest calls. An answer is reused only by its own cell, for equal arguments. */
  private latest = new WeakMap<Formula, Map<string, Call>>();

  constructor(
    readonly metadata: Metadata,
    private readonly invoke: Invoke,
    private readonly onAnswer: (formula: Formula) => void,
  ) {
    const named = metadata.functions.map(
      (entry) => [`${NAMESPACE}.${entry.name}`.toUpperCase(), entry] as const,
    );
    this.byName = new Map(named);
    for (const { name, parameters } of metadata.functions) {
      if (
        parameters.some(
          ({ type = "any", dimensionality }) => type !== "any" || dimensionality !== "matrix",
        )
      ) {
        throw new Error(`The sandbox lacks parameters other than any[][], which ${name} has.`);
      }
    }
  }

  forgetAnswers(): void {
    this.latest = new WeakMap();
    this.pending.clear();
  }

  /** The add-in as one evaluation of `formula` sees it. */
  callsOf(formula: Formula): { find: Surroundings["addInFunction"]; isWaiting(): boolean } {
    const earlier = this.latest.get(formula);
    const current = new Map<string, Call>();
    let waiting = false;

    const call = (entry: FunctionMetadata, given: Argument[]): Value[][] => {
      const refusal = this.refusal(entry, given);
      if (refusal) return [[refusal]];
      const json = JSON.stringify(this.toArguments(entry, given));
      const key = entry.id + json;
      const made = current.get(key) ?? earlier?.get(key) ?? this.send(entry.id, json, formula);
      this.latest.set(formula, current.set(key, made));
      waiting ||= !made.result;
      return made.result ?? [[BUSY]];
    };
    return {
      find: (name) => {
        const entry = this.byName.get(name);
        return entry && ((given) => call(entry, given));
      },
      isWaiting: () => waiting,
    };
  }

  /** The error that the cell shows without the function being called, if there is one. */
  private refusal(
    { name, parameters }: FunctionMetadata,
    given: Argument[],
  ): CellError | undefined {
    const required = parameters.filter(({ optional }) => !optional).length;
    const tooMany = given.length > parameters.length && !parameters.at(-1)?.repeating;
    if (given.length < required || tooMany) {
      return new CellError("#VALUE!", `${NAMESPACE}.${name} has the wrong number of arguments.`);
    }
    const errors = given.flat(2).filter((value) => value instanceof CellError);
    if (errors.includes(BUSY)) return BUSY;
    return this.metadata.allowErrorForDataTypeAny ? undefined : errors[0];
  }

  private toArguments({ parameters }: FunctionMetadata, given: Argument[]): unknown[] {
    const toWire = (value: Value): unknown =>
      value instanceof CellError
        ? { type: "CustomFunctionError", code: value.code }
        : (value ?? this.blank);
    const matrices = given.map((rows) => rows?.map((row) => row.map(toWire)) ?? null);
    return parameters.map(({ repeating }, index) =>
      repeating ? matrices.slice(index) : (matrices[index] ?? null),
    );
  }

  private send(id: string, json: string, formula: Formula): Call {
    const call: Call = {};
    this.calls++;
    const answered = this.invoke(id, json, !!this.metadata.allowErrorForDataTypeAny).then(
      (reply) => {
        call.result = toResult(reply);
        this.pending.delete(answered);
        this.onAnswer(formula);
      },
    );
    this.pending.add(answered);
    return call;
  }
}
