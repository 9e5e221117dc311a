import { fleet } from "../../model/vocabulary/fleet";
import { workload } from "../../model/vocabulary/workload";
import { offerAtMix } from "../offer-pricing";
import { byId, rounded, row } from "../rows";
import { assumed } from "../sources";
import { type Scenario, SCENARIOS, type WorkloadValues } from "../tables/scenarios";
import { SHAPES } from "../tables/shapes";
import type { Preset, Profile, Shape, TokenMix } from "../types";
import { FLEET_PROFILES } from "./fleet";
import { HARDWARE_PROFILES } from "./hardware";
import { MODEL_PROFILES } from "./model";
import { OFFER_PROFILES } from "./offer";
import { PRICE_PROFILES } from "./prices";
import { RENTAL_PROFILES } from "./rental";
import { SOURCING_PROFILE } from "./sourcing";

const EXAMPLE = assumed("An example; replace it with your own");

export const WORKLOAD_PROFILES: readonly Profile[] = SCENARIOS.map(workloadProfile);

const FLEET_OWNER: Preset = {
  id: "fleet-owner",
  kind: "preset",
  title: "Fleet owner",
  summary:
    "512 B200 chips that sell GLM-5.2 tokens at street prices, and could sell idle hours on Spot.",
  profiles: [
    byId(FLEET_PROFILES, "fleet-b200-glm-5.2"),
    byId(HARDWARE_PROFILES, "b200"),
    byId(MODEL_PROFILES, "glm-5.2"),
  ],
  shape: byId(SHAPES, "shape-consumer-regional"),
};

export const PRESETS: readonly Preset[] = [...SCENARIOS.map(buyerPreset), FLEET_OWNER];

function buyerPreset(scenario: Scenario): Preset {
  const { id, title, summary } = scenario;
  const mixSource = assumed(`The mix of the workload "${title}"`);
  return {
    id,
    kind: "preset",
    title,
    summary,
    profiles: [
      byId(WORKLOAD_PROFILES, `workload-${id}`),
      byId(PRICE_PROFILES, scenario.priceListId),
      offerAtMix(byId(OFFER_PROFILES, scenario.offerId), tokenMix(scenario.workload), mixSource),
      byId(HARDWARE_PROFILES, scenario.chipId),
      byId(MODEL_PROFILES, scenario.modelId),
      byId(RENTAL_PROFILES, scenario.rentalId),
      SOURCING_PROFILE,
    ],
    shape: byId(SHAPES, scenario.shapeId),
  };
}

function workloadProfile(scenario: Scenario): Profile {
  const { title, summary } = scenario;
  const shape = byId(SHAPES, scenario.shapeId);
  const values = { ...scenario.workload, workloadName: title };
  const rows = (Object.keys(workload) as (keyof typeof workload)[]).flatMap((key) => {
    if (key === "peakToAverage") {
      return row(workload[key], peakToAverage(shape), assumed(`From the shape "${shape.title}"`));
    }
    const stated = row(workload[key], values[key], EXAMPLE);
    // "Cached share" is declared with the fleet's labels, but reads best beside its twin.
    return key === "cacheWriteShare"
      ? [row(fleet.cachedShare, values.cachedShare, EXAMPLE), stated]
      : stated;
  });
  return { id: `workload-${scenario.id}`, kind: "workload", title, summary, rows };
}

function tokenMix(values: WorkloadValues): TokenMix {
  const input = values.inputTokensPerRequest;
  return {
    input,
    cached: input * values.cachedShare,
    cacheWrite: input * values.cacheWriteShare,
    output: values.outputTokensPerRequest,
  };
}

function peakToAverage({ weekday, weekend }: Shape): number {
  const total = (day: readonly number[]): number => day.reduce((sum, hour) => sum + hour, 0);
  const mean = (5 * total(weekday) + 2 * total(weekend)) / (7 * weekday.length);
  return rounded(Math.max(...weekday, ...weekend) / mean, 3);
}
