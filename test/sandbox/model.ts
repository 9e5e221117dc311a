/** Builds, through Office.js, a small workbook that uses everything a file has to carry. */
export function buildModel() {
  return Excel.run(async (context) => {
    const { worksheets, names, settings } = context.workbook;
    const sheet = worksheets.add("Q1, 'plan");
    const range = (address: string) => sheet.getRange(address);
    range("A1:C5").values = [
      ["Month", "Tokens", "Cap"],
      ["January", 10, 25],
      ["February", 20, 25],
      ["March", 30, 25],
      ["April", -5, 25],
    ];
    names.add("Tokens", range("B2:B5"), "In millions");
    sheet.names.add("Rate", "=2").visible = false;
    range("E1:E11").formulas = [
      ["=CPST.TOTAL(Tokens)*Rate"],
      ["=CPST.SCALE(Tokens,2)"],
      [null],
      [null],
      [null],
      ["=SUM(E2:E4)"],
      ["=MAX(B2:B5*2)"],
      ['="007"'],
      ["'=not a formula"],
      ["=B2>5"],
      ["=SUMPRODUCT(--(B2:B5>15))"],
    ];
    range("F1:F3").formulas = [["=ROWS(E2#)"], ["=LET(x,B2,x+1)"], ['=CPST.BROKEN("text")']];
    range("A7").hyperlink = { documentReference: "Sheet1!A1", textToDisplay: "Back" };
    range("A8:C8").merge();
    range("A8").values = [["A note that is long enough to wrap onto a second line"]];

    const header = range("A1:C1").format;
    header.font.set({ bold: true, color: "#FFFFFF", size: 12 });
    header.fill.color = "#1F3864";
    header.borders.getItem("EdgeBottom").set({ weight: "Medium", color: "#FF0000" });
    range("A8:C8").format.set({ wrapText: true, verticalAlignment: "Top", rowHeight: 33 });
    range("A2").format.set({ horizontalAlignment: "Left", indentLevel: 1, columnWidth: 90 });
    range("B2:B5").numberFormat = [["$#,##0.00"]];
    range("B2:B5").format.protection.locked = false;
    range("C2").dataValidation.rule = { list: { source: "25,50", inCellDropDown: true } };
    const over = range("B2:B5").conditionalFormats.add("Custom").custom;
    over.rule.formula = "=B2>$C2";
    over.format.fill.color = "#FFC7CE";

    const types = ["ColumnClustered", "BarStacked", "AreaStacked", "XYScatterLines"] as const;
    types.forEach((type, index) => {
      const chart = sheet.charts.add(
        type,
        range(type === "XYScatterLines" ? "B1:C5" : "A1:B5"),
        "Columns",
      );
      chart.name = type;
      chart.title.text = `${type} of tokens`;
      chart.axes.categoryAxis.title.text = "Month of year";
      chart.axes.valueAxis.title.text = "Millions";
      chart.axes.valueAxis.numberFormat = '0"M"';
      const [row, column] = [12 + 13 * Math.floor(index / 2), 6 * (index % 2)];
      chart.setPosition(sheet.getCell(row, column), sheet.getCell(row + 11, column + 4));
      if (type === "XYScatterLines") return;
      const cap = chart.series.add("Ceiling");
      cap.setValues(range("C2:C5"));
      cap.setXAxisValues(range("A2:A5"));
      if (index === 0) cap.chartType = "Line";
      chart.series.getItemAt(0).format.fill.setSolidColor("#1F3864");
      chart.series.getItemAt(0).hasDataLabels = index === 0;
    });

    sheet.set({ tabColor: "#00B050", showGridlines: false });
    sheet.freezePanes.freezeRows(1);
    sheet.pageLayout.set({
      orientation: "Landscape",
      zoom: { horizontalFitToPages: 1, verticalFitToPages: 1 },
    });
    sheet.pageLayout.setPrintArea("A1:L38");
    sheet.pageLayout.setPrintTitleRows("1:1");
    sheet.pageLayout.headersFooters.defaultForAllPages.centerFooter = "Page &P";
    sheet.activate();
    settings.add("undo", { text: 'a "quoted" <tag>\n' });
  });
}
