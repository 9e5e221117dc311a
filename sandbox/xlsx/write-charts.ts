import { parseA1Ref, type ReferenceA1 } from "@borgar/fx";
import * as writer from "wasm-xlsxwriter/web";
import { areaOf } from "../workbook/area";
import {
  automaticColor,
  type Axis,
  type Chart,
  type ChartFont,
  type ChartType,
  hasMarkers,
  isLine,
  isScatter,
  type Series,
} from "../workbook/chart";
import type { Sheet } from "../workbook/sheet";
import { toPixels } from "../workbook/style";
import {
  child,
  childrenOf,
  descendants,
  type Element,
  insert,
  type Markup,
  setAttributes,
} from "./package";
import { toColor } from "./styles";

const TYPES: Record<ChartType, writer.ChartType> = {
  ColumnClustered: writer.ChartType.Column,
  ColumnStacked: writer.ChartType.ColumnStacked,
  BarClustered: writer.ChartType.Bar,
  BarStacked: writer.ChartType.BarStacked,
  Line: writer.ChartType.Line,
  LineMarkers: writer.ChartType.Line,
  Area: writer.ChartType.Area,
  AreaStacked: writer.ChartType.AreaStacked,
  XYScatter: writer.ChartType.Scatter,
  XYScatterLines: writer.ChartType.ScatterStraightWithMarkers,
  XYScatterLinesNoMarkers: writer.ChartType.ScatterStraight,
};

const DASHES = { Continuous: "Solid", Dash: "Dash", Dot: "SquareDot", None: "Solid" } as const;
const LABEL_POSITIONS: Record<string, string> = { Top: "Above", Bottom: "Below" };

/** Excel's look for a new chart. The writer's own is that of Excel 2007. */
const TEXT_COLOR = "#595959";
const GRIDLINE_COLOR = "#D9D9D9";

function toFont(font: ChartFont, defaultSize: number): writer.ChartFont {
  const sized = new writer.ChartFont()
    .setSize(font.size ?? defaultSize)
    .setColor(toColor(font.color ?? TEXT_COLOR));
  return font.bold ? sized.setBold() : sized.unsetBold();
}

function solid(color: string): writer.ChartFormat {
  const format = new writer.ChartFormat();
  return color === "none"
    ? format.setNoFill()
    : format.setSolidFill(new writer.ChartSolidFill().setColor(toColor(color)));
}

function lineFormat(series: Series, type: ChartType, color: string): writer.ChartFormat {
  if (series.lineStyle === "None" || type === "XYScatter")
    return new writer.ChartFormat().setNoLine();
  const dash = writer.ChartLineDashType[DASHES[series.lineStyle ?? "Continuous"]];
  const line = new writer.ChartLine()
    .setColor(toColor(color))
    .setWidth(series.lineWeightPt ?? 2.25);
  return new writer.ChartFormat().setLine(line.setDashType(dash));
}

function toLabels({ labels }: Series): writer.ChartDataLabel {
  let label = new writer.ChartDataLabel().showValue().setFont(toFont(labels.font, 9));
  if (labels.numberFormat) label = label.setNumFormat(labels.numberFormat);
  if (!labels.position) return label;
  const position = (LABEL_POSITIONS[labels.position] ??
    labels.position) as keyof typeof writer.ChartDataLabelPosition;
  return label.setPosition(writer.ChartDataLabelPosition[position]);
}

function toRange(reference: string): writer.ChartRange {
  const { context, range } = parseA1Ref(reference.slice(1)) as ReferenceA1;
  const { top, left, bottom, right } = areaOf(range);
  return writer.ChartRange.newFromRange(context![0], top, left, bottom, right);
}

function toSeries(series: Series, type: ChartType, index: number): writer.ChartSeries {
  const color = (isLine(type) ? series.lineColor : series.fill) ?? automaticColor(index);
  let out = new writer.ChartSeries().setName(series.name).setValues(toRange(series.values!));
  if (series.categories) out = out.setCategories(toRange(series.categories));
  out = out.setFormat(isLine(type) ? lineFormat(series, type, color) : solid(color));
  if (hasMarkers(type, series)) {
    const shape =
      series.markerStyle === "Square" || series.markerStyle === "Diamond"
        ? series.markerStyle
        : "Circle";
    out = out.setMarker(
      new writer.ChartMarker()
        .setType(writer.ChartMarkerType[shape])
        .setSize(5)
        .setFormat(solid(color).setNoBorder()),
    );
  }
  if (series.labels.showValue) out = out.setDataLabel(toLabels(series));
  const points = Array.from(
    { length: Math.max(-1, ...Object.keys(series.pointFills).map(Number)) + 1 },
    (_, point) => new writer.ChartPoint().setFormat(solid(series.pointFills[point] ?? color)),
  );
  return points.length > 0 ? out.setPoints(points) : out;
}

