import { prices } from "../../model/vocabulary/prices";
import { rental } from "../../model/vocabulary/rental";
import { SPEND_PER_UNIT_HOUR } from "../offer-pricing";
import { byId, rounded, rowOf, sentences } from "../rows";
import { assumed, noted, SOURCES } from "../sources";
import {
  describeRun,
  MEASURED_INPUT_TOKENS,
  MEASURED_OUTPUT_TOKENS,
  MEASUREMENTS,
} from "../tables/measurements";
import {
  AZURE_MODELS,
  AZURE_OPEN_MODELS,
  AZURE_PRICES,
  BEDROCK_PRICES,
  RESERVED_TIER_MODELS,
  SCALE_TIER_COMBINED,
  SCALE_TIER_SEPARATE,
  type UnitPrice,
  type UnitRating,
  VERTEX_MODELS,
  VERTEX_PRICES,
} from "../tables/offers";
import { PRICE_LISTS } from "../tables/price-lists";
import { RENTALS } from "../tables/rentals";
import { monthsTerm, type Term } from "../terms";
import { ENTER_VALUE, type Profile, type Provenance } from "../types";
import { MODEL_PROFILES } from "./model";
import {
  derivedFromPrices,
  type Figures,
  from,
  offerProfile,
  type OfferTerms,
} from "./offer-block";
import { PRICE_PROFILES } from "./prices";
import { RENTAL_PROFILES } from "./rental";

const MINUTES_PER_HOUR = 60;
const HOURS_PER_DAY = 24;
const MONTH = monthsTerm(1);

/** A seller's product, before a model and a term are chosen. */
interface Product extends Pick<OfferTerms, "kind" | "unitName" | "source"> {
  readonly id: string;
  readonly name: string;
}

const AZURE: Product = {
  id: "azure",
  name: "Azure",
  kind: "provisioned",
  unitName: "PTU",
  source: SOURCES.azureSizing,
};
const VERTEX: Product = {
  id: "vertex",
  name: "Google Vertex",
  kind: "provisioned",
  unitName: "GSU",
  source: SOURCES.vertexSizing,
};
const BEDROCK: Product = {
  id: "bedrock",
  name: "AWS Bedrock Reserved",
  kind: "input and output",
  unitName: "1K TPM",
  source: SOURCES.bedrockReserved,
};
const SCALE_TIER: Product = {
  id: "openai-scale",
  name: "OpenAI Scale Tier",
  kind: "provisioned",
  unitName: "token unit",
  source: SOURCES.openAiScaleTier,
};
const RESERVED_TIER: Product = {
  id: "openai-reserved",
  name: "OpenAI Reserved Tier",
  kind: "spend",
  unitName: "USD a minute",
  source: SOURCES.openAiReservedTier,
};
const GUARANTEED: Product = {
  ...RESERVED_TIER,
  id: "openai-guaranteed",
  name: "OpenAI Guaranteed Capacity",
  source: assumed("Reported as a spend commitment of 1 to 3 years"),
};

export const OFFER_PROFILES: readonly Profile[] = [
  ...azureOffers(),
  ...azureOpenModelOffers(),
  ...vertexOffers(),
  ...bedrockOffers(),
  ...scaleTierOffers(),
  ...spendOffers(),
  ...gpuHourOffers(),
];

function listPrices(priceListId: string): Figures {
  const list = byId(PRICE_PROFILES, `prices-${priceListId}`);
  return {
    offerInputPrice: rowOf(list, prices.inputPrice),
    offerCachedPrice: rowOf(list, prices.cachedPrice),
    offerCacheWritePrice: rowOf(list, prices.cacheWritePrice),
    offerOutputPrice: rowOf(list, prices.outputPrice),
  };
}

function tokenOffer(
  product: Product,
  priceListId: string,
  term: Term,
  figures: Figures,
  scope: UnitPrice[0] = "global",
): Profile {
  const [, modelName] = PRICE_LISTS.find(([id]) => id === priceListId)!;
  const local = scope === "global" ? [] : [scope];
  const cost = rounded(Number(figures.unitCost?.value), 4);
  return offerProfile({
    ...product,
    id: [product.id, priceListId, ...local, term.id].join("-").replaceAll(" ", "-"),
    title: [`${modelName} on ${product.name}`, ...local, term.name].join(", "),
    summary: sentences(
      product.kind === "spend"
        ? "A spend commitment, drawn down at list prices. It saves only the discount that you negotiate."
        : `Provisioned capacity at ${cost} USD an hour for each ${product.unitName}.`,
      product.kind === "input and output" && "Input and output units are bought apart.",
      scope !== "global" && "On-demand prices are the global ones; local ones may be higher.",
    ),
    figures: {
      ...listPrices(priceListId),
      ...from(product.source, { termMonths: term.months }),
      ...figures,
    },
  });
}

