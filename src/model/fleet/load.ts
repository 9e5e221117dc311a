import { calc, highest, max, mean, refuse, seriesPair } from "../../calc";
import { DAYS_PER_WEEK, MAX_TRAILING_ZEROS } from "../units";
import { fleet } from "../vocabulary/fleet";

const WEEKEND_DAYS = 2;

export const loadInputs = {
  demandShape: seriesPair(
    "demand_shape",
    "any scale",
    "Demand over time, such as CPST_Shape. Two columns are weekday and weekend.",
    { maxTrailingZeros: MAX_TRAILING_ZEROS },
  ),
  weightWeekends: fleet.weightWeekends,
  peakUtilization: fleet.peakUtilization,
  sellableShare: fleet.sellableShare,
  spareFillRate: fleet.spareFillRate,
};

export const fleetLoad = calc(
  "Fleet load",
  loadInputs,
  ({ demandShape, weightWeekends, peakUtilization, sellableShare, spareFillRate }) => {
    /** Weight of the weekend [share] */
    const weekendWeight = weightWeekends && demandShape.paired ? WEEKEND_DAYS / DAYS_PER_WEEK : 0;
    /** Peak of the shape */
    const peak = max(
      highest(demandShape.first),
      weekendWeight > 0 ? highest(demandShape.second) : 0,
    );
    if (peak === 0) refuse("demand_shape is all zeros or blanks; it must have a value above 0.");
    /** Mean of the shape */
    const meanShape =
      (1 - weekendWeight) * mean(demandShape.first) + weekendWeight * mean(demandShape.second);
    /** Average utilization [share] */
    const utilization = (peakUtilization * meanShape) / peak;
    /** Spot volume, of nameplate [share] */
    const spotFill = max(0, sellableShare - utilization) * spareFillRate;
    return { weekendWeight, peak, utilization, spotFill };
  },
);
