import type { Scalar } from "../calc/inputs";
import { offer } from "../model/vocabulary/offer";
import type { TokenWeights } from "./settings";

/** An offer's weights, given its values by label. Undefined if one of them is not a number. */
export function weightsOf(
  valueAt: (label: string) => Scalar | undefined,
): TokenWeights | undefined {
  const [output, cached, cacheWrite] = [
    offer.outputWeight,
    offer.cachedWeight,
    offer.cacheWriteWeight,
  ].map(({ label }) => valueAt(label));
  const areNumbers =
    typeof output === "number" && typeof cached === "number" && typeof cacheWrite === "number";
  return areNumbers ? { output, cached, cacheWrite } : undefined;
}
