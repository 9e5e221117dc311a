import { calc, number, optional, share } from "../../calc";
import { define } from "../define";
import { NEGLIGIBLE_RATE } from "../units";

const odds = {
  successRate: share("success_rate", "Chance that the first attempt succeeds.", { above: 0 }),
  maxAttempts: number("max_attempts", "attempts", "Most attempts made, the first included.", {
    atLeast: 1,
    whole: true,
    default: 1,
  }),
  retrySuccessRate: share("retry_success_rate", "Chance that each retry succeeds.", {
    defaultFrom: "successRate",
  }),
};

export const attemptOdds = calc(
  "Attempts",
  odds,
  ({ successRate, maxAttempts, retrySuccessRate }) => {
    /** Chance that every retry fails [share] */
    const retriesFail = maxAttempts > 1 ? (1 - retrySuccessRate) ** (maxAttempts - 1) : 1;
    /** Expected retries after a failure [attempts] */
    const retries =
      retrySuccessRate < NEGLIGIBLE_RATE ? maxAttempts - 1 : (1 - retriesFail) / retrySuccessRate;
    /** Expected attempts [attempts] */
    const attempts = 1 + (1 - successRate) * retries;
    /** Chance of failure [share] */
    const failure = (1 - successRate) * retriesFail;
    /** Chance of success [share] */
    const success = successRate + (1 - successRate) * (1 - retriesFail);
    return { attempts, failure, success };
  },
);

const perTask = calc(
  "Cost per task",
  {
    attemptCost: number("attempt_cost", "money", "Cost of one attempt.", { above: 0 }),
    ...odds,
    fallbackCost: optional(
      number("fallback_cost", "money", "Cost of a person finishing a failed task.", { above: 0 }),
    ),
  },
  (inputs) => {
    const { attemptCost, fallbackCost } = inputs;
    /** Attempts */
    const outcome = attemptOdds(inputs);
    /** Expected spend [money] */
    const spend = attemptCost * outcome.attempts;
    /** Cost per successful task [money] */
    const cost =
      fallbackCost === undefined ? spend / outcome.success : spend + outcome.failure * fallbackCost;
    return { cost };
  },
);

export const PER_TASK = define({
  id: "PER_TASK",
  description:
    "Cost per successful task: expected spend ÷ chance of success. With a fallback, expected spend + chance of failure × fallback cost.",
  calc: perTask,
  args: ["attemptCost", "successRate", "maxAttempts", "retrySuccessRate", "fallbackCost"],
  result: { value: "cost" },
  example: {
    args: [0.05, 0.8, 3, 0.4, 6],
    expected: 0.498,
    working: "0.05 × (1 + 0.2 + 0.2 × 0.6) + 0.2 × 0.6 × 0.6 × 6",
  },
});
