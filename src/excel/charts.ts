import type { ChartPlan } from "../sheets/charts";
import { rangeOf } from "./run";

const PALETTE = ["#17365D", "#9DB2CE", "#C77700", "#5B8C5A"];
const TITLE_PT = 11;
const TEXT_PT = 9;

function titleAxis(axis: Excel.ChartAxis, text: string): void {
  axis.title.text = text;
  axis.title.format.font.size = TEXT_PT;
  axis.format.font.size = TEXT_PT;
}

export function addChart(context: Excel.RequestContext, sheet: string, plan: ChartPlan): void {
  const { type, series, over } = plan;
  // Excel guesses the series from its source, so it gets one column, and the rest are added.
  const chart = context.workbook.worksheets
    .getItem(sheet)
    .charts.add(type, rangeOf(context, series[0].values), "Columns");
  series.forEach(({ name, values, color }, index) => {
    const drawn = index === 0 ? chart.series.getItemAt(0) : chart.series.add(name);
    const shade = color ?? PALETTE[index % PALETTE.length];
    drawn.name = name;
    drawn.setValues(rangeOf(context, values));
    drawn.setXAxisValues(rangeOf(context, plan.categories));
    if (type === "Line") drawn.format.line.color = shade;
    else drawn.format.fill.setSolidColor(shade);
  });

  chart.name = plan.title;
  chart.title.text = plan.title;
  chart.title.format.font.size = TITLE_PT;
  chart.legend.visible = series.length > 1;
  if (series.length > 1) chart.legend.position = "Bottom";
  const { categoryAxis, valueAxis } = chart.axes;
  titleAxis(categoryAxis, plan.categoryTitle);
  titleAxis(valueAxis, plan.valueTitle);
  categoryAxis.tickLabelPosition = "Low";
  valueAxis.majorGridlines.format.line.color = "#E0E0E0";
  if (plan.categoryFormat) categoryAxis.numberFormat = plan.categoryFormat;
  if (plan.valueFormat) valueAxis.numberFormat = plan.valueFormat;
  if (plan.fromZero) valueAxis.minimum = 0;
  if (plan.upTo) valueAxis.maximum = plan.upTo;
  if (type === "BarClustered") categoryAxis.reversePlotOrder = true;

  const corner = (row: number, column: number): Excel.Range =>
    rangeOf(context, { sheet, row, column, rows: 1, columns: 1 });
  chart.setPosition(
    corner(over.row, over.column),
    corner(over.row + over.rows - 1, over.column + over.columns - 1),
  );
}
