import type { ChartPlan } from "../sheets/charts";
import type { SheetPlan } from "../sheets/plan";
import { job, type Job, rangeOf, sheetOf } from "./run";

const PALETTE = ["#17365D", "#9DB2CE", "#C77700", "#5B8C5A"];
const TITLE_PT = 11;
const TEXT_PT = 9;

function titleAxis(axis: Excel.ChartAxis, text: string): void {
  axis.title.text = text;
  axis.title.format.font.size = TEXT_PT;
  axis.format.font.size = TEXT_PT;
}

/**
 * Excel guesses a new chart's series from its source, and a planned source is blank until the
 * functions answer. So each chart starts, on the still empty sheet, from one number: one series.
 */
export function addCharts({ name, charts = [] }: SheetPlan): Job {
  return job(2 + charts.length, (context) => {
    const seed = rangeOf(context, { sheet: name, row: 0, column: 0 });
    seed.formulas = [[1]];
    for (const { type } of charts) sheetOf(context, name).charts.add(type, seed, "Columns");
    seed.formulas = [[""]];
  });
}

/** Points a chart that `addCharts` has made at its cells, and dresses and places it. */
export function drawChart(
  context: Excel.RequestContext,
  sheet: string,
  chart: Excel.Chart,
  plan: ChartPlan,
): void {
  const { type, series, over } = plan;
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
