import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Command } from "commander";
import { openSandbox } from "../../sandbox/headless";
import { openFiles } from "../../src/cli/usage";
import { makeDiligenceCopy } from "../../src/diligence/copy";
import { demandFromUsage, sampleDemand } from "../../src/usage/demand";
import { importUsage } from "../../src/usage/import";
import { buildBoardModel } from "./build";

const START_SHEET = "Sheet1";

async function writeExample(paths: string[], { out }: { out: string }): Promise<void> {
  const demand =
    paths.length > 0
      ? demandFromUsage(await importUsage(await openFiles(paths)))
      : await sampleDemand();
  const book = await openSandbox({ functions: true, sheets: [START_SHEET] });
  try {
    await buildBoardModel(demand);
    await Excel.run(async (context) => context.workbook.worksheets.getItem(START_SHEET).delete());
    const errors = await book.errors();
    const model = await book.save();
    const { bytes, summary } = makeDiligenceCopy(model);
    mkdirSync(out, { recursive: true });
    writeFileSync(join(out, "board-model.xlsx"), model);
    writeFileSync(join(out, "board-model-diligence.xlsx"), bytes);

    console.log(await book.text("Summary!A3"));
    console.log(await book.text("Summary!A2"));
    console.log(
      `Wrote both workbooks to ${out}: ${summary.liveCalls} calls live, ${summary.frozenCalls} frozen.`,
    );
    if (errors.length > 0)
      throw new Error(`${errors.length} cells are in error, first ${JSON.stringify(errors[0])}`);
  } finally {
    book.dispose();
  }
}

const program = new Command("example")
  .description("Builds the board model and its diligence copy, with no Excel.")
  .requiredOption("--out <dir>", "the folder to write")
  .argument("[files...]", "usage files; the generated sample if there are none")
  .action(writeExample);

program.parseAsync().catch((error: Error) => program.error(`example: ${error.message}`));
