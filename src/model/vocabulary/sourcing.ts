import { number, share, text, toggle, type NumberInput } from "../../calc/inputs";

const NONE_BY_DEFAULT = { atLeast: 0, default: 0 };

const engineers = (label: string, where: string, byDefault: number): NumberInput =>
  number(label, "people", `Full-time engineers needed ${where}, beyond those an API needs.`, {
    atLeast: 0,
    default: byDefault,
  });

const hostedP99 = (label: string, rung: string): NumberInput =>
  number(
    label,
    "ms",
    `P99 latency that you measured on ${rung}, counted as the P99 budget is; 0 if not measured.`,
    NONE_BY_DEFAULT,
  );

const successOn = (rung: string, defaultFrom: string): NumberInput =>
  share(`${rung} success rate`, `Share of first attempts that succeed on the ${rung} rung.`, {
    above: 0,
    defaultFrom,
  });

/** The contested assumptions of a sourcing decision. */
export const sourcingSwitches = {
  retries: toggle("Retries", "Whether a failed task is tried again.", false),
  fallback: toggle("Fallback", "Whether a person finishes the tasks that fail.", false),
  caching: toggle("Caching", "Whether the workload's cached share is achieved.", true),
  countEngineers: toggle("Count engineers", "Whether running chips costs engineers' time.", true),
  countSpares: toggle("Count spares", "Whether a fleet has spare nodes for failures.", true),
  sizeToPeak: toggle(
    "Size to peak",
    "Whether held capacity covers the busiest hour, instead of letting peaks overflow.",
    false,
  ),
  autoscaling: toggle(
    "Autoscaling",
    "Whether spot and on-demand chips are handed back in every hour that does not need them.",
    true,
  ),
  batchInfill: toggle("Batch infill", "Whether deferrable work fills idle capacity.", false),
  countCapital: toggle(
    "Count cost of capital",
    "Whether capex and prepayments bear the Cost of capital.",
    true,
  ),
  spreadOverLife: toggle(
    "Spread over life",
    "Whether capex is recovered over the Economic life, instead of within the Horizon.",
    true,
  ),
  countResidual: toggle("Count residual", "Whether owned chips fetch their Residual share.", true),
  countData: toggle(
    "Count storage and egress",
    "Whether running chips costs storage and data movement.",
    true,
  ),
};

/** Labels of how the ways of buying compute are compared. */
export const sourcing = {
  sourcingName: text("Sourcing", "Name of this set of assumptions.", ""),
  horizonMonths: number("Horizon", "months", "Period over which the choices are compared.", {
    atLeast: 1,
    atMost: 120,
    default: 12,
  }),
  ...sourcingSwitches,
  maxAttempts: number("Max attempts", "attempts", "Most attempts at a task, the first included.", {
    atLeast: 1,
    whole: true,
    default: 3,
  }),
  retryShare: share("Retry success share", "A retry's success rate over a first attempt's.", {
    default: 0.5,
  }),
  successMargin: share(
    "Success rate margin",
    "Share by which every success rate is raised for the low cost and cut for the high.",
    { below: 1, default: 0.03 },
  ),
  engineerCost: number("Engineer cost", "per person-year", "Full cost of one engineer.", {
    above: 0,
    default: 250_000,
  }),
  cloudEngineers: engineers("Cloud engineers", "on spot, on-demand or reserved chips", 1),
  bareMetalEngineers: engineers("Bare metal engineers", "on bare metal", 1.5),
  ownedEngineers: engineers("Owned engineers", "on owned chips", 2),
  spareShare: share("Spare share", "Spare nodes for each serving node, before rounding up.", {
    default: 0.05,
  }),
  preemptionLoss: share("Preemption loss", "Share of the work on spot chips that is lost.", {
    below: 1,
    default: 0.1,
  }),
  infillVolume: number(
    "Infill volume",
    "ratio",
    "Deferrable work waiting to run, over the workload's own volume.",
    { atLeast: 0, default: 0.25 },
  ),
  storageCost: number("Storage cost", "per chip-month", "Storage for weights, images and logs.", {
    atLeast: 0,
    default: 25,
  }),
  sitePowerKw: number(
    "Site power limit",
    "kW",
    "Power that the site can supply to owned chips, cooling included; 0 if there is no limit.",
    NONE_BY_DEFAULT,
  ),
  assumedUtilization: share(
    "Assumed peak utilization",
    "Share of benchmark throughput that a chip is taken to sustain in its busiest hour.",
    { above: 0, default: 0.7 },
  ),
  utilizationMargin: share(
    "Utilization margin",
    "Share by which the assumed utilization is raised for the low cost and cut for the high.",
    { below: 1, default: 0.3 },
  ),
  measuredUtilization: share(
    "Measured peak utilization",
    "Share of benchmark throughput that your chips sustain in their busiest hour, not on average; 0 if not measured.",
    { default: 0 },
  ),
  serverlessP99Ms: hostedP99("Serverless p99", "the serverless API"),
  provisionedP99Ms: hostedP99("Provisioned p99", "provisioned throughput"),
};

/** A rung's own success rate, where it differs from that of the model it runs. */
export const rungSuccess = {
  provisionedSuccessRate: successOn("Provisioned", "successRate"),
  spotSuccessRate: successOn("Spot", "openSuccessRate"),
  onDemandSuccessRate: successOn("On-demand", "openSuccessRate"),
  reservedSuccessRate: successOn("Reserved", "openSuccessRate"),
  bareMetalSuccessRate: successOn("Bare metal", "openSuccessRate"),
  ownedSuccessRate: successOn("Owned", "openSuccessRate"),
};
