/** Made-up replies of the three feeds, with the row counts and about the sizes of August 2026. */
import { LISTINGS } from "../../src/catalog/quotes";

const GENAI_MODELS = 1466;
const OPEN_ROUTER_MODELS = 421;
const RENTAL_OFFERS = 293;
const RISE = 1.1;

const CHIPS = ["h100", "h200", "b200", "b300", "l40s", "a100", "l4", "rtx-4090", "t4", "v100"];
const PROVIDERS = [
  "datacrunch",
  "lambda",
  "nebius",
  "runpod",
  "aws",
  "gcp",
  ...range(28).map(String),
];

function range(count: number): number[] {
  return Array.from({ length: count }, (_, index) => index);
}

/** The catalog's own listings at a higher price, then others up to the count. */
function models(prefix: string, count: number): { id: string; input: number; output: number }[] {
  const known = Object.entries(LISTINGS).filter(([key]) => key.startsWith(prefix));
  return range(count).map((index) => {
    const [key, { input = 1, output = 4 } = {}] = known[index] ?? [
      `${prefix}maker-${index % 30}/model-${index}`,
    ];
    return { id: key.slice(prefix.length), input: input * RISE, output: output * RISE };
  });
}

function genaiPrices(): unknown {
  const all = models("list:", GENAI_MODELS);
  return [...new Set(all.map(({ id }) => id.split("/")[0]))].map((provider) => ({
    id: provider,
    models: all
      .filter(({ id }) => id.startsWith(`${provider}/`))
      .map(({ id, input, output }) => ({
        id: id.slice(provider.length + 1),
        name: id,
        description: "A model.".repeat(8),
        match: { or: [{ equals: id }, { starts_with: id }] },
        prices: { input_mtok: input, output_mtok: output },
      })),
  }));
}

function gpuRentalPrices(day: string): unknown {
  const origin = {
    source_url: "https://provider.example/pricing/gpu-cloud",
    fetched_at: `${day}T06:00:00.000Z`,
  };
  return {
    date: day,
    offers: range(RENTAL_OFFERS).map((index) => ({
      provider: PROVIDERS[index % PROVIDERS.length],
      gpu: CHIPS[Math.floor(index / PROVIDERS.length) % CHIPS.length],
      usd_hr: 5 + (index % 7) / 4,
      kind: index % 5 === 4 ? "spot" : "on-demand",
      ...origin,
    })),
    providers: Object.fromEntries(
      PROVIDERS.map((id) => [id, { ok: true, stale: false, ...origin }]),
    ),
  };
}

function openRouter(): unknown {
  const data = models("street:", OPEN_ROUTER_MODELS).map(({ id, input, output }) => ({
    id,
    name: id,
    description: "A model.".repeat(80),
    architecture: { input_modalities: ["text", "image"], output_modalities: ["text"] },
    pricing: { prompt: (input / 1e6).toFixed(12), completion: (output / 1e6).toFixed(12) },
    top_provider: { context_length: 131_072, is_moderated: false },
    supported_parameters: range(40).map((index) => `parameter_${index}`),
  }));
  return { data, links: { next: null } };
}

/** In the order of FEEDS. */
export function sampleFeeds(day: string): string[] {
  return [genaiPrices(), gpuRentalPrices(day), openRouter()].map((json) => JSON.stringify(json));
}
