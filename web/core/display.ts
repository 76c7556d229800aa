// The core's displays by themselves, for driving code that has a loop of its own.
import { headlessLane } from "./run.js";
import type { Options } from "./settings.js";

export interface DisplayFrame {
  /** When the frame really came, in ms since the first, hidden gaps included. */
  trueMs: number;
  /** What the display's clock read, as `requestAnimationFrame` would hand it over. */
  timestampMs: number;
  /** How long the tab was hidden just before this frame. */
  hiddenMs: number;
}

/** A frame at time zero, then one at the end of each frame of the run. */
export function* displayFrames(options: Options = {}): Generator<DisplayFrame, void> {
  const [lane, core] = headlessLane(options);
  try {
    for (let isFirst = 1; core.call.core_display_frame(lane.address, isFirst); isFirst = 0) {
      yield { trueMs: core.answer(0), timestampMs: core.answer(1), hiddenMs: core.answer(2) };
    }
  } finally {
    lane.destroy();
  }
}
