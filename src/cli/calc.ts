import type { Command } from "commander";
import { describeCell, type Cell } from "../calc/cells";
import { Problem } from "../calc/problem";
import { evaluateFormula } from "./formula";

function show(cell: Cell): string {
  if (cell instanceof Problem) return cell.code;
  return typeof cell === "string" ? cell : describeCell(cell);
}

export function addCalc(program: Command): void {
  program
    .command("calc")
    .description("evaluate a formula of CPST calls, literals and array constants")
    .argument("<formula>", "such as 'CPST.BREAKEVEN(10000, 1E9, 12.5)'")
    .action((formula: string) => {
      const result = evaluateFormula(formula);
      console.log(result.map((row) => row.map(show).join("\t")).join("\n"));
      // The good cells of a grid are worth printing, but a script must still see the failure.
      const problem = result.flat().find((cell) => cell instanceof Problem);
      if (problem) throw problem;
    });
}
