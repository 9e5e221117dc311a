import { tokens } from "@fluentui/react-components";

/** Theme tokens, so that each keeps its contrast in light and dark. */
const SERIES_COLORS = [
  tokens.colorBrandForeground1,
  tokens.colorPaletteMarigoldBorderActive,
  tokens.colorNeutralStrokeAccessible,
  tokens.colorPaletteGreenBorderActive,
  tokens.colorPaletteBerryBorderActive,
  tokens.colorPaletteTealBorderActive,
];

export const MARKER_COLOR = tokens.colorPaletteRedBorderActive;
export const SHADE_COLOR = tokens.colorPaletteRedBackground2;

export function colorAt(index: number): string {
  return SERIES_COLORS[index % SERIES_COLORS.length];
}
