import {
  type Area,
  heightOf,
  indexes,
  isWholeColumns,
  isWholeRows,
  mapArea,
  overlap,
  widthOf,
} from "../workbook/area";
import { checkAllowed } from "../workbook/protection";
import { between, oneOf } from "../workbook/refusal";
import type { Line, Place } from "../workbook/sheet";
import {
  type Border,
  estimateWidthPt,
  HORIZONTAL,
  LINE_STYLES,
  LINE_WEIGHTS,
  type Side,
  type Style,
  VERTICAL,
} from "../workbook/style";
import {
  asBoolean,
  asColor,
  asText,
  type Check,
  KeyedCollection,
  members,
  property,
} from "./members";

type Axis = "rows" | "columns";

const NO_BORDER: Border = { style: "None", weight: "Thin", color: "#000000" };
const BORDER_INDEXES = [
  "EdgeTop",
  "EdgeBottom",
  "EdgeLeft",
  "EdgeRight",
  "InsideHorizontal",
  "InsideVertical",
] as const;

/** The value that all share, or null if they differ, as Excel reports it. */
function shared<T>(values: T[]): T | null {
  return values.every((value) => value === values[0]) ? values[0] : null;
}

function stylesOf({ sheet, area }: Place): Style[] {
  const isWhole = isWholeColumns(area) || isWholeRows(area);
  if (!isWhole) return mapArea(area, (row, column) => sheet.styleAt(row, column)).flat();
  const styles = [sheet.styleAt(area.bottom, area.right)];
  sheet.forEachCell(area, ({ style }) => styles.push(style));
  return styles;
}

function restyle({ sheet, area }: Place, change: (style: Style) => Partial<Style>): void {
  checkAllowed(sheet, "allowFormatCells");
  sheet.restyle(area, (style) => ({ ...style, ...change(style) }));
}

function styleProperty<K extends keyof Style>(
  place: Place,
  name: string,
  key: K,
  check: Check<Style[K]>,
): object {
  const get = (): unknown => shared(stylesOf(place).map((style) => style[key]));
  return property(name, get, (given) => restyle(place, () => ({ [key]: check(given) })));
}

function indexesOf(area: Area, axis: Axis): number[] {
  return axis === "rows" ? indexes(area.top, area.bottom) : indexes(area.left, area.right);
}

function changeLines({ sheet, area }: Place, axis: Axis, change: Line): void {
  checkAllowed(sheet, axis === "rows" ? "allowFormatRows" : "allowFormatColumns");
  for (const index of indexesOf(area, axis)) Object.assign((sheet[axis][index] ??= {}), change);
}

export function hiddenLines({ sheet, area }: Place, axis: Axis): boolean | null {
  return shared(indexesOf(area, axis).map((index) => !!sheet[axis][index]?.hidden));
}

export function setHiddenLines(place: Place, axis: Axis, hidden: boolean): void {
  changeLines(place, axis, { hidden: asBoolean(hidden) });
}

function autofitColumns({ sheet, area }: Place): void {
  for (const column of indexesOf(area, "columns")) {
    const cells = { ...area, left: column, right: column };
    let widest = 0;
    sheet.forEachCell(cells, ({ style }, row) => {
      if (
        style.wrap ||
        sheet.merges.some((merge) => overlap(merge, { ...cells, top: row, bottom: row }))
      )
        return;
      const text = sheet.textAt(row, column);
      if (text) widest = Math.max(widest, estimateWidthPt(text, style));
    });
    if (widest > 0)
      changeLines({ sheet, area: cells }, "columns", {
        sizePt: widest,
      });
  }
}

/** The cells that carry a border, and on which side; none for the inside of a single line. */
function bearer(area: Area, index: (typeof BORDER_INDEXES)[number]): [Area, Side] {
  switch (index) {
    case "EdgeTop":
      return [{ ...area, bottom: area.top }, "top"];
    case "EdgeBottom":
      return [{ ...area, top: area.bottom }, "bottom"];
    case "EdgeLeft":
      return [{ ...area, right: area.left }, "left"];
    case "EdgeRight":
      return [{ ...area, left: area.right }, "right"];
    case "InsideHorizontal":
      return [{ ...area, bottom: area.bottom - 1 }, "bottom"];
    case "InsideVertical":
      return [{ ...area, right: area.right - 1 }, "right"];
  }
}

