/** What one leg serves and costs over some months, at a given size. */
import {
  calc,
  count,
  max,
  mean,
  passed,
  sum,
  sumAbove,
  sumAboveEach,
  sumProduct,
} from "../../calc";
import { leg } from "./leg";
import { priceShare } from "./leg-size";
import { costWeights, presentWeights, scales, tokenWeights } from "./timeline";

export const monthColumns = { scales, tokenWeights, costWeights, presentWeights };

export const legUse = calc(
  "Leg use",
  {
    demand: leg.demand,
    share: leg.share,
    reach: leg.reach,
    ...monthColumns,
    priceShare,
    total: passed("Units in place", "units"),
  },
  (inputs) => {
    const { demand, share, reach, total, priceShare } = inputs;
    const { scales, tokenWeights, costWeights, presentWeights } = inputs;
    /** Mean past demand [weighted tokens per hour] */
    const hourly = share * mean(demand);
    /** Weight of one past hour */
    const hourWeight = share / count(demand);
    /** Demand [weighted tokens] */
    const tokens = hourly * sum(tokenWeights);
    /** Overflow [weighted tokens] */
    const overflow =
      total > 0 ? hourWeight * sumAboveEach(demand, total * reach, scales, tokenWeights) : tokens;
    /** Capacity [weighted tokens] */
    const capacity = total * reach * share * sumProduct(scales, tokenWeights);
    /** Its value at the on-demand price [money] */
    const capacityValue = total * reach * share * sumProduct(scales, costWeights);
    /** Present value of that [money] */
    const presentCapacity = total * reach * share * sumProduct(scales, presentWeights);
    /** Served [weighted tokens] */
    const served = max(0, tokens - overflow);
    /** Cost all on demand [money] */
    const onDemandCost = hourly * sum(costWeights);
    /** Its present value [money] */
    const presentOnDemand = hourly * sum(presentWeights);
    // With no units nothing overflows to a cheaper model: it is all plain on-demand.
    /** Overflow cost [money] */
    const overflowCost =
      total > 0
        ? priceShare * hourWeight * sumAboveEach(demand, total * reach, scales, costWeights)
        : onDemandCost;
    /** Present overflow cost [money] */
    const presentOverflow =
      total > 0
        ? priceShare * hourWeight * sumAboveEach(demand, total * reach, scales, presentWeights)
        : presentOnDemand;
    return {
      tokens,
      overflow,
      capacity,
      capacityValue,
      presentCapacity,
      served,
      onDemandCost,
      presentOnDemand,
      overflowCost,
      presentOverflow,
    };
  },
);

/** One month of the same. */
export const legMonth = calc(
  "Leg month",
  {
    demand: leg.demand,
    share: leg.share,
    reach: leg.reach,
    priceShare,
    total: passed("Units in place", "units"),
    scale: passed("Scale of a unit against past demand", "ratio"),
  },
  ({ demand, share, reach, priceShare, total, scale }) => {
    /** Overflow in a mean past hour [weighted tokens per hour] */
    const overflow =
      share > 0 ? (share * sumAbove(demand, total * reach * scale)) / count(demand) : 0;
    /** The same, counted at the full price [weighted tokens per hour] */
    const charged = overflow * (total > 0 ? priceShare : 1);
    /** Capacity against a past hour [weighted tokens per hour] */
    const capacity = total * reach * share * scale;
    return { overflow, charged, capacity };
  },
);
