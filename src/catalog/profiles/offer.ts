import type { Profile } from "../types";
import { cloudOffers } from "./offer-clouds";
import { gpuHourOffers } from "./offer-gpu-hours";
import { openAiOffers } from "./offer-openai";

export const OFFER_PROFILES: readonly Profile[] = [
  ...cloudOffers(),
  ...openAiOffers(),
  ...gpuHourOffers(),
];
