import type { Feed } from "./feed";
import { genaiPrices } from "./genai-prices";
import { gpuRentalPrices } from "./gpu-rental-prices";
import { openRouter } from "./open-router";

export const FEEDS: readonly Feed[] = [genaiPrices, gpuRentalPrices, openRouter];
