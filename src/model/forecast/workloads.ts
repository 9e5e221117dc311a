import { abs, at, calc, choice, number, passed, refuse, row, share, table, text } from "../../calc";
import { NEGLIGIBLE_RATE } from "../units";
import { forecast } from "../vocabulary/governance";

const MONTH = { atLeast: 1, atMost: 600, whole: true } as const;

export const workloads = table(
  "workloads",
  "One row for each workload, under a header row. Empty rows are skipped.",
  {
    name: text("Workload", "Its name."),
    type: choice("Type", "The kind of work.", ["training", "inference", "development"]),
    startMonth: number("Start month", "month", "First month, counting from 1.", MONTH),
    endMonth: number("End month", "month", "Last month.", MONTH),
    volume: number("Volume", "tasks a month", "Successful tasks or jobs in its first month.", {
      above: 0,
    }),
    runtime: number(
      "Runtime",
      "compute units",
      "Chip-hours, or millions of tokens, that one attempt takes.",
      { above: 0 },
    ),
    growth: share("Growth", "Monthly growth in volume.", { above: -1, default: 0 }),
    access: choice("Access model", "How the compute is bought.", [
      "serverless",
      "provisioned",
      "spot",
      "on-demand",
      "reserved",
      "bare metal",
      "owned",
    ]),
    rate: number("Rate", "per compute unit", "Price of a chip-hour, or of a million tokens.", {
      above: 0,
    }),
    utilization: share(
      "Utilization",
      "Share of the compute paid for that is used; 1 if serverless.",
      {
        above: 0,
      },
    ),
    owner: text("Owner", "Who answers for it.", ""),
    successRate: share("Success rate", "Share of attempts that succeed.", { above: 0, default: 1 }),
    dataGb: number("Data per task", "GB", "Data moved for one task.", { atLeast: 0, default: 0 }),
    operations: number("Operations", "per month", "Cost of the people who run it.", {
      atLeast: 0,
      default: 0,
    }),
    prepaidShare: share("Prepaid share", "Share of its expected compute paid in its first month.", {
      default: 0,
    }),
  },
);

/** A workload's first month in the chosen case. Later months only grow it. */
export const workloadStart = calc(
  "Workload start",
  { row, workloads, direction: passed("Direction of the case"), ...forecast },
  ({ row, workloads, direction, volumeSwing, runtimeSwing, priceSwing, dataRate }) => {
    /** In use */
    const used = at(workloads.used, row) > 0;
    /** Months it runs [months] */
    const months = at(workloads.endMonth, row) - at(workloads.startMonth, row) + 1;
    if (used && months < 1) {
      refuse(
        `End month in row ${row + 1} of workloads is ${at(workloads.endMonth, row)}; it must not be before Start month.`,
      );
    }
    /** Access model */
    const access = at(workloads.access, row);
    if (access === "serverless" && at(workloads.utilization, row) < 1) {
      refuse(
        `Utilization in row ${row + 1} of workloads is ${at(workloads.utilization, row)}; it must be 1, as serverless has no idle time.`,
      );
    }
    /** Expected compute [per month] */
    const expected = used
      ? (at(workloads.volume, row) * at(workloads.runtime, row) * at(workloads.rate, row)) /
        (at(workloads.successRate, row) * at(workloads.utilization, row))
      : 0;
    /** Volume against expected [ratio] */
    const volumeFactor = 1 + direction * volumeSwing;
    /** Usage against expected [ratio] */
    const usageFactor = volumeFactor * (1 + direction * runtimeSwing);
    /** Committed */
    const committed = access !== "serverless" && access !== "spot" && access !== "on-demand";
    // A commitment is owed in full when usage falls short, and its rate is fixed.
    /** Compute [per month] */
    const compute =
      expected *
      (committed ? (direction > 0 ? usageFactor : 1) : usageFactor * (1 + direction * priceSwing));
    /** Data movement [per month] */
    const data = at(workloads.volume, row) * volumeFactor * at(workloads.dataGb, row) * dataRate;
    /** Monthly growth [share] */
    const growth = at(workloads.growth, row);
    /** Prepaid, of the first month [per month] */
    const prepaid = at(workloads.prepaidShare, row) * expected;
    /** Prepayment [money] */
    const prepayment =
      prepaid * (abs(growth) < NEGLIGIBLE_RATE ? months : ((1 + growth) ** months - 1) / growth);
    return { compute, data, prepaid, prepayment };
  },
);
