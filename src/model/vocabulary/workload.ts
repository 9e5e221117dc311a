import { choice, number, share, text, toggle } from "../../calc/inputs";

const POSITIVE = { above: 0 };

/** Labels of the work to be served. "Cached share" is among the fleet's labels. */
export const workload = {
  workloadName: text("Workload", "Name of the workload.", ""),
  precision: choice("Precision", "Format of the weights.", ["bf16", "fp8", "fp4", "int4"]),
  chipsPerReplica: number("Chips per replica", "chips", "Chips that hold one copy of the model.", {
    atLeast: 1,
    whole: true,
  }),
  concurrency: number("Concurrency", "requests", "Requests in flight on one replica.", {
    atLeast: 1,
  }),
  dataParallelAttention: toggle(
    "Data-parallel attention",
    "Whether each chip keeps the cache of its own requests.",
    false,
  ),
  inputTokensPerRequest: number(
    "Input tokens per request",
    "tokens",
    "Mean input, cached tokens included.",
    POSITIVE,
  ),
  outputTokensPerRequest: number(
    "Output tokens per request",
    "tokens",
    "Mean output, reasoning included.",
    POSITIVE,
  ),
  cacheWriteShare: share("Cache write share", "Share of input tokens that are written to cache.", {
    default: 0,
  }),
  callsPerTask: number("Calls per task", "requests", "Requests in one attempt at a task.", {
    above: 0,
    default: 1,
  }),
  tasksPerMonth: number("Tasks per month", "tasks", "Tasks started in a month.", POSITIVE),
  peakToAverage: number("Peak to average", "ratio", "Busiest hour's demand over the mean.", {
    atLeast: 1,
  }),
  p99BudgetMs: number(
    "P99 budget",
    "ms",
    "Latency that 99% of requests must meet: for the whole request, or per output token.",
    POSITIVE,
  ),
  budgetPerToken: toggle(
    "Budget per token",
    "Whether the P99 budget is for each output token instead of the whole request.",
    false,
  ),
  fitsOneNode: toggle("Fits one node", "Whether one copy of the model fits one server.", true),
  coupling: choice(
    "Coupling",
    "Tight when chips in different servers must work on the same request.",
    ["loose", "tight"],
    "loose",
  ),
  interruptible: toggle("Interruptible", "Whether the work survives preemption.", false),
  latencyCritical: toggle(
    "Latency critical",
    "Whether latency or availability is critical, so the work cannot wait for a batch.",
    true,
  ),
  dataResidency: toggle("Data residency", "Whether data must stay in one region.", false),
  successRate: share("Success rate", "Share of first attempts that succeed on the hosted model.", {
    above: 0,
  }),
  openSuccessRate: share(
    "Open model success rate",
    "Share of first attempts that succeed on the open model.",
    { above: 0, defaultFrom: "successRate" },
  ),
  fallbackCost: number("Fallback cost", "per task", "Cost of a person finishing a failed task.", {
    atLeast: 0,
    default: 0,
  }),
};