function ratedOffer(
  product: Product,
  rating: readonly [...UnitRating, ...number[]],
  price: UnitPrice,
  priceSource: Provenance,
  sizes: Figures,
): Profile {
  const [priceListId, tokensPerMinute, outputWeight, cachedWeight, cacheWriteWeight] = rating;
  const [scope, term, unitCost] = price;
  const unitCapacity = tokensPerMinute * MINUTES_PER_HOUR;
  const figures = {
    ...from(product.source, { unitCapacity, outputWeight, cachedWeight, cacheWriteWeight }),
    ...from(priceSource, { unitCost, termMonths: term.months, globalScope: scope === "global" }),
    ...sizes,
  };
  return tokenOffer(product, priceListId, term, figures, scope);
}

function unconfirmed(provenance: Provenance): Provenance {
  return { ...noted(provenance, "Not confirmed for this model"), basis: "assumed" };
}

function azureOffers(): Profile[] {
  return AZURE_MODELS.flatMap((rating) =>
    AZURE_PRICES.map((price) => {
      const regionalStep = rating[5];
      const [minimumUnits, unitIncrement] =
        price[0] === "regional" ? [regionalStep, regionalStep] : [15, 5];
      const sizes = from(AZURE.source, { minimumUnits, unitIncrement });
      return ratedOffer(AZURE, rating, price, SOURCES.azurePrices, sizes);
    }),
  );
}

function azureOpenModelOffers(): Profile[] {
  const globalPrices = AZURE_PRICES.filter(([scope]) => scope === "global");
  return AZURE_OPEN_MODELS.flatMap((rating) => {
    const [priceListId, , , , , minimumUnits, unitIncrement] = rating;
    const isLlama = priceListId === "llama-3.3-70b";
    const priceSource = isLlama ? SOURCES.azurePrices : unconfirmed(SOURCES.azurePrices);
    const sizes = {
      ...from(AZURE.source, { minimumUnits, unitIncrement }),
      ...from(assumed("Reported to have no spillover"), {
        overflowAllowed: /^(llama|deepseek)/.test(priceListId) ? false : null,
      }),
    };
    return globalPrices.map((price) => ratedOffer(AZURE, rating, price, priceSource, sizes));
  });
}

function vertexOffers(): Profile[] {
  return VERTEX_MODELS.flatMap((rating) => {
    const [priceListId, , , , , minimumUnits] = rating;
    const sizes = from(VERTEX.source, { minimumUnits, unitIncrement: 1 });
    // The regional prices are published for Gemini 3 and later only.
    const sold = VERTEX_PRICES.filter(
      ([scope]) => scope === "global" || priceListId.startsWith("gemini-3"),
    );
    return sold.map((price) => {
      const list = price[0] === "global" ? SOURCES.vertexPrices : SOURCES.vertexRegionalPrices;
      const priceSource = priceListId.startsWith("claude") ? unconfirmed(list) : list;
      return ratedOffer(VERTEX, rating, price, priceSource, sizes);
    });
  });
}

/** For sellers who do not publish what cached input weighs. */
function cachedAtPriceRatio(priceListId: string): Figures {
  const { offerCachedPrice, offerInputPrice } = listPrices(priceListId);
  const cachedWeight = Number(offerCachedPrice?.value) / Number(offerInputPrice?.value);
  return from(assumed("Not published: the ratio of the prices"), { cachedWeight });
}

/** Output capacity starts in raw tokens, at a weight of 1; repricing weighs it. */
function separateUnits(product: Product, priceListId: string, input: Leg, output: Leg): Figures {
  return {
    ...cachedAtPriceRatio(priceListId),
    ...from(derivedFromPrices(listPrices(priceListId)), { outputWeight: 1, outputLegShare: 0 }),
    ...from(product.source, {
      unitCapacity: input.tokensPerMinute * MINUTES_PER_HOUR,
      unitCost: input.perHour,
      outputUnitCost: output.perHour,
    }),
    ...from(
      noted(product.source, `${output.tokensPerMinute} tokens a minute, times Output weight`),
      {
        outputUnitCapacity: output.tokensPerMinute * MINUTES_PER_HOUR,
      },
    ),
    ...from(assumed("None was published"), { minimumOutputUnits: 1 }),
  };
}

interface Leg {
  readonly tokensPerMinute: number;
  readonly perHour: number;
}

function bedrockOffers(): Profile[] {
  const leg = (perHour: number): Leg => ({ tokensPerMinute: 1000, perHour });
  return BEDROCK_PRICES.map(([priceListId, term, input, output]) =>
    tokenOffer(BEDROCK, priceListId, term, {
      ...separateUnits(BEDROCK, priceListId, leg(input), leg(output)),
      ...from(BEDROCK.source, {
        minimumUnits: 100,
        minimumOutputUnits: 10,
        cacheWriteWeight: 1,
        globalScope: true,
      }),
    }),
  );
}

