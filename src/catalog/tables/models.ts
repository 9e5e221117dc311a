export type ModelSize = readonly [
  id: string,
  name: string,
  totalB: number,
  activeB: number,
  alwaysReadB: number,
  layers: number,
  hiddenSize: number,
  maxContext: number,
  openRouterId: string | null,
];

/** Parameters are computed from each model's config; the input embedding does not count as active. */
// prettier-ignore
export const MODEL_SIZES: readonly ModelSize[] = [
 //id                 name               total   active read    layers hidden  context    OpenRouter
  ["llama-3.1-8b",    "Llama 3.1 8B",    8,      7.5,   7.5,    32,    4096,   131_072,   "meta-llama/llama-3.1-8b-instruct"],
  ["llama-3.1-70b",   "Llama 3.1 70B",   70.6,   69.5,  69.5,   80,    8192,   131_072,   "meta-llama/llama-3.1-70b-instruct"],
  ["llama-3.3-70b",   "Llama 3.3 70B",   70.6,   69.5,  69.5,   80,    8192,   131_072,   "meta-llama/llama-3.3-70b-instruct"],
  ["llama-3.1-405b",  "Llama 3.1 405B",  405.8,  403.7, 403.75, 126,   16_384, 131_072,   null],
  ["qwen3-32b",       "Qwen3 32B",       32.8,   32,    31.98,  64,    5120,   40_960,    "qwen/qwen3-32b"],
  ["qwen3-235b",      "Qwen3 235B",      235.1,  21.6,  7.37,   94,    4096,   40_960,    "qwen/qwen3-235b-a22b"],
  ["qwen3.5-397b",    "Qwen3.5 397B",    396.3,  16.3,  8.78,   60,    4096,   262_144,   "qwen/qwen3.5-397b-a17b"],
  ["mixtral-8x7b",    "Mixtral 8x7B",    46.7,   12.7,  1.47,   32,    4096,   32_768,    null],
  ["gpt-oss-20b",     "gpt-oss-20b",     20.9,   3.6,   1.22,   24,    2880,   131_072,   "openai/gpt-oss-20b"],
  ["gpt-oss-120b",    "gpt-oss-120b",    116.8,  5.1,   1.55,   36,    2880,   131_072,   "openai/gpt-oss-120b"],
  ["deepseek-r1",     "DeepSeek R1",     671,    36.6,  16.19,  61,    7168,   163_840,   "deepseek/deepseek-r1-0528"],
  ["deepseek-v4-pro", "DeepSeek V4 Pro", 1571.7, 47.6,  23.42,  61,    7168,   1_048_576, "deepseek/deepseek-v4-pro-0813"],
  ["kimi-k2.5",       "Kimi K2.5",       1026.4, 31.7,  10.55,  61,    7168,   262_144,   "moonshotai/kimi-k2.5"],
  ["glm-5",           "GLM-5",           743.9,  40.8,  18.18,  78,    6144,   202_752,   "z-ai/glm-5"],
  ["glm-5.2",         "GLM-5.2",         743.4,  40.3,  17.65,  78,    6144,   1_048_576, "z-ai/glm-5.2"],
  ["minimax-m2.5",    "MiniMax M2.5",    228.7,  10.4,  3.39,   62,    3072,   196_608,   "minimax/minimax-m2.5"],
  ["minimax-m3",      "MiniMax M3",      425.9,  24.5,  11.6,   60,    6144,   1_048_576, "minimax/minimax-m3"],
];

export type ModelExperts = readonly [
  id: string,
  routedB: number,
  layers: number,
  experts: number,
  active: number,
];

/** A model that is not here is dense. */
// prettier-ignore
export const MODEL_EXPERTS: readonly ModelExperts[] = [
 //id                 routed  layers experts active
  ["qwen3-235b",      227.1,  94,    128,    8],
  ["qwen3.5-397b",    386.5,  60,    512,    10],
  ["mixtral-8x7b",    45.1,   32,    8,      2],
  ["gpt-oss-20b",     19.1,   24,    32,     4],
  ["gpt-oss-120b",    114.7,  36,    128,    4],
  ["deepseek-r1",     653.9,  58,    256,    8],
  ["deepseek-v4-pro", 1547.4, 61,    384,    6],
  ["kimi-k2.5",       1014.7, 60,    384,    8],
  ["glm-5",           724.8,  75,    256,    8],
  ["glm-5.2",         724.8,  75,    256,    8],
  ["minimax-m2.5",    224.7,  62,    256,    8],
  ["minimax-m3",      413.1,  57,    128,    4],
];

export type ModelAttention = readonly [
  id: string,
  type: string,
  heads: number,
  kvHeads: number,
  headSize: number,
  kvPerToken: number,
  indexerPerToken: number,
  kvPerRequest: number,
  sparseTokens: number,
];

/** Cache sizes are in elements, so that they hold at any precision. */
// prettier-ignore
export const MODEL_ATTENTION: readonly ModelAttention[] = [
 //id                 type                         heads KV size token    indexer request     sparse
  ["llama-3.1-8b",    "GQA",                       32,   8, 128, 65_536,  0,      0,          0],
  ["llama-3.1-70b",   "GQA",                       64,   8, 128, 163_840, 0,      0,          0],
  ["llama-3.3-70b",   "GQA",                       64,   8, 128, 163_840, 0,      0,          0],
  ["llama-3.1-405b",  "GQA",                       128,  8, 128, 258_048, 0,      0,          0],
  ["qwen3-32b",       "GQA",                       64,   8, 128, 131_072, 0,      0,          0],
  ["qwen3-235b",      "GQA",                       64,   4, 128, 96_256,  0,      0,          0],
  ["qwen3.5-397b",    "hybrid linear+GQA",         32,   2, 256, 15_360,  0,      47_185_920, 0],
  ["mixtral-8x7b",    "GQA",                       32,   8, 128, 65_536,  0,      0,          0],
  ["gpt-oss-20b",     "GQA+sliding",               64,   8, 64,  12_288,  0,      1_572_864,  0],
  ["gpt-oss-120b",    "GQA+sliding",               64,   8, 64,  18_432,  0,      2_359_296,  0],
  ["deepseek-r1",     "MLA",                       128,  1, 576, 35_136,  0,      0,          0],
  ["deepseek-v4-pro", "compressed+sparse+sliding", 128,  1, 512, 4924,    960,    3_997_696,  4096],
  ["kimi-k2.5",       "MLA",                       64,   1, 576, 35_136,  0,      0,          0],
  ["glm-5",           "MLA+sparse",                64,   1, 576, 54_912,  9984,   0,          2048],
  ["glm-5.2",         "MLA+sparse",                64,   1, 576, 47_616,  2688,   0,          2048],
  ["minimax-m2.5",    "GQA",                       48,   8, 128, 126_976, 0,      0,          0],
  ["minimax-m3",      "GQA+sparse",                64,   4, 128, 61_440,  0,      0,          2048],
];

/** Models with measurements in the serving calibration. */
export const MEASURED_MODELS = [
  "llama-3.3-70b",
  "qwen3.5-397b",
  "gpt-oss-120b",
  "deepseek-r1",
  "kimi-k2.5",
  "glm-5",
  "minimax-m2.5",
];
