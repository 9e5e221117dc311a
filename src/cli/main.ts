import { Problem } from "../calc/problem";
import { program } from "./program";

program.parseAsync().catch((error: Error) => {
  const code = error instanceof Problem ? `${error.code} ` : "";
  console.error(`cpst: ${code}${error.message.replace(/\s*\n\s*/g, " ")}`);
  process.exitCode = 1;
});
