import { number, text, toggle } from "../../calc/inputs";

const POSITIVE = { above: 0 };
const COUNT = { atLeast: 1, whole: true } as const;
const NONE_BY_DEFAULT = { atLeast: 0, default: 0 };

/** Labels of one open-weight model. A dense model has 0 experts and 0 routed parameters. */
export const model = {
  modelName: text("Model", "Name of the model.", ""),
  totalParamsB: number("Total parameters", "billions", "Every weight that is stored.", POSITIVE),
  activeParamsB: number("Active parameters", "billions", "Weights one token uses.", POSITIVE),
  routedParamsB: number(
    "Routed parameters",
    "billions",
    "Weights in routed experts; 0 in a dense model.",
    NONE_BY_DEFAULT,
  ),
  alwaysReadParamsB: number(
    "Always-read parameters",
    "billions",
    "Weights read at every step: all but routed experts and the input embedding.",
    POSITIVE,
  ),
  layers: number("Layers", "layers", "Transformer layers.", COUNT),
  expertLayers: number("Expert layers", "layers", "Layers with routed experts.", NONE_BY_DEFAULT),
  experts: number("Experts", "experts", "Routed experts in a layer.", NONE_BY_DEFAULT),
  activeExperts: number(
    "Active experts",
    "experts",
    "Routed experts that one token uses in a layer.",
    NONE_BY_DEFAULT,
  ),
  hiddenSize: number("Hidden size", "elements", "Width of the residual stream.", COUNT),
  attentionType: text("Attention type", "Kind of attention; the KV figures carry its effect.", ""),
  attentionHeads: number("Attention heads", "heads", "Query heads in a layer.", COUNT),
  kvHeads: number("KV heads", "heads", "Cached heads in a layer; 1 for a shared latent.", COUNT),
  headSize: number("Head size", "elements", "Width of one cached head or latent.", COUNT),
  kvPerToken: number("KV per token", "elements", "Cache that each token adds.", POSITIVE),
  indexerPerToken: number(
    "Indexer per token",
    "elements",
    "Part of KV per token that sparse attention reads for the whole context.",
    NONE_BY_DEFAULT,
  ),
  kvPerRequest: number(
    "KV per request",
    "elements",
    "Cache of fixed size, kept by sliding-window and linear layers.",
    NONE_BY_DEFAULT,
  ),
  sparseTokens: number(
    "Sparse tokens",
    "tokens",
    "Tokens that sparse attention reads at a step; 0 when it reads them all.",
    NONE_BY_DEFAULT,
  ),
  maxContextTokens: number("Max context", "tokens", "Longest input plus output.", COUNT),
  modelMeasured: toggle("Model measured", "Whether the calibration data covers this model.", false),
  streetInputPrice: number(
    "Street input price",
    "per M tokens",
    "What API hosts charge for this open model's uncached input; 0 if none sells it.",
    NONE_BY_DEFAULT,
  ),
  streetCachedPrice: number(
    "Street cached price",
    "per M tokens",
    "What API hosts charge for this open model's cached input.",
    { atLeast: 0, defaultFrom: "streetInputPrice" },
  ),
  streetOutputPrice: number(
    "Street output price",
    "per M tokens",
    "What API hosts charge for this open model's output; 0 if none sells it.",
    NONE_BY_DEFAULT,
  ),
};
