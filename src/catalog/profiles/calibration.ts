/** Dated fits of the serving forecast, each with its provenance. `npm run calibrate` makes one. */
import type { NumberInput } from "../../calc/inputs";
import {
  assumedConstants,
  bandConstants,
  calibration,
  errorOn,
  latencyConstants,
  provenance,
  stepConstants,
} from "../../model/vocabulary/calibration";
import { serving } from "../../model/vocabulary/serving";
import { byDefault, row } from "../rows";
import firstFit from "../tables/calibration-2026-12-25.json";
import type { Profile, Provenance, Row } from "../types";

type Fit = typeof firstFit;

const DATA = "SemiAnalysis InferenceX";

const ASSUMED = [
  ...Object.values(assumedConstants),
  serving.usableMemoryShare,
  serving.networkGbS,
  serving.networkUs,
];

/** Newest first. The oldest holds the functions' defaults. */
export const CALIBRATION_PROFILES: readonly Profile[] = [
  calibrationProfile("2026-12-25", firstFit),
];

function percent(share: number): string {
  return `${(100 * share).toFixed(1)}%`;
}

function calibrationProfile(date: string, fit: Fit): Profile {
  const { data, heldOut } = fit;
  const title = `Serving fit of ${date}`;
  const measured = (source: string): Provenance => ({ source, asOf: date, basis: "measured" });
  const errorRow = (input: NumberInput, error: Fit["heldOut"]["throughput"]): Row =>
    row(
      input,
      error.median,
      measured(`Median of ${error.rows} rows, pairs held out; p90 ${percent(error.p90)}`),
    );
  const constantRows = (inputs: Record<string, NumberInput>, source: string): Row[] =>
    Object.entries(inputs).map(([key, input]) =>
      row(input, fit.constants[key as keyof Fit["constants"]], measured(source)),
    );
  return {
    id: `calibration-${date}`,
    kind: "calibration",
    title,
    summary: `Constants, errors and limits of the serving forecast, from ${data.rows} measurements.`,
    rows: [
      row(provenance.calibrationName, title, measured("Fitted by CPST: see docs/serving.md")),
      row(provenance.credit, DATA, measured("Published benchmark runs; only figures were used")),
      row(provenance.runs, `${data.firstRun} to ${data.lastRun}`, measured(DATA)),
      row(provenance.rowCount, data.rows, measured(`${DATA}; no outlier was dropped`)),
      row(provenance.pairCount, data.pairs, measured(DATA)),
      row(
        provenance.tailLimit,
        "Steady load only",
        measured("A fixed number of similar requests was in flight. Bursts give a longer tail"),
      ),
      row(
        provenance.notCovered,
        "Racks, long contexts, other chips",
        measured("Nor speculation, cached input, split prefill and decode, or other models"),
      ),
      errorRow(provenance.heldOutError, heldOut.throughput),
      errorRow(provenance.measuredError, heldOut.withMeasurement),
      errorRow(provenance.firstTokenError, heldOut.firstToken),
      errorRow(provenance.tailError, heldOut.tail),
      row(provenance.bandCoverage, fit.coverage.band, measured("Each pair in the others' band")),
      ...Object.entries({ ...fit.byModel, ...fit.byChip }).map(([id, error]) =>
        errorRow(errorOn(id), error),
      ),
      ...constantRows({ ...stepConstants, ...latencyConstants }, `Curve fit to ${DATA}`),
      ...constantRows(bandConstants, "10th or 90th percentile of held-out errors"),
      row(calibration.measuredContextTokens, data.longestContext, measured(DATA)),
      ...ASSUMED.map((input) => byDefault(input, "A judgment: the measurements cannot settle it")),
    ],
  };
}
