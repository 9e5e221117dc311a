import { rental } from "../../model/vocabulary/rental";
import { byId, rowOf } from "../rows";
import { assumed, noted, SOURCES } from "../sources";
import {
  describeRun,
  MEASURED_INPUT_TOKENS,
  MEASURED_OUTPUT_TOKENS,
  MEASUREMENTS,
} from "../tables/measurements";
import { RENTALS } from "../tables/rentals";
import { monthsTerm } from "../terms";
import type { Profile } from "../types";
import { MODEL_PROFILES } from "./model";
import { from, offerProfile } from "./offer-block";
import { RENTAL_PROFILES } from "./rental";

/** Reserved chips that overflow to the same provider's on-demand chips, at one measured run. */
export function gpuHourOffers(): Profile[] {
  const runs = MEASUREMENTS.filter((run) => run.modelId === "glm-5.2");
  return runs.flatMap((run) => {
    const measured = describeRun(run);
    const modelName = byId(MODEL_PROFILES, run.modelId).title;
    const unitCapacity = run.totalTpsPerChip * 3600;
    const ladder = RENTALS.find(
      ([chipId, providerId]) => chipId === run.chipId && providerId === "verda",
    );
    return Object.keys(ladder?.[3] ?? {}).map((months) => {
      const suffix = `${run.chipId}-verda-${monthsTerm(Number(months)).id}`;
      const rented = byId(RENTAL_PROFILES, `rental-${suffix}`);
      const onDemand = rowOf(rented, rental.onDemandRate);
      const { source, asOf, basis } = onDemand;
      const price = (Number(onDemand.value) / unitCapacity) * 1e6;
      return offerProfile({
        id: `gpu-${run.modelId}-${suffix}`,
        title: `${modelName} on ${rented.title}`,
        summary: `Reserved GPU hours that overflow to on-demand chips. The capacity holds only near the measured ${MEASURED_INPUT_TOKENS} tokens in and ${MEASURED_OUTPUT_TOKENS} out.`,
        kind: "GPU hours",
        unitName: "chip",
        source: SOURCES.reservedRates,
        figures: {
          unitCost: rowOf(rented, rental.reservedRate),
          termMonths: rowOf(rented, rental.reservedTermMonths),
          ...from(measured, {
            unitCapacity,
            offerInputPerOutput: MEASURED_INPUT_TOKENS / MEASURED_OUTPUT_TOKENS,
          }),
          ...from(assumed("Whole replicas of the model"), {
            minimumUnits: run.chips,
            unitIncrement: run.chips,
          }),
          ...from(assumed("The run counts every token alike"), {
            outputWeight: 1,
            cachedWeight: 1,
            cacheWriteWeight: 1,
          }),
          ...from(assumed("Chips stay in the region where you rent them"), { globalScope: false }),
          ...from(
            noted({ source, asOf, basis }, `${onDemand.value} a chip-hour over Unit capacity`),
            {
              offerInputPrice: price,
              offerCachedPrice: price,
              offerCacheWritePrice: price,
              offerOutputPrice: price,
            },
          ),
        },
      });
    });
  });
}
