/** What a view asks to have drawn. Nothing here depends on the chart library. */

export interface Point<X = number> {
  readonly x: X;
  readonly y: number;
}

export interface ChartSeries<X = number> {
  readonly name: string;
  readonly points: readonly Point<X>[];
}

interface Titled {
  /** Shown above the chart, and read out in its place. */
  readonly title: string;
  readonly xTitle: string;
  readonly yTitle: string;
}

export interface LineSpec extends Titled {
  readonly kind: "line";
  readonly series: readonly (ChartSeries & { readonly dashed?: boolean })[];
  /** A dashed upright line, such as a limit. */
  readonly marker?: { readonly name: string; readonly x: number };
  /** A stretch of the x axis to shade. */
  readonly shade?: { readonly name: string; readonly from: number; readonly to: number };
}

/** Stacked areas. Every series has the same x values. */
export interface AreaSpec extends Titled {
  readonly kind: "area";
  readonly series: readonly ChartSeries[];
}

/** Stacked upright bars. Every series has the same categories, in the same order. */
export interface ColumnSpec extends Titled {
  readonly kind: "column";
  readonly series: readonly ChartSeries<string>[];
}

/** Level bars from the top down, for a ranking whose names need room. */
export interface BarSpec extends Omit<Titled, "yTitle"> {
  readonly kind: "bar";
  readonly bars: readonly {
    readonly name: string;
    readonly value: number;
    /** The value as its tooltip shows it. */
    readonly text: string;
    readonly highlighted?: boolean;
  }[];
}

export type ChartSpec = LineSpec | AreaSpec | ColumnSpec | BarSpec;
