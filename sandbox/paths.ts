import path from "node:path";

export const ROOT = path.resolve(__dirname, "..");
export const DIST = path.join(ROOT, "dist");
export const OFFICE_JS = path.join(ROOT, "node_modules/@microsoft/office-js/dist");
export const WRITER_WASM = path.join(
  ROOT,
  "node_modules/wasm-xlsxwriter/web/wasm_xlsxwriter_bg.wasm",
);
