import * as operators from "./operators";

type Print = (...args: string[]) => string;

export interface OperatorForm {
  /** How EXPLAIN says it. */
  readonly words: Print;
  /** The same in Excel 2010 formulas. A series arrives as a reference that may hold blanks. */
  readonly formula: Print;
}

const native = (name: string, words: Print): OperatorForm => ({
  words,
  formula: (...args) => `${name}(${args.join(",")})`,
});
const size = (list: string): string => `(ROWS(${list})*COLUMNS(${list}))`;
const offsets = (list: string): string =>
  `(ROW(${list})-MIN(ROW(${list}))+COLUMN(${list})-MIN(COLUMN(${list})))`;
// Text is greater than any number in a sheet, and "" must count as a blank.
const above = (series: string, level: string): string =>
  `ISNUMBER(${series})*(${series}>(${level}))`;

export type OperatorName = keyof typeof operators;

export const OPERATOR_FORMS: Readonly<Record<OperatorName, OperatorForm>> = {
  abs: native("ABS", (x) => `size of (${x})`),
  exp: native("EXP", (x) => `e ^ (${x})`),
  ln: native("LN", (x) => `ln(${x})`),
  sqrt: native("SQRT", (x) => `square root of (${x})`),
  max: native("MAX", (...all) => `largest of (${all.join(", ")})`),
  min: native("MIN", (...all) => `smallest of (${all.join(", ")})`),
  round: native("ROUND", (x, digits) => `(${x}) rounded to ${digits} decimals`),
  floor: { words: (x) => `(${x}) rounded down`, formula: (x) => `INT(ROUND(${x},9))` },
  ceil: { words: (x) => `(${x}) rounded up`, formula: (x) => `(-INT(-ROUND(${x},9)))` },
  mod: native("MOD", (x, divisor) => `remainder of (${x}) ÷ (${divisor})`),
  choose: native("CHOOSE", (position, ...all) => `option (${position}) of (${all.join(", ")})`),
  fixed: native("FIXED", (x) => x),
  count: { words: (list) => `count of ${list}`, formula: size },
  at: native("INDEX", (list, position) => `member (${position}) of ${list}`),
  last: { words: (list) => `last of ${list}`, formula: (list) => `INDEX(${list},${size(list)})` },
  slice: {
    words: (series, from, to) => `members (${from}) to (${to}) of ${series}`,
    formula: (series, from, to) => `INDEX(${series},${from}):INDEX(${series},${to})`,
  },
  sum: native("SUM", (series) => `sum of ${series}`),
  mean: {
    words: (series) => `mean of ${series}`,
    formula: (series) => `(SUM(${series})/${size(series)})`,
  },
  highest: native("MAX", (series) => `highest of ${series}`),
  lowest: {
    words: (series) => `lowest of ${series}`,
    formula: (series) => `IF(COUNT(${series})<${size(series)},0,MIN(${series}))`,
  },
  largest: {
    words: (series, rank) => `member of rank (${rank}) in ${series}, largest first`,
    formula: (series, rank) => `IF((${rank})>COUNT(${series}),0,LARGE(${series},${rank}))`,
  },
  sumAbove: {
    words: (series, level) => `sum of ${series} in excess of (${level})`,
    formula: (series, level) =>
      `(SUMPRODUCT(${above(series, level)},${series})-(${level})*SUMPRODUCT(${above(series, level)}))`,
  },
  stepsAbove: {
    words: (series, level, step) =>
      `sum of ${series} in excess of (${level}), each rounded up to whole steps of (${step})`,
    // Only ever given a column of workings, which holds no text.
    formula: (series, level, step) =>
      `SUMPRODUCT((${series}>(${level}))*-INT(-ROUND((${series}-(${level}))/(${step}),9)))`,
  },
  countAbove: {
    words: (series, level) => `count of ${series} above (${level})`,
    formula: (series, level) => `SUMPRODUCT(${above(series, level)})`,
  },
  sumProduct: native("SUMPRODUCT", (a, b) => `sum of ${a} × ${b}`),
  sumEvery: {
    words: (series, from, step) => `sum of ${series}, every ${step} from member (${from})`,
    formula: (series, from, step) =>
      `SUMPRODUCT(--(MOD(${offsets(series)},${step})=(${from})-1),${series})`,
  },
  positionOf: {
    words: (series, member) => `position of (${member}) in ${series}`,
    formula: (series, member) => `MATCH(${member},${series},0)`,
  },
  sumAboveEach: {
    words: (series, level, scales, weights) =>
      `sum of ${weights} × (sum of ${series} in excess of (${level}) × ${scales})`,
    formula: (series, level, scales, weights) => {
      const levels = `(${level})*${scales}`;
      const exceeding = `${series},">"&${levels}`;
      return `SUMPRODUCT(${weights},SUMIF(${exceeding})-${levels}*COUNTIF(${exceeding}))`;
    },
  },
  longestRun: {
    words: (series, level) => `longest run of ${series} above (${level})`,
    // FREQUENCY counts the positions from one break to the next. The second term wraps around.
    formula: (series, level) => {
      const positions = `(${offsets(series)}+1)`;
      const breaks = `(1-${above(series, level)})*${positions}`;
      const firstBreak = `MIN(${positions}+${size(series)}*${above(series, level)})`;
      const inside = `MAX(FREQUENCY(${positions},${breaks}))`;
      const around = `${size(series)}-MAX(${breaks})+${firstBreak}`;
      return `MIN(${size(series)},SUMPRODUCT(MAX(${inside},${around}))-1)`;
    },
  },
};
