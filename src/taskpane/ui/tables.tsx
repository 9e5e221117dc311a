import { makeStyles, mergeClasses, tokens } from "@fluentui/react-components";
import type { ReactElement, ReactNode } from "react";
import { formatValue } from "./format";

const useStyles = makeStyles({
  scroller: { overflowX: "auto" },
  table: {
    width: "100%",
    borderCollapse: "collapse",
    fontSize: tokens.fontSizeBase200,
    lineHeight: tokens.lineHeightBase200,
    fontVariantNumeric: "tabular-nums",
    "& th, & td": {
      padding: "5px 4px",
      verticalAlign: "top",
      borderBottom: `1px solid ${tokens.colorNeutralStroke3}`,
    },
    "& th": { fontWeight: "inherit" },
    "& thead th": {
      verticalAlign: "bottom",
      fontWeight: tokens.fontWeightSemibold,
      borderBottomColor: tokens.colorNeutralStroke1,
    },
  },
  left: { textAlign: "left" },
  right: { textAlign: "right" },
  marked: { backgroundColor: tokens.colorBrandBackground2, fontWeight: tokens.fontWeightSemibold },
  quiet: { display: "block", color: tokens.colorNeutralForeground2, fontSize: "11px" },
});

interface DataTableProps {
  /** What the table is, for screen readers. */
  readonly label: string;
  readonly header?: readonly string[];
  /** The first cell of a row names it. Numbers are formatted; anything else is shown as it is. */
  readonly rows: readonly (readonly ReactNode[])[];
  /** How many columns, from the left, hold text. The rest align right. */
  readonly textColumns?: number;
  /** The index of a row to highlight. */
  readonly marked?: number;
}

/** Scrolls sideways if it is wider than the pane. */
export function DataTable(props: DataTableProps): ReactElement {
  const { label, header, rows, textColumns = 1, marked } = props;
  const styles = useStyles();
  const align = (column: number): string => (column < textColumns ? styles.left : styles.right);
  const shown = (cell: ReactNode): ReactNode =>
    typeof cell === "object" ? cell : formatValue(cell);
  return (
    <div className={styles.scroller} role="group" aria-label={label} tabIndex={0}>
      <table className={styles.table} aria-label={label}>
        {header && (
          <thead>
            <tr>
              {header.map((text, column) => (
                <th key={column} scope="col" className={align(column)}>
                  {text}
                </th>
              ))}
            </tr>
          </thead>
        )}
        <tbody>
          {rows.map(([name, ...cells], row) => (
            <tr key={row} className={mergeClasses(row === marked && styles.marked)}>
              <th scope="row" className={align(0)}>
                {shown(name)}
              </th>
              {cells.map((cell, index) => (
                <td key={index} className={align(index + 1)}>
                  {shown(cell)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** A table cell with a second, quieter line. */
export function TwoLines({ main, detail }: { main: ReactNode; detail?: ReactNode }): ReactElement {
  const styles = useStyles();
  return (
    <>
      {main}
      {detail && <span className={styles.quiet}>{detail}</span>}
    </>
  );
}

/** A value over its unit. A share shows as a percentage and needs none. */
export function Quantity({ value, unit }: { value: unknown; unit: string }): ReactElement {
  const showsUnit = typeof value === "number" && unit !== "share";
  return <TwoLines main={formatValue(value, unit)} detail={showsUnit && unit} />;
}

interface ResultTableProps extends Pick<DataTableProps, "label" | "marked"> {
  /** Rows of label, value and unit, as a report function gives them. */
  readonly rows: readonly (readonly unknown[])[];
}

export function ResultTable({ rows, ...rest }: ResultTableProps): ReactElement {
  const cells = rows.map(([label, value, unit = ""]) => [
    String(label),
    <Quantity value={value} unit={String(unit)} />,
  ]);
  return <DataTable {...rest} rows={cells} />;
}
