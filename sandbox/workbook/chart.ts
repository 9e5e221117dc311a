export const CHART_TYPES = [
  "ColumnClustered",
  "ColumnStacked",
  "BarClustered",
  "BarStacked",
  "Line",
  "LineMarkers",
  "Area",
  "AreaStacked",
  "XYScatter",
  "XYScatterLines",
  "XYScatterLinesNoMarkers",
] as const;

export type ChartType = (typeof CHART_TYPES)[number];

export interface ChartFont {
  size?: number;
  bold?: boolean;
  color?: string;
}

export interface ChartText {
  text: string;
  visible: boolean;
  font: ChartFont;
}

export interface Axis {
  title: ChartText;
  visible: boolean;
  gridlines: boolean;
  gridlineColor?: string;
  reversePlotOrder: boolean;
  font: ChartFont;
  numberFormat?: string;
  minimum?: number;
  maximum?: number;
  majorUnit?: number;
  tickLabelSpacing?: number;
  tickLabelPosition?: "NextToAxis" | "Low" | "High" | "None";
}

export interface DataLabels {
  showValue: boolean;
  numberFormat?: string;
  position?: string;
  font: ChartFont;
}

export interface Series {
  name: string;
  /** References with their sheet, such as `=Demand!$B$2:$B$25`. */
  values?: string;
  categories?: string;
  /** Set where it differs from the chart's, as for a line over columns. */
  chartType?: ChartType;
  /** "none" leaves the series unfilled, as the base of a floating bar is. */
  fill?: string;
  lineColor?: string;
  lineWeightPt?: number;
  lineStyle?: "Continuous" | "Dash" | "Dot" | "None";
  markerStyle?: "Automatic" | "None" | "Circle" | "Square" | "Diamond";
  gapWidth?: number;
  pointFills: Record<number, string>;
  labels: DataLabels;
}

export interface Chart {
  id: string;
  name: string;
  chartType: ChartType;
  /** In points, from the sheet's corner. */
  top: number;
  left: number;
  width: number;
  height: number;
  title: ChartText;
  legend: { visible: boolean; position: "Top" | "Bottom" | "Left" | "Right"; font: ChartFont };
  categoryAxis: Axis;
  valueAxis: Axis;
  series: Series[];
}

const OFFICE_COLORS = ["#4472C4", "#ED7D31", "#A5A5A5", "#FFC000", "#5B9BD5", "#70AD47"];

export function automaticColor(seriesIndex: number): string {
  return OFFICE_COLORS[seriesIndex % OFFICE_COLORS.length];
}

export const isScatter = (type: ChartType): boolean => type.startsWith("XYScatter");
export const isLine = (type: ChartType): boolean => type.startsWith("Line") || isScatter(type);

export function hasMarkers(type: ChartType, { markerStyle }: Series): boolean {
  if (markerStyle) return isLine(type) && markerStyle !== "None";
  return ["LineMarkers", "XYScatter", "XYScatterLines"].includes(type);
}

export function newSeries(name: string): Series {
  return { name, pointFills: {}, labels: { showValue: false, font: {} } };
}

function newAxis(gridlines: boolean): Axis {
  const title = { text: "", visible: false, font: {} };
  return { title, visible: true, gridlines, reversePlotOrder: false, font: {} };
}

export function newChart(id: string, name: string, chartType: ChartType): Chart {
  return {
    id,
    name,
    chartType,
    top: 75,
    left: 240,
    width: 360,
    height: 216,
    title: { text: "Chart Title", visible: true, font: {} },
    legend: { visible: true, position: "Bottom", font: {} },
    categoryAxis: newAxis(false),
    valueAxis: newAxis(true),
    series: [],
  };
}
