import type {
  Color as StoredColor,
  Style as StoredStyle,
  Workbook as StoredWorkbook,
} from "@jsfkit/types";
import { Color, Format, FormatAlign, FormatBorder, FormatUnderline } from "wasm-xlsxwriter/web";
import { type Border, DEFAULT_STYLE, SIDES, type Style } from "../workbook/style";
import { child, childrenOf, type Element, flag, numberAttribute } from "./package";

const HORIZONTAL = {
  General: ["general", FormatAlign.General],
  Left: ["left", FormatAlign.Left],
  Center: ["center", FormatAlign.Center],
  Right: ["right", FormatAlign.Right],
  CenterAcrossSelection: ["centerContinuous", FormatAlign.CenterAcross],
} as const;

const LINES = [
  { stored: "thin", written: FormatBorder.Thin, style: "Continuous", weight: "Thin" },
  { stored: "hair", written: FormatBorder.Hair, style: "Continuous", weight: "Hairline" },
  { stored: "medium", written: FormatBorder.Medium, style: "Continuous", weight: "Medium" },
  { stored: "thick", written: FormatBorder.Thick, style: "Continuous", weight: "Thick" },
  { stored: "dashed", written: FormatBorder.Dashed, style: "Dash", weight: "Thin" },
  { stored: "dotted", written: FormatBorder.Dotted, style: "Dot", weight: "Thin" },
  { stored: "double", written: FormatBorder.Double, style: "Double", weight: "Thin" },
] as const;

const CAPITALIZED = { top: "Top", bottom: "Bottom", left: "Left", right: "Right" } as const;

export const toColor = (color: string): Color => Color.rgb(parseInt(color.slice(1), 16));

export function toFormat(style: Style): Format {
  let format = new Format().setFontName(style.fontName).setFontSize(style.fontSize);
  if (style.numberFormat !== "General") format = format.setNumFormat(style.numberFormat);
  if (style.fontColor !== DEFAULT_STYLE.fontColor)
    format = format.setFontColor(toColor(style.fontColor));
  if (style.bold) format = format.setBold();
  if (style.italic) format = format.setItalic();
  if (style.underline) format = format.setUnderline(FormatUnderline.Single);
  if (style.strikethrough) format = format.setFontStrikethrough();
  if (style.fill) format = format.setBackgroundColor(toColor(style.fill));
  format = format.setAlign(HORIZONTAL[style.horizontal][1]);
  if (style.vertical !== "Bottom")
    format = format.setAlign(
      style.vertical === "Top" ? FormatAlign.Top : FormatAlign.VerticalCenter,
    );
  if (style.wrap) format = format.setTextWrap();
  if (style.indent) format = format.setIndent(style.indent);
  if (!style.locked) format = format.setUnlocked();
  for (const side of SIDES) {
    const border = style[side];
    if (!border) continue;
    const alike = LINES.filter((line) => line.style === border.style);
    const { written } = alike.find((line) => line.weight === border.weight) ?? alike[0];
    format = format[`setBorder${CAPITALIZED[side]}`](written)[`setBorder${CAPITALIZED[side]}Color`](
      toColor(border.color),
    );
  }
  return format;
}

/** The styles of a file, by the index that its cells carry. `root` is that of styles.xml. */
export async function readStyles(
  { styles = [], theme }: StoredWorkbook,
  root: Element,
): Promise<Style[]> {
  // This package cannot be required, which is how tsx loads a static import.
  const { toRGBA } = await import("@jsfkit/utils");
  const hex = (color: StoredColor): string => {
    const channels = toRGBA(color, theme?.colorScheme).slice(0, 3);
    return `#${channels.map((channel) => Math.round(channel).toString(16).padStart(2, "0")).join("")}`.toUpperCase();
  };
  const borders = (stored: StoredStyle): [string, Border][] =>
    SIDES.flatMap((side) => {
      const [kind, color] = [
        stored[`border${CAPITALIZED[side]}Style`],
        stored[`border${CAPITALIZED[side]}Color`],
      ];
      if (!kind || kind === "none") return [];
      const { style, weight } = LINES.find((line) => line.stored === kind) ?? LINES[0];
      return [[side, { style, weight, color: color ? hex(color) : "#000000" }]];
    });
  // The reader leaves out locking, indents and strikethrough.
  const [records, fonts] = ["cellXfs", "fonts"].map((name) => childrenOf(child(root, name)));

  return styles.map((stored, index) => ({
    numberFormat: stored.numberFormat ?? "General",
    fontName: stored.fontFamily ?? DEFAULT_STYLE.fontName,
    fontSize: stored.fontSize ?? DEFAULT_STYLE.fontSize,
    fontColor: stored.color ? hex(stored.color) : DEFAULT_STYLE.fontColor,
    bold: !!stored.bold,
    italic: !!stored.italic,
    underline: !!stored.underline && stored.underline !== "none",
    strikethrough: !!child(fonts[numberAttribute(records[index], "fontId") ?? 0], "strike"),
    fill: stored.fillColor && hex(stored.fillColor),
    horizontal: (Object.entries(HORIZONTAL).find(
      ([, [name]]) => name === stored.horizontalAlignment,
    )?.[0] ?? "General") as Style["horizontal"],
    vertical:
      stored.verticalAlignment === "top"
        ? "Top"
        : stored.verticalAlignment === "center"
          ? "Center"
          : "Bottom",
    wrap: !!stored.wrapText,
    indent: numberAttribute(child(records[index], "alignment"), "indent") ?? 0,
    locked: flag(child(records[index], "protection"), "locked", true),
    ...Object.fromEntries(borders(stored)),
  }));
}
