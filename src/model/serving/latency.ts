/** Throughput and latency at a concurrency, and the concurrency at a latency. */
import { calc, fixed, max, min, passed, refuse, sqrt } from "../../calc";
import { latencyConstants } from "../vocabulary/calibration";
import { serving } from "../vocabulary/serving";
import { workload } from "../vocabulary/workload";

const stepTerms = {
  fixedMs: passed("Fixed time of a step", "ms"),
  expertsMs: passed("Time to read every expert", "ms"),
  requestMs: passed("Time that each request adds to a step", "ms"),
  routing: passed("Share of experts that a token uses", "share"),
};

/** The results of `replicaCosts`. */
export const coefficients = {
  ...stepTerms,
  prefillMs: passed("Prefill time of a request", "ms"),
  ratedFixedMs: passed("Rated time for the weights always read", "ms"),
  ratedExpertsMs: passed("Rated time to read every expert", "ms"),
  ratedCacheMs: passed("Rated time for a request's cache", "ms"),
  ratedComputeMs: passed("Rated time for a token's arithmetic", "ms"),
  memoryBatch: passed("Most requests that memory holds", "requests"),
  chipsPerReplica: workload.chipsPerReplica,
  outputTokensPerRequest: workload.outputTokensPerRequest,
  ...latencyConstants,
  concurrency: workload.concurrency,
  /** Stretches every fitted time: to match a measurement, or to reach one end of the band. */
  slowdown: passed("Slowdown", "ratio"),
};

export const budgetInputs = {
  p99BudgetMs: workload.p99BudgetMs,
  budgetPerToken: workload.budgetPerToken,
};

/** One replica under steady load: a finished request is replaced at once. */
export const operatingPoint = calc("Operating point", coefficients, (inputs) => {
  const { concurrency, slowdown, routing, outputTokensPerRequest, chipsPerReplica } = inputs;
  /** Requests running [requests] */
  const batch = min(concurrency, inputs.memoryBatch);
  // Some experts are more popular than others, so this is below what even routing would touch.
  /** Experts touched [share] */
  const touched = (routing * batch) / (1 + routing * (batch - 1));
  /** Step at the chip's ratings [ms] */
  const ratedStepMs =
    batch * inputs.ratedCacheMs +
    max(inputs.ratedFixedMs + inputs.ratedExpertsMs * touched, batch * inputs.ratedComputeMs);
  /** Fitted step [ms] */
  const fittedStepMs = inputs.fixedMs + inputs.expertsMs * touched + inputs.requestMs * batch;
  /** Decode step [ms] */
  const stepMs = max(slowdown * fittedStepMs, ratedStepMs);
  /** Prefill [ms] */
  const ownPrefillMs = slowdown * inputs.prefillMs;
  /** Stall per token, for the prefill of the other requests [ms] */
  const stallMs = ((batch - 1) * ownPrefillMs) / outputTokensPerRequest;
  /** Time per output token [ms] */
  const tokenMs = stepMs + stallMs;
  /** Time from admission to the first token [ms] */
  const startMs = ownPrefillMs + inputs.waitSteps * stepMs;
  /** Time that a request runs [ms] */
  const runMs = startMs + outputTokensPerRequest * tokenMs;
  /** Time to first token [ms] */
  const firstTokenMs = (concurrency / batch - 1) * runMs + startMs;
  /** P99 time per output token [ms] */
  const p99TokenMs = inputs.stepTail * stepMs + inputs.stallTail * stallMs;
  /** P99 latency per request [ms] */
  const p99RequestMs = firstTokenMs + outputTokensPerRequest * p99TokenMs;
  /** Output throughput per chip [tokens/s] */
  const tps = (1000 * batch * outputTokensPerRequest) / runMs / chipsPerReplica;
  /** Ceiling per chip [tokens/s] */
  const ceilingTps = (1000 * batch) / ratedStepMs / chipsPerReplica;
  return {
    batch,
    touched,
    fittedStepMs,
    ratedStepMs,
    tokenMs,
    firstTokenMs,
    p99TokenMs,
    p99RequestMs,
    tps,
    ceilingTps,
  };
});

export const measurementInputs = {
  measuredTps: serving.measuredTps,
  measuredConcurrency: serving.measuredConcurrency,
};

