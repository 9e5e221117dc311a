import { isValidFormat } from "numfmt";
import { heightOf, widthOf } from "../workbook/area";
import {
  type Axis,
  CHART_TYPES,
  type Chart,
  type ChartFont,
  type ChartText,
  type DataLabels,
  newSeries,
  type Series,
} from "../workbook/chart";
import { between, invalid, oneOf } from "../workbook/refusal";
import { addressOf, type Place } from "../workbook/sheet";
import {
  asBoolean,
  asColor,
  asNumber,
  asText,
  type Check,
  Collection,
  field,
  members,
  property,
} from "./members";
import { Range } from "./range";

const LABEL_POSITIONS = [
  "Center",
  "InsideEnd",
  "InsideBase",
  "OutsideEnd",
  "Left",
  "Right",
  "Top",
  "Bottom",
];

const asNumberFormat: Check<string> = (given) =>
  isValidFormat(asText(given))
    ? asText(given)
    : invalid(`${String(given)} is not a number format.`);

/** An empty text asks for the automatic value. */
const asBound: Check<number | undefined> = (given) => (given === "" ? undefined : asNumber(given));

export const referenceTo = (place: Place): string => `=${addressOf(place, "$")}`;

function lineOfCells(range: Range): string {
  const place = Range.placeOf(range);
  if (heightOf(place.area) > 1 && widthOf(place.area) > 1)
    invalid("A series is one row or one column.");
  return referenceTo(place);
}

export function fontFormat(font: ChartFont): object {
  const size = field(font, "size", (given) => between(1, 409, given));
  return members({
    font: members(size, field(font, "bold", asBoolean), field(font, "color", asColor)),
  });
}

export function title(state: ChartText): object {
  const setText = (given: unknown): void =>
    void Object.assign(state, { text: asText(given), visible: true });
  return members(
    property("text", () => state.text, setText),
    field(state, "visible", asBoolean),
    { format: fontFormat(state.font) },
  );
}

export function axis(state: Axis): object {
  const gridlineFormat = members({
    line: members(field(state, "gridlineColor", asColor, "color")),
  });
  return members(
    field(state, "visible", asBoolean),
    field(state, "reversePlotOrder", asBoolean),
    field(state, "numberFormat", asNumberFormat),
    field(state, "minimum", asBound),
    field(state, "maximum", asBound),
    field(state, "majorUnit", asBound),
    field(state, "tickLabelSpacing", asBound),
    field(state, "tickLabelPosition", (given) =>
      oneOf(["NextToAxis", "Low", "High", "None"], given),
    ),
    {
      title: title(state.title),
      format: fontFormat(state.font),
      majorGridlines: members(field(state, "gridlines", asBoolean, "visible"), {
        format: gridlineFormat,
      }),
    },
  );
}

/** The labels of one series, or of all the series of a chart at once. */
export function dataLabels(all: DataLabels[]): object {
  const forAll = <S>(states: S[], key: keyof S & string, check: Check<S[typeof key]>): object =>
    property(
      key,
      () => states[0]?.[key] ?? null,
      (given) => states.forEach((state) => (state[key] = check(given))),
    );
  const fonts = all.map(({ font }) => font);
  const font = members(
    forAll(fonts, "size", asNumber),
    forAll(fonts, "bold", asBoolean),
    forAll(fonts, "color", asColor),
  );
  return members(
    forAll(all, "showValue", asBoolean),
    forAll(all, "numberFormat", asNumberFormat),
    forAll(all, "position", (given) => oneOf(LABEL_POSITIONS, given)),
    { format: members({ font }) },
  );
}

function seriesFormat(state: Series): object {
  return members({
    fill: members({
      setSolidColor: (color: string) => void (state.fill = asColor(color)),
      clear: () => void (state.fill = "none"),
    }),
    line: members(
      field(state, "lineColor", asColor, "color"),
      field(state, "lineWeightPt", (given) => between(0, 1584, given), "weight"),
      field(state, "lineStyle", (given) => oneOf(["Continuous", "Dash", "Dot", "None"], given)),
    ),
  });
}

function point(state: Series, index: number): object {
  const setSolidColor = (color: string): void => void (state.pointFills[index] = asColor(color));
  return members({ format: members({ fill: members({ setSolidColor }) }) });
}

function series(chart: Chart, state: Series): object {
  return members(
    field(state, "name", asText),
    field(state, "chartType", (given) => oneOf(CHART_TYPES, given)),
    field(state, "markerStyle", (given) =>
      oneOf(["Automatic", "None", "Circle", "Square", "Diamond"], given),
    ),
    field(state, "gapWidth", (given) => between(0, 500, given)),
    field(state.labels, "showValue", asBoolean, "hasDataLabels"),
    {
      format: seriesFormat(state),
      dataLabels: dataLabels([state.labels]),
      points: members({ getItemAt: (index: number) => point(state, index) }),
      setValues: (range: Range) => void (state.values = lineOfCells(range)),
      setXAxisValues: (range: Range) => void (state.categories = lineOfCells(range)),
      delete: () => void (chart.series = chart.series.filter((other) => other !== state)),
    },
  );
}

export class SeriesCollection extends Collection<object> {
  readonly #chart: Chart;

  constructor(chart: Chart) {
    super();
    this.#chart = chart;
  }

  get items(): object[] {
    return this.#chart.series.map((state) => series(this.#chart, state));
  }

  get count(): number {
    return this.#chart.series.length;
  }

  add(name?: string | null, index?: number | null): object {
    const state = newSeries(asText(name ?? `Series${this.count + 1}`));
    this.#chart.series.splice(between(0, this.count, index ?? this.count), 0, state);
    return series(this.#chart, state);
  }
}
