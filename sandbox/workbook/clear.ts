import { type Area, overlap, without } from "./area";
import { copiedTo } from "./formula";
import { hasContent, type Place } from "./sheet";
import { DEFAULT_STYLE } from "./style";

export function clearValidation({ sheet, area: hole }: Place): void {
  sheet.validations = sheet.validations.flatMap((validation) =>
    without(validation.area, hole).map((area) => ({ ...validation, area })),
  );
}

export function clearConditionalFormats({ sheet, area: hole }: Place): void {
  sheet.conditionalFormats = sheet.conditionalFormats.flatMap((format) => {
    if (!overlap(format.area, hole)) return [format];
    const formulaAt = ({ top, left }: Area): string =>
      copiedTo(format.formula, format.area, top, left);
    return without(format.area, hole).map((area) => ({
      ...format,
      area,
      formula: formulaAt(area),
    }));
  });
}

export function clearPlace(
  place: Place,
  what: "All" | "Contents" | "Formats" | "Hyperlinks",
): void {
  const { sheet, area } = place;
  const includes = (part: typeof what): boolean => what === "All" || what === part;
  sheet.forEachCell(area, (cell, row, column) => {
    if (includes("Contents") && hasContent(cell)) sheet.setValue(row, column, null);
    if (includes("Hyperlinks")) cell.link = undefined;
  });
  if (includes("Formats")) {
    sheet.restyle(area, () => DEFAULT_STYLE);
    sheet.merges = sheet.merges.filter((merge) => !overlap(merge, area));
    clearConditionalFormats(place);
  }
  if (what === "All") clearValidation(place);
}
