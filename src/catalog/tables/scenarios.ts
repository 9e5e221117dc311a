import type { Values } from "../../calc/inputs";
import type { fleet } from "../../model/vocabulary/fleet";
import type { workload } from "../../model/vocabulary/workload";

/** The name comes from the title, and the peak from the shape. */
export type WorkloadValues = Omit<
  Values<typeof workload & Pick<typeof fleet, "cachedShare">>,
  "workloadName" | "peakToAverage"
>;

/** A buyer's case. Its open model is of the same class as its hosted one, so that rungs compare. */
export interface Scenario {
  readonly id: string;
  readonly title: string;
  readonly summary: string;
  readonly shapeId: string;
  readonly priceListId: string;
  readonly offerId: string;
  readonly modelId: string;
  readonly chipId: string;
  readonly rentalId: string;
  readonly workload: WorkloadValues;
}

const INTERACTIVE = {
  dataParallelAttention: false,
  cacheWriteShare: 0,
  budgetPerToken: false,
  fitsOneNode: true,
  coupling: "loose",
  interruptible: false,
  latencyCritical: true,
  dataResidency: false,
} as const;

export const SCENARIOS: readonly Scenario[] = [
  {
    id: "business-chat",
    title: "Weekday business chat",
    summary: "An assistant inside a business product, busy in office hours.",
    shapeId: "shape-business",
    priceListId: "prices-gpt-6-sol",
    offerId: "azure-gpt-6-sol-1y",
    modelId: "glm-5.2",
    chipId: "b200",
    rentalId: "rental-b200-verda-1y",
    workload: {
      ...INTERACTIVE,
      precision: "fp8",
      chipsPerReplica: 8,
      concurrency: 32,
      inputTokensPerRequest: 3000,
      outputTokensPerRequest: 400,
      cachedShare: 0.4,
      cacheWriteShare: 0.1,
      callsPerTask: 3,
      tasksPerMonth: 6_000_000,
      p99BudgetMs: 15_000,
      successRate: 0.9,
      openSuccessRate: 0.85,
      fallbackCost: 2,
    },
  },
  {
    id: "consumer-chat",
    title: "Global consumer chat",
    summary: "Short conversations on a small model, around the clock.",
    shapeId: "shape-consumer-global",
    priceListId: "prices-gemini-3.1-flash-lite",
    offerId: "vertex-gemini-3.1-flash-lite-1y",
    modelId: "gpt-oss-120b",
    chipId: "h200",
    rentalId: "rental-h200-verda-1y",
    workload: {
      ...INTERACTIVE,
      precision: "fp4",
      chipsPerReplica: 2,
      concurrency: 32,
      inputTokensPerRequest: 1500,
      outputTokensPerRequest: 300,
      cachedShare: 0.3,
      callsPerTask: 4,
      tasksPerMonth: 60_000_000,
      p99BudgetMs: 5000,
      successRate: 0.85,
      openSuccessRate: 0.8,
      fallbackCost: 0.5,
    },
  },
  {
    id: "voice-agent",
    title: "Voice agent",
    summary: "Phone calls of many short turns, each on a tight latency budget.",
    shapeId: "shape-call-center",
    priceListId: "prices-claude-haiku-4.5",
    offerId: "bedrock-claude-haiku-4.5-3m",
    modelId: "llama-3.3-70b",
    chipId: "h200",
    rentalId: "rental-h200-verda-1y",
    workload: {
      ...INTERACTIVE,
      precision: "fp8",
      chipsPerReplica: 4,
      concurrency: 16,
      inputTokensPerRequest: 2500,
      outputTokensPerRequest: 50,
      cachedShare: 0.8,
      cacheWriteShare: 0.05,
      callsPerTask: 14,
      tasksPerMonth: 4_000_000,
      p99BudgetMs: 1500,
      successRate: 0.75,
      openSuccessRate: 0.68,
      fallbackCost: 4,
    },
  },
  {
    id: "coding-agent",
    title: "Coding agent",
    summary: "Long, mostly cached contexts, and dozens of calls for each task.",
    shapeId: "shape-developer",
    priceListId: "prices-gpt-5.6-terra",
    offerId: "azure-gpt-5.6-terra-1y",
    modelId: "glm-5.2",
    chipId: "b200",
    rentalId: "rental-b200-verda-1y",
    workload: {
      ...INTERACTIVE,
      precision: "fp8",
      chipsPerReplica: 8,
      concurrency: 16,
      inputTokensPerRequest: 40_000,
      outputTokensPerRequest: 600,
      cachedShare: 0.9,
      cacheWriteShare: 0.08,
      callsPerTask: 30,
      tasksPerMonth: 300_000,
      p99BudgetMs: 18_000,
      successRate: 0.7,
      openSuccessRate: 0.62,
      fallbackCost: 40,
    },
  },
  {
    id: "batch-pipeline",
    title: "Batch pipeline",
    summary: "Documents worked off a queue. Nobody waits, and a lost job runs again.",
    shapeId: "shape-flat",
    priceListId: "prices-gpt-5.4-mini",
    offerId: "azure-gpt-5.4-mini-1y",
    modelId: "llama-3.3-70b",
    chipId: "h100",
    rentalId: "rental-h100-verda-1y",
    workload: {
      ...INTERACTIVE,
      precision: "fp8",
      chipsPerReplica: 4,
      concurrency: 64,
      inputTokensPerRequest: 6000,
      outputTokensPerRequest: 500,
      cachedShare: 0.1,
      callsPerTask: 1,
      tasksPerMonth: 20_000_000,
      p99BudgetMs: 120_000,
      interruptible: true,
      latencyCritical: false,
      successRate: 0.95,
      openSuccessRate: 0.92,
      fallbackCost: 0.5,
    },
  },
  {
    id: "internal-tool",
    title: "Spiky internal tool",
    summary: "A small volume in short bursts: the case for not committing.",
    shapeId: "shape-spiky",
    priceListId: "prices-gpt-6-sol",
    offerId: "azure-gpt-6-sol-1m",
    modelId: "minimax-m2.5",
    chipId: "h200",
    rentalId: "rental-h200-verda-1y",
    workload: {
      ...INTERACTIVE,
      precision: "fp8",
      chipsPerReplica: 4,
      concurrency: 16,
      inputTokensPerRequest: 5000,
      outputTokensPerRequest: 600,
      cachedShare: 0.2,
      callsPerTask: 2,
      tasksPerMonth: 100_000,
      p99BudgetMs: 20_000,
      successRate: 0.9,
      openSuccessRate: 0.85,
      fallbackCost: 5,
    },
  },
];
