import { makeStyles, Spinner, Text, tokens } from "@fluentui/react-components";
import { lazy, type ReactElement, Suspense } from "react";
import { Legend } from "./Legend";
import type { ChartSpec } from "./types";

// The chart library is larger than the rest of the pane, so it loads with the first chart.
const Plot = lazy(() => import(/* webpackChunkName: "charts" */ "./Plot"));

const PLOT_HEIGHT_PX = 260;
const BAR_HEIGHT_PX = 26;
const BAR_AXIS_HEIGHT_PX = 80;

const useStyles = makeStyles({
  figure: { margin: 0, minWidth: 0, display: "grid", rowGap: tokens.spacingVerticalXS },
  plot: { minWidth: 0 },
});

/** A titled chart that fills the pane's width and follows its theme. */
export function Chart(spec: ChartSpec): ReactElement {
  const styles = useStyles();
  const height =
    spec.kind === "bar" ? BAR_AXIS_HEIGHT_PX + BAR_HEIGHT_PX * spec.bars.length : PLOT_HEIGHT_PX;
  return (
    <figure className={styles.figure} aria-label={spec.title}>
      <figcaption>
        <Text weight="semibold">{spec.title}</Text>
      </figcaption>
      <div className={styles.plot} style={{ height }}>
        <Suspense fallback={<Spinner size="small" label="Loading the chart" />}>
          <Plot {...spec} />
        </Suspense>
      </div>
      <Legend {...spec} />
    </figure>
  );
}
