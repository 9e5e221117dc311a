/** Draws the active sheet's charts in a layer over Univer's grid. */
import { Chart as Drawing, registerables } from "chart.js";
import dataLabels from "chartjs-plugin-datalabels";
import type { Chart } from "../workbook/chart";
import type { Sheet } from "../workbook/sheet";
import { toPixels } from "../workbook/style";
import type { Workbook } from "../workbook/workbook";
import { cellsOf, chartConfig } from "./chart-config";
import type { Grid } from "./grid";

Drawing.register(...registerables, dataLabels);

interface Shown {
  frame: HTMLElement;
  drawing: Drawing;
  signature: string;
}

export class ChartLayer {
  private readonly layer = document.body.appendChild(
    Object.assign(document.createElement("div"), { id: "charts" }),
  );
  private readonly shown = new Map<Chart, Shown>();

  constructor(private readonly grid: Grid) {}

  draw(book: Workbook): void {
    const sheet = book.activeSheet;
    const signatureOf = (chart: Chart): string =>
      JSON.stringify([
        chart,
        chart.series.map(({ values, categories }) => [
          cellsOf(book, values),
          cellsOf(book, categories),
        ]),
      ]);
    for (const [chart, { frame, drawing, signature }] of this.shown) {
      if (sheet.charts.includes(chart) && signature === signatureOf(chart)) continue;
      drawing.destroy();
      frame.remove();
      this.shown.delete(chart);
    }
    for (const chart of sheet.charts.filter((other) => !this.shown.has(other))) {
      const frame = this.layer.appendChild(document.createElement("div"));
      const canvas = frame.appendChild(
        Object.assign(document.createElement("canvas"), {
          role: "img",
          ariaLabel: chart.title.text,
        }),
      );
      this.place(sheet, chart, frame);
      this.shown.set(chart, {
        frame,
        drawing: new Drawing(canvas, chartConfig(book, chart)),
        signature: signatureOf(chart),
      });
    }
    this.follow(sheet);
  }

  /** Moves the charts to where their cells now are on the screen. */
  follow(sheet: Sheet): void {
    for (const [chart, { frame }] of this.shown) this.place(sheet, chart, frame);
  }

  private place(sheet: Sheet, chart: Chart, frame: HTMLElement): void {
    const window = this.grid.scrollingPart();
    if (!window) return;
    const onScreen = (topPt: number, leftPt: number): { x: number; y: number } => {
      const { row, column, downPt, acrossPt } = sheet.cellUnder(topPt, leftPt);
      const { x, y } = this.grid.boxOf(row, column);
      return { x: x + toPixels(acrossPt) - window.x, y: y + toPixels(downPt) - window.y };
    };
    const from = onScreen(chart.top, chart.left);
    const to = onScreen(chart.top + chart.height, chart.left + chart.width);
    position(this.layer, window);
    position(frame, new DOMRect(from.x, from.y, to.x - from.x, to.y - from.y));
  }
}

function position({ style }: HTMLElement, { x, y, width, height }: DOMRect): void {
  Object.assign(style, {
    left: `${x}px`,
    top: `${y}px`,
    width: `${width}px`,
    height: `${height}px`,
  });
}
