/** A chart of the workbook as Chart.js draws it. */
import type { ChartConfiguration, ChartDataset } from "chart.js";
import {
  automaticColor,
  type Axis,
  type Chart,
  type ChartFont,
  type ChartText,
  hasMarkers,
  isLine,
  isScatter,
  type Series,
} from "../workbook/chart";
import { toPixels } from "../workbook/style";
import { displayText, type Value } from "../workbook/value";
import type { Workbook } from "../workbook/workbook";

const TEXT_COLOR = "#595959";
const DASHES = { Continuous: [], Dash: [8, 5], Dot: [2, 3], None: [] };

export interface Cells {
  values: Value[];
  numberFormat: string;
}

export function cellsOf(book: Workbook, reference: string | undefined): Cells {
  const place = reference ? book.locate(reference) : undefined;
  if (!place) return { values: [], numberFormat: "General" };
  const { sheet, area } = place;
  return {
    values: sheet.values(area).flat(),
    numberFormat: sheet.styleAt(area.top, area.left).numberFormat,
  };
}

function lettering({ size, bold, color }: ChartFont, defaultSize: number): object {
  return {
    color: color ?? TEXT_COLOR,
    font: { size: toPixels(size ?? defaultSize), weight: bold ? "bold" : "normal" },
  };
}

function caption({ text, visible, font }: ChartText, defaultSize: number): object {
  return { display: visible, text, ...lettering(font, defaultSize) };
}

function dataset(book: Workbook, chart: Chart, series: Series, index: number): ChartDataset {
  const type = series.chartType ?? chart.chartType;
  const cells = cellsOf(book, series.values);
  const xs = cellsOf(book, series.categories).values;
  const ys = cells.values.map((value) => (typeof value === "number" ? value : null));
  const isArea = type.startsWith("Area");
  const chosen = (isLine(type) ? series.lineColor : series.fill) ?? automaticColor(index);
  const color = chosen === "none" ? "transparent" : chosen;
  const { labels } = series;
  const isOutside = labels.position
    ? labels.position === "OutsideEnd" || labels.position === "Top"
    : !type.endsWith("Stacked");
  return {
    type: isLine(type) || isArea ? "line" : "bar",
    label: series.name,
    data: isScatter(type) ? ys.map((y, point) => ({ x: xs[point] ?? point + 1, y })) : ys,
    backgroundColor:
      isLine(type) || isArea ? color : ys.map((_, point) => series.pointFills[point] ?? color),
    borderColor: color,
    borderWidth: isLine(type) ? toPixels(series.lineWeightPt ?? 2.25) : 0,
    borderDash: DASHES[series.lineStyle ?? "Continuous"],
    showLine: type !== "XYScatter" && series.lineStyle !== "None",
    pointRadius: hasMarkers(type, series) ? 3 : 0,
    fill: isArea && (type === "AreaStacked" ? "stack" : "origin"),
    stack: type.endsWith("Stacked") ? "stacked" : `alone ${index}`,
    // Lines are drawn over columns and areas.
    order: isLine(type) ? 0 : 1,
    categoryPercentage: series.gapWidth === undefined ? 0.6 : 100 / (100 + series.gapWidth),
    barPercentage: 1,
    datalabels: {
      display: labels.showValue,
      anchor: isOutside ? "end" : "center",
      align: isOutside ? "end" : "center",
      formatter: (_: unknown, { dataIndex }: { dataIndex: number }) =>
        displayText(ys[dataIndex], labels.numberFormat ?? cells.numberFormat),
      ...lettering(labels.font, 9),
    },
  } as ChartDataset;
}

function scale(
  axis: Axis,
  { numberFormat }: Cells,
  isNumeric: boolean,
  isReversed: boolean,
): object {
  const callback = (value: number): string => displayText(value, axis.numberFormat ?? numberFormat);
  const ticks = isNumeric
    ? { callback, stepSize: axis.majorUnit }
    : { maxRotation: 45, autoSkipPadding: 2 };
  return {
    type: isNumeric ? "linear" : "category",
    display: axis.visible,
    stacked: true,
    reverse: isReversed,
    min: axis.minimum,
    max: axis.maximum,
    title: caption(axis.title, 10),
    grid: { display: axis.gridlines, color: axis.gridlineColor },
    ticks: { ...ticks, ...lettering(axis.font, 9) },
  };
}

export function chartConfig(book: Workbook, chart: Chart): ChartConfiguration {
  const {
    categoryAxis,
    valueAxis,
    legend,
    series: [first],
  } = chart;
  const [categories, values] = [cellsOf(book, first?.categories), cellsOf(book, first?.values)];
  const format = categoryAxis.numberFormat ?? categories.numberFormat;
  const labels = values.values.map((_, point) =>
    first.categories ? displayText(categories.values[point] ?? null, format) : `${point + 1}`,
  );
  // Excel draws the first bar at the bottom, and Chart.js at the top.
  const isBar = chart.chartType.startsWith("Bar");
  const across = scale(
    categoryAxis,
    categories,
    isScatter(chart.chartType),
    categoryAxis.reversePlotOrder !== isBar,
  );
  const up = { ...scale(valueAxis, values, true, valueAxis.reversePlotOrder), grace: "5%" };
  return {
    type: isLine(chart.chartType) || chart.chartType.startsWith("Area") ? "line" : "bar",
    data: {
      labels: isScatter(chart.chartType) ? undefined : labels,
      datasets: chart.series.map((series, index) => dataset(book, chart, series, index)),
    },
    options: {
      animation: false,
      maintainAspectRatio: false,
      indexAxis: isBar ? "y" : "x",
      layout: { padding: 8 },
      scales: isBar ? { x: up, y: across } : { x: across, y: up },
      plugins: {
        title: caption(chart.title, 14),
        legend: {
          display: legend.visible,
          position: legend.position.toLowerCase() as "top",
          labels: { boxWidth: 12, ...lettering(legend.font, 9) },
        },
      },
    },
  };
}
