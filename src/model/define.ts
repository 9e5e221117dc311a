import type { Inputs } from "../calc/inputs";
import { LabelIndex } from "../calc/labels";
import { ModelFunction, type Definition } from "../calc/model-function";
import { VOCABULARY } from "./vocabulary";

export const LABELS = new LabelIndex(VOCABULARY.map((input) => [input.label, input]));

/** Makes a cell function of a calculation. List the result in registry.ts. */
export function define<I extends Inputs, O>(definition: Definition<I, O>): ModelFunction {
  return new ModelFunction(definition as ConstructorParameters<typeof ModelFunction>[0], LABELS);
}
