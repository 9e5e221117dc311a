import { FUNCTIONS } from "../model/registry";
import { forExcel } from "./boundary";

for (const fn of FUNCTIONS) CustomFunctions.associate(fn.id, forExcel(fn));
