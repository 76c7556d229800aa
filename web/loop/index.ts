export { type Blend, type BlendOptions, createBlend } from "./blend.js";
export { createClock } from "./clock.js";
export { startLoop } from "./start.js";
export type { Clock, ClockOptions, Diagnosis, Frame, Ledger, Loop, LoopOptions } from "./types.js";
