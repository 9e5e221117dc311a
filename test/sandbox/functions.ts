import type { Functions } from "../../sandbox/headless";

const matrix = (name: string, more = {}) => ({
  name,
  type: "any",
  dimensionality: "matrix",
  ...more,
});
const entry = (id: string, ...parameters: object[]) => ({ id, name: id, parameters });

/** Small functions for testing the sandbox itself, apart from the product's. */
export const testFunctions = {
  metadata: {
    allowErrorForDataTypeAny: true,
    functions: [
      entry(
        "ECHO",
        matrix("first"),
        matrix("second", { optional: true }),
        matrix("rest", { optional: true, repeating: true }),
      ),
      entry("SCALE", matrix("values"), matrix("factor")),
      entry("TOTAL", matrix("values")),
      entry("COUNT_TO", matrix("count")),
      entry("BROKEN", matrix("how")),
    ],
  },
  script: `
    const show = (value) => Array.isArray(value) ? value.map(show) : value instanceof CustomFunctions.Error ? "error " + value.code : value;
    CustomFunctions.associate("ECHO", (...given) => [[JSON.stringify(show(given.slice(0, 3)))]]);
    CustomFunctions.associate("SCALE", (values, [[factor]]) => values.map((row) => row.map((value) =>
      value < 0 ? new CustomFunctions.Error("#N/A", value + " is negative") : value * factor)));
    CustomFunctions.associate("TOTAL", (values) => [[values.flat().reduce((sum, value) => sum + value, 0)]]);
    CustomFunctions.associate("COUNT_TO", ([[count]]) => Array.from({ length: count }, (_, row) => [row + 1]));
    CustomFunctions.associate("BROKEN", ([[how]]) => {
      if (how === "value") throw new CustomFunctions.Error("#VALUE!", "Price is 0");
      if (how === "number") throw new CustomFunctions.Error("#NUM!", "Not shown");
      if (how === "throw") throw new TypeError("Not shown");
      return { ragged: [[1, 2], [3]], nan: [[NaN, null]], text: [["5%", "#N/A"]] }[how];
    });`,
} as Functions;
