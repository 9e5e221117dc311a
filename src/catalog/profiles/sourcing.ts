import { fleet } from "../../model/vocabulary/fleet";
import { sourcing, sourcingSwitches } from "../../model/vocabulary/sourcing";
import { byDefault, row } from "../rows";
import { assumed } from "../sources";
import type { Profile } from "../types";

const TITLE = "Starting assumptions for sourcing";
const PLACEHOLDER = "A placeholder for your own figure";
const UNMEASURED = "Not measured; enter your own figure";

/** The defaults of RUNGS, written out so that none is hidden. */
export const SOURCING_PROFILE: Profile = {
  id: "sourcing-defaults",
  kind: "sourcing",
  title: TITLE,
  summary: "The switches, overheads and measurements with which RUNGS compares ways of buying.",
  rows: [
    row(sourcing.sourcingName, TITLE, assumed("The defaults of RUNGS")),
    byDefault(sourcing.horizonMonths, "One budget year"),
    ...Object.values(sourcingSwitches).map((input) =>
      byDefault(input, "A switch: try it both ways"),
    ),
    ...[
      sourcing.maxAttempts,
      sourcing.retryShare,
      sourcing.successMargin,
      sourcing.engineerCost,
      sourcing.cloudEngineers,
      sourcing.bareMetalEngineers,
      sourcing.ownedEngineers,
      sourcing.spareShare,
      sourcing.preemptionLoss,
      sourcing.infillVolume,
      sourcing.storageCost,
      fleet.egressPrice,
      sourcing.assumedUtilization,
      sourcing.utilizationMargin,
    ].map((input) => byDefault(input, PLACEHOLDER)),
    byDefault(sourcing.sitePowerKw, "No limit; enter your site's"),
    ...[sourcing.measuredUtilization, sourcing.serverlessP99Ms, sourcing.provisionedP99Ms].map(
      (input) => byDefault(input, UNMEASURED),
    ),
  ],
};
