import { calc, max, number, optional } from "../../calc";
import { define } from "../define";

const GIGA_PER_TERA = 1000;

const decodeCeiling = calc(
  "Decode ceiling",
  {
    paramsB: number("params_b", "billions", "Parameters of the dense model.", { above: 0 }),
    bytesPerParam: number(
      "bytes_per_param",
      "bytes",
      "Size of one weight. Use 2 for bf16, 1 for fp8.",
      {
        above: 0,
      },
    ),
    bandwidthTbS: number("bandwidth_tb_s", "TB/s", "Memory bandwidth of one chip.", { above: 0 }),
    batch: number("batch", "requests", "Requests decoded together.", { atLeast: 1, default: 1 }),
    kvGbPerRequest: number("kv_gb_per_request", "GB", "KV cache of one request.", {
      atLeast: 0,
      default: 0,
    }),
    chips: number("chips", "chips", "Chips that share the model.", { atLeast: 1, default: 1 }),
    tflops: optional(
      number("tflops", "TFLOPS", "Dense compute of one chip. Omit it to leave out arithmetic.", {
        above: 0,
      }),
    ),
  },
  ({ paramsB, bytesPerParam, bandwidthTbS, batch, kvGbPerRequest, chips, tflops }) => {
    /** Bandwidth of all chips [GB/s] */
    const bandwidthGbS = chips * bandwidthTbS * GIGA_PER_TERA;
    /** Time to read the caches [s] */
    const cacheS = (batch * kvGbPerRequest) / bandwidthGbS;
    /** Time to read the weights [s] */
    const weightsS = (paramsB * bytesPerParam) / bandwidthGbS;
    /** Time for arithmetic [s] */
    const arithmeticS =
      tflops === undefined ? 0 : (2 * paramsB * batch) / (chips * tflops * GIGA_PER_TERA);
    /** Time per step [s] */
    const stepS = cacheS + max(weightsS, arithmeticS);
    /** Decode ceiling [tokens/s] */
    const tps = batch / stepS;
    return { tps };
  },
);

export const DECODE_TPS = define({
  id: "DECODE_TPS",
  description:
    "Physical ceiling on decode for a dense model, in output tokens a second for the whole batch. Bandwidth and TFLOPS are per chip. It is not a forecast: for that, use SERVING_TPS.",
  calc: decodeCeiling,
  args: ["paramsB", "bytesPerParam", "bandwidthTbS", "batch", "kvGbPerRequest", "chips", "tflops"],
  result: { value: "tps" },
  example: { args: [70, 2, 3.35, 32], expected: 765.714, working: "32 ÷ (140 GB ÷ 3,350 GB/s)" },
});
