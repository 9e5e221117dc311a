import { Refusal } from "../sheets/plan";

/** Undo would touch what the user has edited since. The message says what forcing it does. */
export class EditedSince extends Refusal {}

/** A write stopped halfway and could not be taken back yet. `restore` mends the workbook. */
export class Interrupted extends Error {}
