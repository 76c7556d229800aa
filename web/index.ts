export { GameError } from "./check/error.js";
export { checkFrameRate } from "./check/module.js";
export type {
  Agreement,
  CheckOptions,
  CheckReport,
  Diagnosis,
  DisplayReport,
  Game,
  QuantityReport,
  Severity,
} from "./check/types.js";
export { type DisplayFrame, displayFrames } from "./core/display.js";
export { InputError } from "./core/errors.js";
export { type Control, type Result, run, samples } from "./core/run.js";
export type { Options } from "./core/settings.js";
export { type Sweep, type SweepRow, sweep } from "./core/sweep.js";
export { type Table, tables } from "./core/tables.js";
export type { Reading, Settings } from "./generated/schema.js";
