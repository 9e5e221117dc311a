import type { Provenance } from "../types";

/** One benchmark run. A fleet takes its throughput, token mix and cache share from a single run. */
export interface Measurement extends Provenance {
  readonly chipId: string;
  readonly modelId: string;
  readonly precision: "fp8" | "fp4";
  readonly chips: number;
  readonly concurrency: number;
  readonly totalTpsPerChip: number;
  readonly msPerToken: number;
}

/** Every run had these lengths, no cache, and speculative decoding on. */
export const MEASURED_INPUT_TOKENS = 8192;
export const MEASURED_OUTPUT_TOKENS = 1024;

const GLM = {
  modelId: "glm-5.2",
  precision: "fp8",
  concurrency: 16,
  source: "SGLang's GLM-5.2 benchmarks",
  asOf: "2026-08",
  basis: "measured",
} as const;

const DEEPSEEK = {
  modelId: "deepseek-r1",
  precision: "fp4",
  concurrency: 32,
  source: "SemiAnalysis InferenceX",
  asOf: "2026-05",
  basis: "measured",
} as const;

/** Runs at a latency that users would accept, not the peaks of their sweeps. */
export const MEASUREMENTS: readonly Measurement[] = [
  { ...GLM, chipId: "b200", chips: 8, totalTpsPerChip: 2003, msPerToken: 6.24 },
  { ...GLM, chipId: "b300", chips: 8, totalTpsPerChip: 1965, msPerToken: 6.14 },
  { ...GLM, chipId: "gb300", chips: 4, totalTpsPerChip: 3103, msPerToken: 7.98 },
  { ...GLM, chipId: "h200", chips: 8, totalTpsPerChip: 1015, msPerToken: 11.73 },
  { ...DEEPSEEK, chipId: "b200", chips: 4, totalTpsPerChip: 3764, msPerToken: 19.18 },
  { ...DEEPSEEK, chipId: "mi355x", chips: 8, totalTpsPerChip: 2249, msPerToken: 15.71 },
];

export function describeRun(run: Measurement): Provenance {
  const setup = `${run.precision} on ${run.chips} chips, concurrency ${run.concurrency}`;
  const lengths = `${MEASURED_INPUT_TOKENS} in and ${MEASURED_OUTPUT_TOKENS} out`;
  const source = `${run.source}: ${setup}, ${lengths}, speculative, ${run.msPerToken} ms a token`;
  return { source, asOf: run.asOf, basis: run.basis };
}
