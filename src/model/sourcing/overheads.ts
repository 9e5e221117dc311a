import { calc, passed } from "../../calc";
import { HOURS_PER_MONTH, MILLION, MONTHS_PER_YEAR } from "../units";
import { fleet } from "../vocabulary/fleet";
import { sourcing } from "../vocabulary/sourcing";
import { workload } from "../vocabulary/workload";

export const engineers = passed("Engineers", "people");

export const overheadSettings = {
  outputTokensPerRequest: workload.outputTokensPerRequest,
  countEngineers: sourcing.countEngineers,
  engineerCost: sourcing.engineerCost,
  countData: sourcing.countData,
  storageCost: sourcing.storageCost,
  egressPrice: fleet.egressPrice,
};

/** What running your own chips costs beside the chips. */
export const overheads = calc(
  "Self-hosting overheads",
  {
    requests: passed("Requests", "per month"),
    paidChipHours: passed("Chips paid for", "chip-hours per month"),
    engineers,
    ...overheadSettings,
  },
  (inputs) => {
    /** Engineers' time [per month] */
    const staff = inputs.countEngineers
      ? (inputs.engineers * inputs.engineerCost) / MONTHS_PER_YEAR
      : 0;
    /** Storage [per month] */
    const storage = (inputs.paidChipHours / HOURS_PER_MONTH) * inputs.storageCost;
    /** Egress [per month] */
    const egress = (inputs.requests * inputs.outputTokensPerRequest * inputs.egressPrice) / MILLION;
    /** Overheads [per month] */
    const total = staff + (inputs.countData ? storage + egress : 0);
    return { total };
  },
);
