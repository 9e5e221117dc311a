import { block } from "../../calc";

/** The arguments of every serving function. */
export const servingBlocks = [
  block("hardware", "Labels and values of the chip, such as CPST_Hardware."),
  block("model", "Labels and values of the model, such as CPST_Model."),
  block("workload", "Labels and values of the workload, such as CPST_Workload."),
];
