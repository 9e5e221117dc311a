export const LINE_STYLES = ["None", "Continuous", "Dash", "Dot", "Double"] as const;
export const LINE_WEIGHTS = ["Hairline", "Thin", "Medium", "Thick"] as const;
export const HORIZONTAL = ["General", "Left", "Center", "Right", "CenterAcrossSelection"] as const;
export const VERTICAL = ["Top", "Center", "Bottom"] as const;
export const SIDES = ["top", "bottom", "left", "right"] as const;

export type Side = (typeof SIDES)[number];

export interface Border {
  readonly style: (typeof LINE_STYLES)[number];
  readonly weight: (typeof LINE_WEIGHTS)[number];
  readonly color: string;
}

/** Never changed in place, so cells share one object and a comparison is cheap. */
export interface Style extends Readonly<Partial<Record<Side, Border>>> {
  readonly numberFormat: string;
  readonly fontName: string;
  readonly fontSize: number;
  readonly fontColor: string;
  readonly bold: boolean;
  readonly italic: boolean;
  readonly underline: boolean;
  readonly strikethrough: boolean;
  readonly fill?: string;
  readonly horizontal: (typeof HORIZONTAL)[number];
  readonly vertical: (typeof VERTICAL)[number];
  readonly wrap: boolean;
  readonly indent: number;
  readonly locked: boolean;
}

export const DEFAULT_STYLE: Style = {
  numberFormat: "General",
  fontName: "Calibri",
  fontSize: 11,
  fontColor: "#000000",
  bold: false,
  italic: false,
  underline: false,
  strikethrough: false,
  horizontal: "General",
  vertical: "Bottom",
  wrap: false,
  indent: 0,
  locked: true,
};

export const DEFAULT_COLUMN_WIDTH_PT = 48;
export const DEFAULT_ROW_HEIGHT_PT = 15;

export const toPixels = (points: number): number => Math.round((points * 4) / 3);
export const toPoints = (pixels: number): number => (pixels * 3) / 4;

const CHARACTER_WIDTH_PER_FONT_PT = 0.5;
const CELL_PADDING_PT = 6;

/** An estimate from the count of characters: the sandbox has no fonts to measure with. */
export function estimateWidthPt(text: string, { fontSize }: Style): number {
  return Math.ceil(text.length * fontSize * CHARACTER_WIDTH_PER_FONT_PT + CELL_PADDING_PT);
}
