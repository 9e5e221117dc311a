import { number, share, text, type NumberInput, type TextInput } from "../../calc/inputs";

const POSITIVE = { above: 0 };
const NONE_BY_DEFAULT = { atLeast: 0, default: 0 };

/** Labels that a forecast applies to all its workloads. */
export const forecast = {
  volumeSwing: share("Volume swing", "How far volume moves in the low and the high case.", {
    default: 0.25,
  }),
  runtimeSwing: share("Runtime swing", "How far runtime moves in the low and the high case.", {
    default: 0.1,
  }),
  priceSwing: share("Price swing", "How far uncommitted rates move in the low and the high case.", {
    default: 0.1,
  }),
  infrastructureShare: share(
    "Infrastructure share",
    "Storage, network and tooling, as a share of compute cost.",
    { default: 0 },
  ),
  dataRate: number("Data rate", "per GB", "Price of moving data.", NONE_BY_DEFAULT),
};

interface Drivers {
  readonly volume: NumberInput;
  readonly runtime: NumberInput;
  readonly successRate: NumberInput;
  readonly utilization: NumberInput;
  readonly price: NumberInput;
}

function drivers(side: "Plan" | "Actual"): Drivers {
  return {
    volume: number(`${side} volume`, "tasks", "Successful tasks in the period.", POSITIVE),
    runtime: number(
      `${side} runtime per task`,
      "compute units",
      "Chip-hours, or millions of tokens, that one attempt takes.",
      POSITIVE,
    ),
    successRate: share(`${side} success rate`, "Share of attempts that succeed.", POSITIVE),
    utilization: share(
      `${side} utilization`,
      "Share of the compute paid for that is used.",
      POSITIVE,
    ),
    price: number(
      `${side} price`,
      "per compute unit",
      "Price of a chip-hour, or of a million tokens.",
      POSITIVE,
    ),
  };
}

/** Labels of what drove cost, as planned and as it turned out. */
export const plan = { ...drivers("Plan") };
export const actual = { ...drivers("Actual") };

const approver = (of: string, role: string): TextInput =>
  text(`${of} approver`, "Who decides when this limit is breached.", role);

/** Labels of the limits that call for a review, and of where things stand. */
export const review = {
  utilizationLimit: share(
    "Utilization limit",
    "Gap to planned utilization that calls for review.",
    {
      default: 0.1,
    },
  ),
  sustainedPeriods: number("Sustained periods", "periods", "How long that gap must last.", {
    atLeast: 1,
    whole: true,
    default: 3,
  }),
  runtimeLimit: share("Runtime limit", "Change in runtime per task that calls for review.", {
    default: 0.15,
  }),
  newWorkloads: number("New workloads", "workloads", "Workloads that the plan does not hold.", {
    ...NONE_BY_DEFAULT,
    whole: true,
  }),
  newWorkloadLimit: number(
    "New workload limit",
    "workloads",
    "New workloads that need no review.",
    {
      ...NONE_BY_DEFAULT,
      whole: true,
    },
  ),
  proposedAddition: number(
    "Proposed addition",
    "money",
    "Obligation of the capacity that someone proposes to add.",
    NONE_BY_DEFAULT,
  ),
  additionLimit: number(
    "Addition limit",
    "money",
    "Added obligation that needs no review.",
    NONE_BY_DEFAULT,
  ),
  budgetToDate: number("Budget to date", "money", "Budget for the time gone by.", POSITIVE),
  spendToDate: number("Spend to date", "money", "Spend in the same time.", POSITIVE),
  overrunLimit: share("Overrun limit", "Spend over budget that calls for review.", {
    default: 0.05,
  }),
  monthsToRenewal: number("Months to renewal", "months", "Time until the next contract ends.", {
    atLeast: 0,
  }),
  renewalNoticeMonths: number("Renewal notice", "months", "How early a renewal is reviewed.", {
    atLeast: 0,
    default: 3,
  }),
  utilizationApprover: approver("Utilization", "Platform lead"),
  runtimeApprover: approver("Runtime", "Workload owner"),
  workloadApprover: approver("New workload", "Finance lead"),
  additionApprover: approver("Addition", "CFO"),
  overrunApprover: approver("Overrun", "CFO"),
  renewalApprover: approver("Renewal", "Procurement lead"),
};

/** Labels of checking an invoice. */
export const invoice = {
  credits: number("Credits", "money", "Credits that the invoice should carry.", NONE_BY_DEFAULT),
  invoiceTolerance: share("Invoice tolerance", "Gap to the expected charge that still ties.", {
    default: 0.01,
  }),
};
