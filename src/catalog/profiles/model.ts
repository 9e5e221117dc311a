import type { ScalarInput } from "../../calc/inputs";
import { model } from "../../model/vocabulary/model";
import { streetPriceKey } from "../quote-keys";
import { quotedRow } from "../quotes";
import { row, sentences } from "../rows";
import { assumed, noted, SOURCES } from "../sources";
import {
  MEASURED_MODELS,
  MODEL_ATTENTION,
  MODEL_EXPERTS,
  MODEL_SIZES,
  type ModelSize,
} from "../tables/models";
import type { Profile, QuoteField, Row } from "../types";

const CONFIG = SOURCES.modelConfigs;

export const MODEL_PROFILES: readonly Profile[] = MODEL_SIZES.map(modelProfile);

function modelProfile(size: ModelSize): Profile {
  const [id, name, totalB, activeB, alwaysReadB, layers, hiddenSize, maxContext, openRouterId] =
    size;
  const streetPrice = (input: ScalarInput, field: QuoteField): Row =>
    openRouterId
      ? quotedRow(input, streetPriceKey(openRouterId), field)
      : row(input, 0, assumed("No host lists this model on OpenRouter"));
  const hasExperts = MODEL_EXPERTS.some(([modelId]) => modelId === id);
  const measured = MEASURED_MODELS.includes(id);
  return {
    id,
    kind: "model",
    title: name,
    summary: sentences(
      hasExperts
        ? `Mixture of experts: ${totalB} billion parameters, ${activeB} billion active.`
        : `Dense: ${totalB} billion parameters.`,
      !measured && "The serving calibration does not cover it.",
    ),
    rows: [
      row(model.modelName, name, CONFIG),
      row(model.totalParamsB, totalB, CONFIG),
      row(model.activeParamsB, activeB, CONFIG),
      row(model.alwaysReadParamsB, alwaysReadB, CONFIG),
      row(model.layers, layers, CONFIG),
      row(model.hiddenSize, hiddenSize, CONFIG),
      row(model.maxContextTokens, maxContext, CONFIG),
      ...expertRows(id),
      ...attentionRows(id),
      row(model.modelMeasured, measured, assumed("Coverage of the serving calibration")),
      streetPrice(model.streetInputPrice, "input"),
      streetPrice(model.streetCachedPrice, "cached"),
      streetPrice(model.streetOutputPrice, "output"),
    ],
  };
}

/** A zero here is a fact about the architecture, not a gap in the data, and its source says so. */
function partRow(input: ScalarInput, value: number): Row {
  return row(input, value, value === 0 ? noted(CONFIG, "The model has none") : CONFIG);
}

function expertRows(modelId: string): Row[] {
  const found = MODEL_EXPERTS.find(([id]) => id === modelId);
  const [, routedB, layers, experts, active] = found ?? [modelId, 0, 0, 0, 0];
  return [
    partRow(model.routedParamsB, routedB),
    partRow(model.expertLayers, layers),
    partRow(model.experts, experts),
    partRow(model.activeExperts, active),
  ];
}

function attentionRows(modelId: string): Row[] {
  const [, type, heads, kvHeads, headSize, perToken, indexer, perRequest, sparseTokens] =
    MODEL_ATTENTION.find(([id]) => id === modelId)!;
  return [
    row(model.attentionType, type, CONFIG),
    row(model.attentionHeads, heads, CONFIG),
    row(model.kvHeads, kvHeads, CONFIG),
    row(model.headSize, headSize, CONFIG),
    row(model.kvPerToken, perToken, CONFIG),
    partRow(model.indexerPerToken, indexer),
    partRow(model.kvPerRequest, perRequest),
    partRow(model.sparseTokens, sparseTokens),
  ];
}
