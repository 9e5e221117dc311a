/** An offer has one leg, or two when input and output units are bought apart. */
import { calc, passed, refuse, series, seriesPair, sum, toggle } from "../../calc";
import { offer } from "../vocabulary/offer";
import { MAX_TRAILING_ZEROS } from "../units";

export const hourlyDemand = seriesPair(
  "demand",
  "weighted tokens per hour",
  "A row or column of hours, never raw tokens. Two columns are the input leg and the output leg.",
  { maxTrailingZeros: MAX_TRAILING_ZEROS },
);

export const legInputs = {
  demand: hourlyDemand,
  offerKind: offer.offerKind,
  unitCapacity: offer.unitCapacity,
  unitCost: offer.unitCost,
  commitDiscount: offer.commitDiscount,
  burstLoss: offer.burstLoss,
  minimumUnits: offer.minimumUnits,
  unitIncrement: offer.unitIncrement,
  unitsHeld: offer.unitsHeld,
  outputLegShare: offer.outputLegShare,
  outputUnitCapacity: offer.outputUnitCapacity,
  outputUnitCost: offer.outputUnitCost,
  minimumOutputUnits: offer.minimumOutputUnits,
  outputUnitIncrement: offer.outputUnitIncrement,
  outputUnitsHeld: offer.outputUnitsHeld,
};

/** What `offerLeg` hands to the calculations of one leg. */
export const leg = {
  demand: series("Demand", "tokens per hour", "The leg's series of past hours."),
  share: passed("Leg's share of the series", "share"),
  reach: passed("Reach of a unit", "tokens of the series per hour"),
  rate: passed("Unit cost after discount", "per unit-hour"),
  held: passed("Units held", "units"),
  smallest: passed("Smallest purchase", "units"),
  step: passed("Increment", "units"),
};

export const offerLeg = calc(
  "Offer leg",
  { ...legInputs, isOutput: toggle("Output leg", "Whether this is the leg of the output units.") },
  (inputs) => {
    const { demand, offerKind, outputLegShare, isOutput } = inputs;
    /** Bought apart */
    const isSplit = offerKind === "input and output";
    if (isSplit && (inputs.outputUnitCapacity === 0 || inputs.outputUnitCost === 0)) {
      refuse(
        "Output unit capacity or Output unit cost is 0; both must be above 0 when Offer kind is input and output.",
      );
    }
    if (isSplit && !demand.paired && outputLegShare === 0) {
      refuse(
        "Output leg share is 0; it must be above 0 when Offer kind is input and output, unless demand has a column for each leg.",
      );
    }
    if (!isSplit && outputLegShare + inputs.outputUnitsHeld > 0) {
      refuse(
        `Output leg share or Output units held is above 0; both must be 0 when Offer kind is ${offerKind}.`,
      );
    }
    if (!isSplit && demand.paired && sum(demand.second) > 0) {
      refuse(
        `demand has two columns; it must be one column of weighted tokens when Offer kind is ${offerKind}.`,
      );
    }
    /** Leg's share of the series [share] */
    const share = isSplit && demand.paired ? 1 : isOutput ? outputLegShare : 1 - outputLegShare;
    /** Usable capacity of a unit [weighted tokens per hour] */
    const usable =
      (isOutput ? inputs.outputUnitCapacity : inputs.unitCapacity) * (1 - inputs.burstLoss);
    /** Reach of a unit [tokens of the series per hour] */
    const reach = share > 0 ? usable / share : 1;
    /** Unit cost after discount [per unit-hour] */
    const rate = (isOutput ? inputs.outputUnitCost : inputs.unitCost) * (1 - inputs.commitDiscount);
    /** Held [units] */
    const held = isOutput ? inputs.outputUnitsHeld : inputs.unitsHeld;
    /** Increment [units] */
    const step = isOutput ? inputs.outputUnitIncrement : inputs.unitIncrement;
    /** Short of the minimum [units] */
    const shortfall = (isOutput ? inputs.minimumOutputUnits : inputs.minimumUnits) - held;
    /** Smallest purchase [units] */
    const smallest = shortfall > 0 ? shortfall : step;
    return { share, reach, rate, held, smallest, step };
  },
);