function border({ sheet, area: whole }: Place, index: (typeof BORDER_INDEXES)[number]): object {
  const [area, side] = bearer(whole, index);
  const isEmpty = heightOf(area) * widthOf(area) === 0;
  const part = <K extends keyof Border>(key: K, check: Check<Border[K]>): object => {
    const get = (): unknown =>
      isEmpty
        ? NO_BORDER[key]
        : shared(stylesOf({ sheet, area }).map((style) => (style[side] ?? NO_BORDER)[key]));
    const set = (given: unknown): void => {
      if (isEmpty) return;
      restyle({ sheet, area }, (style) => {
        // Giving a color or a weight to a missing border draws it.
        const changed = {
          ...(style[side] ?? { ...NO_BORDER, style: "Continuous" }),
          [key]: check(given),
        };
        return { [side]: changed.style === "None" ? undefined : changed };
      });
    };
    return property(key, get, set);
  };
  return members(
    { id: index, sideIndex: index },
    part("style", (given) => oneOf(LINE_STYLES, given)),
    part("weight", (given) => oneOf(LINE_WEIGHTS, given)),
    part("color", asColor),
  );
}

class Borders extends KeyedCollection<object> {
  readonly #place: Place;

  constructor(place: Place) {
    super();
    this.#place = place;
  }

  get items(): object[] {
    return BORDER_INDEXES.map((index) => border(this.#place, index));
  }

  getItemOrNullObject(index: string): object {
    return border(this.#place, oneOf(BORDER_INDEXES, index));
  }
}

function font(place: Place): object {
  const underline = property(
    "underline",
    () => shared(stylesOf(place).map((style) => (style.underline ? "Single" : "None"))),
    (given) => restyle(place, () => ({ underline: oneOf(["None", "Single"], given) === "Single" })),
  );
  return members(
    styleProperty(place, "name", "fontName", (given) => asText(given, 31)),
    styleProperty(place, "size", "fontSize", (given) => between(1, 409, given)),
    styleProperty(place, "color", "fontColor", asColor),
    styleProperty(place, "bold", "bold", asBoolean),
    styleProperty(place, "italic", "italic", asBoolean),
    styleProperty(place, "strikethrough", "strikethrough", asBoolean),
    underline,
  );
}

function fill(place: Place): object {
  const color = property(
    "color",
    // Excel reports no fill as white, so writing back what was read paints the cell.
    () => shared(stylesOf(place).map((style) => style.fill ?? "#FFFFFF")),
    (given) => restyle(place, () => ({ fill: asColor(given) })),
  );
  return members(color, { clear: () => restyle(place, () => ({ fill: undefined })) });
}

export function rangeFormat(place: Place): object {
  const { sheet, area } = place;
  return members(
    styleProperty(place, "horizontalAlignment", "horizontal", (given) => oneOf(HORIZONTAL, given)),
    styleProperty(place, "verticalAlignment", "vertical", (given) => oneOf(VERTICAL, given)),
    styleProperty(place, "wrapText", "wrap", asBoolean),
    styleProperty(place, "indentLevel", "indent", (given) => between(0, 250, given)),
    property(
      "columnWidth",
      () => shared(indexesOf(area, "columns").map((column) => sheet.widthPt(column))),
      (given) => changeLines(place, "columns", { sizePt: between(0, 1342, given) }),
    ),
    property(
      "rowHeight",
      () => shared(indexesOf(area, "rows").map((row) => sheet.heightPt(row))),
      (given) => changeLines(place, "rows", { sizePt: between(0, 409.5, given) }),
    ),
    {
      font: font(place),
      fill: fill(place),
      borders: new Borders(place),
      protection: members(styleProperty(place, "locked", "locked", asBoolean)),
      autofitColumns: () => autofitColumns(place),
      autofitRows: () =>
        changeLines(
          { sheet, area: { ...area, bottom: Math.min(area.bottom, sheet.rows.length) } },
          "rows",
          { sizePt: undefined },
        ),
    },
  );
}