function writeAxis(out: writer.ChartAxis, axis: Axis): void {
  out.setFont(toFont(axis.font, 9));
  if (axis.title.visible) out.setName(axis.title.text).setNameFont(toFont(axis.title.font, 10));
  if (axis.numberFormat) out.setNumFormat(axis.numberFormat);
  if (axis.minimum !== undefined) out.setMin(axis.minimum);
  if (axis.maximum !== undefined) out.setMax(axis.maximum);
}

const hasCells = ({ values, categories }: Series): boolean =>
  !!values && !`${values}${categories}`.includes("#REF!");

/** A chart with nothing to plot cannot be written. */
export const writableCharts = (sheet: Sheet): Chart[] =>
  sheet.charts.filter((chart) => chart.series.some(hasCells));

export function writeChart(out: writer.Worksheet, sheet: Sheet, chart: Chart): void {
  const plots = new Map<writer.ChartType, writer.Chart>();
  chart.series.forEach((series, index) => {
    if (!hasCells(series)) return;
    const type = series.chartType ?? chart.chartType;
    if (!plots.has(TYPES[type])) plots.set(TYPES[type], new writer.Chart(TYPES[type]));
    plots.get(TYPES[type])!.pushSeries(toSeries(series, type, index));
  });
  const [main, second, third] = plots.values();
  if (third)
    throw new Error(`The sandbox cannot save ${chart.name}, which mixes three chart types.`);
  if (second) main.combine(second);

  main.setName(chart.name).setWidth(toPixels(chart.width)).setHeight(toPixels(chart.height));
  if (chart.title.visible)
    main.title().setName(chart.title.text).setFont(toFont(chart.title.font, 14));
  else main.title().setHidden();
  if (chart.legend.visible)
    main
      .legend()
      .setPosition(writer.ChartLegendPosition[chart.legend.position])
      .setFont(toFont(chart.legend.font, 9));
  else main.legend().setHidden();
  const isBar = chart.chartType.startsWith("Bar");
  writeAxis(main.xAxis(), isBar ? chart.valueAxis : chart.categoryAxis);
  writeAxis(main.yAxis(), isBar ? chart.categoryAxis : chart.valueAxis);
  const { row, column, downPt, acrossPt } = sheet.cellUnder(chart.top, chart.left);
  out.insertChartWithOffset(row, column, main, toPixels(acrossPt), toPixels(downPt));
}

/** The category axis and the value axis; a scatter chart has two of the second kind. */
export function axesOf(root: Element): Element[] {
  return childrenOf(child(root, "chart", "plotArea")).filter(({ localName }) =>
    localName!.endsWith("Ax"),
  );
}

function finishAxis(element: Element, axis: Axis, hasValues: boolean): void {
  setAttributes(child(element, "scaling", "orientation")!, {
    val: axis.reversePlotOrder ? "maxMin" : "minMax",
  });
  for (const stale of [child(element, "delete"), child(element, "majorGridlines")])
    if (stale) element.removeChild(stale);
  insert(element, ["c:delete", { val: !axis.visible }], ["axPos"]);
  if (axis.gridlines) {
    const fill: Markup = [
      "a:solidFill",
      {},
      ["a:srgbClr", { val: (axis.gridlineColor ?? GRIDLINE_COLOR).slice(1) }],
    ];
    insert(
      element,
      ["c:majorGridlines", {}, ["c:spPr", {}, ["a:ln", {}, fill]]],
      ["title", "numFmt", "majorTickMark", "tickLblPos"],
    );
  }
  if (axis.tickLabelPosition && axis.tickLabelPosition !== "NextToAxis") {
    setAttributes(child(element, "tickLblPos")!, { val: axis.tickLabelPosition.toLowerCase() });
  }
  if (hasValues && axis.majorUnit) insert(element, ["c:majorUnit", { val: axis.majorUnit }]);
  if (!hasValues && axis.tickLabelSpacing)
    insert(element, ["c:tickLblSkip", { val: axis.tickLabelSpacing }]);
}

/** Adds to a chart's XML what the writer has no call for. */
export function finishChart(root: Element, chart: Chart): void {
  const [categories, values] = axesOf(root);
  finishAxis(categories, chart.categoryAxis, isScatter(chart.chartType));
  finishAxis(values, chart.valueAxis, true);
  insert(root, ["c:roundedCorners", { val: false }], ["style", "chart"]);

  const gapWidth = chart.series.find((series) => series.gapWidth !== undefined)?.gapWidth;
  for (const plot of descendants(root, "barChart")) {
    if (gapWidth !== undefined)
      insert(plot, ["c:gapWidth", { val: gapWidth }], ["overlap", "axId"]);
    // Left out, this may be taken as true, and negative bars would turn white.
    for (const series of descendants(plot, "ser"))
      insert(series, ["c:invertIfNegative", { val: false }], ["dPt", "dLbls", "cat", "val"]);
  }
}
