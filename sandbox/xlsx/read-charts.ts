import {
  type Axis,
  type Chart,
  type ChartText,
  type ChartType,
  newChart,
  newSeries,
  type Series,
} from "../workbook/chart";
import type { Sheet } from "../workbook/sheet";
import type { Workbook } from "../workbook/workbook";
import {
  attribute,
  child,
  childrenOf,
  descendants,
  type Element,
  flag,
  numberAttribute,
  type Package,
} from "./package";
import { axesOf } from "./write-charts";

const EMU_PER_POINT = 12_700;
const LEGEND_POSITIONS: Record<string, Chart["legend"]["position"]> = {
  t: "Top",
  b: "Bottom",
  l: "Left",
  r: "Right",
};
const LINE_STYLES: Record<string, Series["lineStyle"]> = { dash: "Dash", sysDash: "Dot" };

const valueOf = (parent: Element | undefined, ...path: string[]): string | undefined =>
  attribute(child(parent, ...path), "val");
const numberOf = (parent: Element | undefined, ...path: string[]): number | undefined =>
  numberAttribute(child(parent, ...path), "val");

function typeOf(plot: Element): ChartType | undefined {
  const isStacked = valueOf(plot, "grouping") === "stacked";
  switch (plot.localName) {
    case "barChart":
      return `${valueOf(plot, "barDir") === "bar" ? "Bar" : "Column"}${isStacked ? "Stacked" : "Clustered"}`;
    case "areaChart":
      return isStacked ? "AreaStacked" : "Area";
    case "lineChart":
      return "Line";
    case "scatterChart":
      return child(plot, "ser", "spPr", "ln", "noFill") ? "XYScatter" : "XYScatterLines";
    default:
      return undefined;
  }
}

function fillOf(properties: Element | undefined): string | undefined {
  const color = valueOf(properties, "solidFill", "srgbClr");
  return color && `#${color}`;
}

function readTitle(title: Element | undefined): ChartText {
  const text = descendants(title, "t")
    .map(({ textContent }) => textContent)
    .join("");
  const size = numberAttribute(descendants(title, "defRPr")[0], "sz");
  return { text, visible: text !== "", font: { size: size && size / 100 } };
}

function readAxis(element: Element | undefined): Axis {
  const format = child(element, "numFmt");
  return {
    title: readTitle(child(element, "title")),
    visible: !flag(child(element, "delete"), "val"),
    gridlines: !!child(element, "majorGridlines"),
    reversePlotOrder: valueOf(element, "scaling", "orientation") === "maxMin",
    font: {},
    numberFormat: flag(format, "sourceLinked") ? undefined : attribute(format, "formatCode"),
    minimum: numberOf(element, "scaling", "min"),
    maximum: numberOf(element, "scaling", "max"),
    majorUnit: numberOf(element, "majorUnit"),
    tickLabelSpacing: numberOf(element, "tickLblSkip"),
  };
}

function readSeries(element: Element, plot: Element): Series {
  const reference = (...names: string[]): string | undefined => {
    const [formula] = names.flatMap((name) => descendants(child(element, name), "f"));
    return formula && `=${formula.textContent}`;
  };
  const [properties, labels] = [child(element, "spPr"), child(element, "dLbls")];
  const line = child(properties, "ln");
  const points = descendants(element, "dPt").map((point) => [
    numberOf(point, "idx"),
    fillOf(child(point, "spPr")),
  ]);
  const width = numberAttribute(line, "w");
  return {
    ...newSeries(descendants(child(element, "tx"), "v")[0]?.textContent ?? "Series"),
    chartType: typeOf(plot),
    values: reference("val", "yVal"),
    categories: reference("cat", "xVal"),
    fill: child(properties, "noFill") ? "none" : fillOf(properties),
    lineColor: fillOf(line),
    lineWeightPt: width && width / EMU_PER_POINT,
    lineStyle: LINE_STYLES[valueOf(line, "prstDash") ?? ""],
    markerStyle: valueOf(element, "marker", "symbol") === "none" ? "None" : "Automatic",
    gapWidth: numberOf(plot, "gapWidth"),
    pointFills: Object.fromEntries(points.filter(([, fill]) => fill)),
    labels: {
      showValue: flag(child(labels, "showVal"), "val"),
      numberFormat: attribute(child(labels, "numFmt"), "formatCode"),
      font: {},
    },
  };
}

function pointAt(sheet: Sheet, marker: Element | undefined): { top: number; left: number } {
  const [row, column, down, across] = ["row", "col", "rowOff", "colOff"].map((name) =>
    Number(child(marker, name)?.textContent),
  );
  const { top, left } = sheet.corner(row, column);
  return { top: top + down / EMU_PER_POINT, left: left + across / EMU_PER_POINT };
}

/** The charts of the types that the sandbox has; others are left out. */
export function readCharts(
  file: Package,
  drawingPath: string,
  book: Workbook,
  sheet: Sheet,
): Chart[] {
  return descendants(file.read(drawingPath), "twoCellAnchor").flatMap((anchor) => {
    const [link] = descendants(anchor, "chart");
    const root = link && file.read(file.follow(drawingPath, link));
    const plots = childrenOf(child(root, "chart", "plotArea")).filter(typeOf);
    if (plots.length === 0) return [];

    const [from, to] = ["from", "to"].map((name) => pointAt(sheet, child(anchor, name)));
    const [categoryAxis, valueAxis] = [0, 1].map((index) => readAxis(axesOf(root)[index]));
    const legend = child(root, "chart", "legend");
    return {
      ...newChart(
        book.newId(),
        attribute(descendants(anchor, "cNvPr")[0], "name")!,
        typeOf(plots[0])!,
      ),
      ...from,
      width: to.left - from.left,
      height: to.top - from.top,
      title: readTitle(child(root, "chart", "title")),
      legend: {
        visible: !!legend,
        position: LEGEND_POSITIONS[valueOf(legend, "legendPos") ?? ""] ?? "Right",
        font: {},
      },
      categoryAxis,
      valueAxis,
      series: plots.flatMap((plot) =>
        descendants(plot, "ser").map((series) => readSeries(series, plot)),
      ),
    };
  });
}
