/** One steady month of one kind of provisioned unit. The rung always holds some. */
import { calc, ceil, highest, max, mean, passed, round, sum } from "../../calc";
import { bestSize } from "../commitment/best-size";
import { hybridCost } from "../commitment/hybrid";
import { HOURS_PER_MONTH, TIE } from "../units";
import { offer } from "../vocabulary/offer";
import { sourcing } from "../vocabulary/sourcing";
import { load } from "./demand";

export const legSettings = {
  unitCapacity: offer.unitCapacity,
  unitCost: offer.unitCost,
  commitDiscount: offer.commitDiscount,
  burstLoss: offer.burstLoss,
  minimumUnits: offer.minimumUnits,
  unitIncrement: offer.unitIncrement,
  unitsHeld: offer.unitsHeld,
  overflowAllowed: offer.overflowAllowed,
  sizeToPeak: sourcing.sizeToPeak,
};

export const legMonth = calc(
  "Provisioned leg",
  {
    ...legSettings,
    load,
    tokens: passed("Weighted tokens", "per month"),
    price: passed("Overflow price", "per M weighted tokens"),
  },
  (inputs) => {
    const { load, tokens, minimumUnits, unitIncrement, unitsHeld } = inputs;
    // Scaling the capacity and the price to the shape costs the same as scaling the shape.
    /** Weighted tokens for each unit of the shape [tokens] */
    const scale = tokens > 0 ? tokens / HOURS_PER_MONTH / mean(load) : 1;
    /** Load that one unit serves [scale of the shape] */
    const reach = tokens > 0 ? (inputs.unitCapacity * (1 - inputs.burstLoss)) / scale : 1;
    /** Cost of a unit [per hour] */
    const rate = tokens > 0 ? inputs.unitCost * (1 - inputs.commitDiscount) : 1;
    /** Overflow price [per M of the shape] */
    const overflowPrice = inputs.price * scale;
    /** Smallest size with a purchase [units] */
    const first = minimumUnits > unitsHeld ? minimumUnits : unitsHeld + unitIncrement;

    /** Least cost with a purchase */
    const cheapest = bestSize({
      demand: load,
      unitCapacity: reach,
      unitCost: rate,
      overflowPrice,
      minimum: first,
      increment: unitIncrement,
    });
    /** With the units held */
    const asHeld = hybridCost({
      demand: load,
      units: unitsHeld,
      unitCapacity: reach,
      unitCost: rate,
      overflowPrice,
    });
    /** Least-cost size [units] */
    const leastCostUnits =
      unitsHeld > 0 && (cheapest.best === 0 || asHeld.cost <= cheapest.leastCost * (1 + TIE))
        ? unitsHeld
        : max(first, cheapest.best);
    /** Units that the busiest hour fills [units] */
    const busiest = highest(load) / reach;
    /** Peak size [units] */
    const peakUnits =
      unitsHeld > 0 && round(busiest - unitsHeld, 9) <= 0
        ? unitsHeld
        : first + ceil(max(0, busiest - first) / unitIncrement) * unitIncrement;
    /** Units [units] */
    const units =
      tokens === 0 ? 0 : inputs.sizeToPeak || !inputs.overflowAllowed ? peakUnits : leastCostUnits;

    /** With those units */
    const hybrid = hybridCost({
      demand: load,
      units,
      unitCapacity: reach,
      unitCost: rate,
      overflowPrice,
    });
    /** Cost of the units not yet held [per month] */
    const newSpend = max(0, units - unitsHeld) * rate * HOURS_PER_MONTH;
    /** Overflow [weighted tokens per month] */
    const overflow = (tokens * hybrid.overflowTokens) / sum(load);
    /** Capacity [weighted tokens per month] */
    const capacity = units * inputs.unitCapacity * HOURS_PER_MONTH;
    return { units, newSpend, overflow, capacity };
  },
);
