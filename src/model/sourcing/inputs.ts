import { loadInputs } from "../fleet/load";
import { prices } from "../vocabulary/prices";
import { rental } from "../vocabulary/rental";
import { rungSuccess, sourcing } from "../vocabulary/sourcing";
import { workload } from "../vocabulary/workload";
import { priceSettings } from "./api";
import { requestMix } from "./demand";
import { hardwareSettings } from "./hardware";
import { owning } from "./owning";
import { provisionedSettings } from "./provisioned";
import { selfHosting } from "./replica";

/** Everything that RUNGS takes. A label that defaults to another must come after it. */
export const rungInputs = {
  demandShape: loadInputs.demandShape,
  ...requestMix.inputs,
  ...priceSettings,
  globalEndpoint: prices.globalEndpoint,
  serverlessP99Ms: sourcing.serverlessP99Ms,
  ...provisionedSettings,
  ...hardwareSettings,
  interruptible: workload.interruptible,
  spotRate: rental.spotRate,
  reservedRate: rental.reservedRate,
  reservedTermMonths: rental.reservedTermMonths,
  bareMetalRate: rental.bareMetalRate,
  bareMetalTermMonths: rental.bareMetalTermMonths,
  cloudEngineers: sourcing.cloudEngineers,
  bareMetalEngineers: sourcing.bareMetalEngineers,
  ownedEngineers: sourcing.ownedEngineers,
  openSuccessRate: workload.openSuccessRate,
  ...rungSuccess,
  ...owning.inputs,
  ...selfHosting.inputs,
};