/** The slowdown at which the forecast equals the user's measurement; 1 without one. */
export const rescaling = calc(
  "Own measurement",
  { ...coefficients, ...measurementInputs },
  (inputs) => {
    const { measuredTps, measuredConcurrency, outputTokensPerRequest } = inputs;
    if (measuredTps !== undefined && measuredConcurrency === undefined) {
      refuse(
        `Measured throughput is ${measuredTps}, but Measured concurrency is missing; give both or neither.`,
      );
    }
    if (measuredTps === undefined && measuredConcurrency !== undefined) {
      refuse(
        `Measured concurrency is ${measuredConcurrency}, but Measured throughput is missing; give both or neither.`,
      );
    }
    /** Forecast at the measured concurrency */
    const point = operatingPoint({
      ...inputs,
      concurrency: measuredConcurrency === undefined ? 1 : measuredConcurrency,
    });
    /** Steps in a request [steps] */
    const steps = outputTokensPerRequest + inputs.waitSteps;
    /** Most that the ratings allow [tokens/s] */
    const limitTps = (point.ceilingTps * outputTokensPerRequest) / steps;
    if (measuredTps !== undefined && measuredTps >= limitTps) {
      refuse(
        `Measured throughput is ${measuredTps}; the chip's ratings allow less than ${fixed(limitTps, 1)}. Count output tokens only, for one chip, and state any Speculative speed-up.`,
      );
    }
    /** Measured time that a request runs [ms] */
    const runMs =
      (1000 * point.batch * outputTokensPerRequest) /
      inputs.chipsPerReplica /
      (measuredTps === undefined ? point.tps : measuredTps);
    /** Fitted prefill time within that [ms] */
    const prefillsMs = point.batch * inputs.prefillMs;
    // The second case is a measurement so fast that the step is held at the chip's ratings.
    /** Slowdown [ratio] */
    const factor =
      measuredTps === undefined
        ? 1
        : min(
            runMs / (steps * point.fittedStepMs + prefillsMs),
            (runMs - steps * point.ratedStepMs) / prefillsMs,
          );
    return { factor };
  },
);

/** Solves fixed + experts × touched(batch) + request × batch = allowed: a quadratic in batch − 1. */
const batchAtStep = calc(
  "Batch at a step time",
  { ...stepTerms, allowedMs: passed("Time allowed", "ms") },
  ({ fixedMs, expertsMs, requestMs, routing, allowedMs }) => {
    /** Slack with one request [ms] */
    const slackMs = max(0, allowedMs - fixedMs - expertsMs * routing - requestMs);
    /** Square term [ms] */
    const square = requestMs * routing;
    /** Linear term [ms] */
    const linear = requestMs + routing * (expertsMs * (1 - routing) - slackMs);
    /** Root of the discriminant [ms] */
    const root = sqrt(linear ** 2 + 4 * square * slackMs);
    // Two forms of one root; each is used where it subtracts no nearly equal numbers.
    /** Batch [requests] */
    const batch =
      1 + (linear > 0 ? (2 * slackMs) / (linear + root) : (root - linear) / (2 * square));
    return { batch };
  },
);

/** The fullest operating point inside the budget. If there is none, that of one request. */
export const budgetPoint = calc(
  "Point at the budget",
  { ...coefficients, ...budgetInputs },
  (inputs) => {
    const { slowdown, routing, outputTokensPerRequest, budgetPerToken, p99BudgetMs } = inputs;
    /** Prefill [ms] */
    const ownPrefillMs = slowdown * inputs.prefillMs;
    /** Tokens that the budget covers [tokens] */
    const tokens = budgetPerToken ? 1 : outputTokensPerRequest;
    /** Steps that the budget covers [steps] */
    const steps = tokens * inputs.stepTail + (budgetPerToken ? 0 : inputs.waitSteps);
    /** Stall that each request adds, per step [ms] */
    const stallMs = (inputs.stallTail * ownPrefillMs * tokens) / outputTokensPerRequest / steps;
    // A request does not stall itself, so one request's stall is given back.
    /** Time allowed per step [ms] */
    const allowedMs = (p99BudgetMs - (budgetPerToken ? 0 : ownPrefillMs)) / steps + stallMs;
    /** Limit from the fitted step */
    const byFit = batchAtStep({
      fixedMs: slowdown * inputs.fixedMs,
      expertsMs: slowdown * inputs.expertsMs,
      requestMs: slowdown * inputs.requestMs + stallMs,
      routing,
      allowedMs,
    });
    /** Limit from the rated bandwidth */
    const byBandwidth = batchAtStep({
      fixedMs: inputs.ratedFixedMs,
      expertsMs: inputs.ratedExpertsMs,
      requestMs: inputs.ratedCacheMs + stallMs,
      routing,
      allowedMs,
    });
    /** Limit from the rated arithmetic [requests] */
    const byCompute = allowedMs / (inputs.ratedCacheMs + inputs.ratedComputeMs + stallMs);
    /** Largest concurrency [requests] */
    const batch = max(1, min(byFit.batch, byBandwidth.batch, byCompute, inputs.memoryBatch));
    /** At that concurrency */
    const point = operatingPoint({ ...inputs, concurrency: batch });
    /** P99 latency [ms] */
    const p99Ms = budgetPerToken ? point.p99TokenMs : point.p99RequestMs;
    /** Budget can be met */
    const meetsBudget = p99Ms <= p99BudgetMs * (1 + 1e-9);
    /** Output throughput per chip [tokens/s] */
    const tps = point.tps;
    return { batch, p99Ms, meetsBudget, tps };
  },
);
