/** Repeats a single-result calculation over the rows and columns that stand in for numbers. */
import { describeSize, type Result } from "./cells";
import { checkScalar } from "./check-scalar";
import type { Scalar } from "./inputs";
import { attempt, Problem, refuse } from "./problem";
import { follow, type Reading, type Sweep } from "./read";
import type { Frame } from "./trace";

export const MAX_GRID_CELLS = 250_000;
/** Grid cells × series length. Desktop Excel restarts an add-in that is busy for five seconds. */
export const MAX_GRID_WORK = 200_000_000;

interface Axis {
  readonly length: number;
  readonly sweeps: readonly { key: string; members: (Scalar | Problem)[] }[];
}

function lengthOf({ range }: Sweep): number {
  return range.length * range[0].length;
}

function axisOf(sweeps: readonly Sweep[]): Axis {
  const length = sweeps.length > 0 ? lengthOf(sweeps[0]) : 1;
  const odd = sweeps.find((sweep) => lengthOf(sweep) !== length);
  if (odd) {
    refuse(
      `${odd.input.label} has ${lengthOf(odd)} values and ${sweeps[0].input.label} has ${length}; ranges that run the same way must be equally long.`,
    );
  }
  const checked = sweeps.map(({ key, input, range }) => ({
    key,
    members: range.flat().map((cell) => attempt(() => checkScalar(input, cell))),
  }));
  return { length, sweeps: checked };
}

function seriesLength(values: Frame): number {
  const lengths = Object.values(values).map((value) => {
    const series = (value as { first?: unknown } | undefined)?.first ?? value;
    return Array.isArray(series) ? series.length : 1;
  });
  return Math.max(...lengths);
}

/** The size of the spill. Refuses ranges that cannot form a grid, and grids past the limits. */
export function gridSize({ sweeps, values }: Reading): { height: number; width: number } {
  for (const { input, range } of sweeps) {
    if (!(range[0]?.length >= 1) || (range.length > 1 && range[0].length > 1)) {
      refuse(`${input.label} is ${describeSize(range)}; it must be one value, a row or a column.`);
    }
  }
  const height = Math.max(1, ...sweeps.map(({ range }) => range.length));
  const width = Math.max(1, ...sweeps.map(({ range }) => range[0].length));
  const limit = Math.min(MAX_GRID_CELLS, Math.floor(MAX_GRID_WORK / seriesLength(values)));
  if (height * width > limit) {
    const names = sweeps.map(({ input }) => input.label).join(" and ");
    refuse(`${names} would spill ${height * width} cells; this call allows at most ${limit}.`);
  }
  return { height, width };
}

/** Sets the axis's inputs to one position, and gives the first bad member there. */
function place({ sweeps }: Axis, position: number, values: Frame): Problem | undefined {
  for (const { key, members } of sweeps) {
    const member = members[position];
    if (member instanceof Problem) return member;
    values[key] = member;
  }
  return undefined;
}

export function broadcast(reading: Reading, compute: (values: Frame) => Scalar): Result {
  const { values, sweeps } = reading;
  if (sweeps.length === 0) return [[compute(values)]];
  gridSize(reading);
  const down = axisOf(sweeps.filter(({ range }) => range.length > 1));
  const across = axisOf(sweeps.filter(({ range }) => range.length === 1));
  const computeCell = (): Scalar => {
    follow(reading, values);
    return compute(values);
  };
  return Array.from({ length: down.length }, (_, row) => {
    const badRow = place(down, row, values);
    const cells = new Array<Scalar | Problem>(across.length);
    for (let column = 0; column < across.length; column++) {
      cells[column] = badRow ?? place(across, column, values) ?? attempt(computeCell);
    }
    return cells;
  });
}
