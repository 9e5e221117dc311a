/** What a definition in src/model needs. */
export { block } from "./bind";
export { calc, column, row, rows } from "./calc";
export * from "./inputs";
export * from "./operators";
export { refuse, unavailable } from "./problem";