function scaleTierOffers(): Profile[] {
  const combined = SCALE_TIER_COMBINED.map(([priceListId, perDay]) =>
    tokenOffer(SCALE_TIER, priceListId, MONTH, {
      ...cachedAtPriceRatio(priceListId),
      ...from(SCALE_TIER.source, {
        unitCapacity: 50_000 * MINUTES_PER_HOUR,
        unitCost: perDay / HOURS_PER_DAY,
        outputWeight: 6,
      }),
    }),
  );
  const product: Product = { ...SCALE_TIER, kind: "input and output" };
  const leg = (tokensPerMinute: number, perDay: number): Leg => ({
    tokensPerMinute,
    perHour: perDay / HOURS_PER_DAY,
  });
  const separate = SCALE_TIER_SEPARATE.map(([id, inputTpm, inputPerDay, outputTpm, outputPerDay]) =>
    tokenOffer(
      product,
      id,
      MONTH,
      separateUnits(product, id, leg(inputTpm, inputPerDay), leg(outputTpm, outputPerDay)),
    ),
  );
  return [...combined, ...separate];
}

function spendOffers(): Profile[] {
  return RESERVED_TIER_MODELS.flatMap((priceListId) => {
    const drawnAtList = {
      ...from(derivedFromPrices(listPrices(priceListId)), {
        unitCapacity: 1,
        outputWeight: 1,
        cachedWeight: 1,
        cacheWriteWeight: 1,
      }),
      ...from(RESERVED_TIER.source, { unitCost: SPEND_PER_UNIT_HOUR }),
    };
    return [
      tokenOffer(RESERVED_TIER, priceListId, MONTH, {
        ...drawnAtList,
        ...from(assumed("No minimum term was published"), { termMonths: 1 }),
      }),
      tokenOffer(GUARANTEED, priceListId, monthsTerm(12), {
        ...drawnAtList,
        ...from(assumed("Not published: enter your quote"), { commitDiscount: ENTER_VALUE }),
        ...from(assumed("Drawn down hour by hour here; a pool over the term loses less"), {
          burstLoss: 0,
          minimumUnits: 0,
          unitIncrement: 0.01,
        }),
      }),
    ];
  });
}

/** Reserved chips that overflow to the same provider's on-demand chips, at one measured run. */
function gpuHourOffers(): Profile[] {
  const runs = MEASUREMENTS.filter((run) => run.modelId === "glm-5.2");
  return runs.flatMap((run) => {
    const measured = describeRun(run);
    const modelName = byId(MODEL_PROFILES, run.modelId).title;
    const unitCapacity = run.totalTpsPerChip * 3600;
    const ladder = RENTALS.find(
      ([chipId, providerId]) => chipId === run.chipId && providerId === "verda",
    );
    return Object.keys(ladder?.[3] ?? {}).map((months) => {
      const suffix = `${run.chipId}-verda-${monthsTerm(Number(months)).id}`;
      const rented = byId(RENTAL_PROFILES, `rental-${suffix}`);
      const onDemand = rowOf(rented, rental.onDemandRate);
      const { source, asOf, basis } = onDemand;
      const price = (Number(onDemand.value) / unitCapacity) * 1e6;
      return offerProfile({
        id: `gpu-${run.modelId}-${suffix}`,
        title: `${modelName} on ${rented.title}`,
        summary: `Reserved GPU hours that overflow to on-demand chips. The capacity holds only near the measured ${MEASURED_INPUT_TOKENS} tokens in and ${MEASURED_OUTPUT_TOKENS} out.`,
        kind: "GPU hours",
        unitName: "chip",
        source: SOURCES.reservedRates,
        figures: {
          unitCost: rowOf(rented, rental.reservedRate),
          termMonths: rowOf(rented, rental.reservedTermMonths),
          ...from(measured, {
            unitCapacity,
            offerInputPerOutput: MEASURED_INPUT_TOKENS / MEASURED_OUTPUT_TOKENS,
          }),
          ...from(assumed("Whole replicas of the model"), {
            minimumUnits: run.chips,
            unitIncrement: run.chips,
          }),
          ...from(assumed("The run counts every token alike"), {
            outputWeight: 1,
            cachedWeight: 1,
            cacheWriteWeight: 1,
          }),
          ...from(assumed("Chips stay in the region where you rent them"), { globalScope: false }),
          ...from(
            noted({ source, asOf, basis }, `${onDemand.value} a chip-hour over Unit capacity`),
            {
              offerInputPrice: price,
              offerCachedPrice: price,
              offerCacheWritePrice: price,
              offerOutputPrice: price,
            },
          ),
        },
      });
    });
  });
}
