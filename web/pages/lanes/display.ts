// A lane's display: when its frames come, what it is called, and which run of the check it stands for.
import { framesOf, HEAD_START_MS, type RunName, ratesFor } from "../../check/page/runs.js";
import { displayFrames } from "../../core/display.js";
import { RUNS } from "../../generated/records.js";
import { PARAMS } from "../../generated/schema.js";
import { formatShort } from "../../view/format.js";

export interface Recorded {
  name: string;
  lengthsMs: Float64Array;
}

export interface Display {
  fps: number;
  jitterMs: number;
  clockTickMs: number;
  /** A card's or a capture's frames, in place of the rate and the jitter. */
  recorded?: Recorded;
  /** Whether the pacing script stands between this display and the game. */
  isPaced: boolean;
}

/** The lanes really run every frame, so they take fewer rates than the playground's model does. */
export const RATES = { min: 1, max: 1000 };

export const steady = (fps: number): Display => ({
  fps,
  jitterMs: 0,
  clockTickMs: 0,
  isPaced: false,
});

export function nameOf({ fps, jitterMs, clockTickMs, recorded, isPaced }: Display): string {
  return [
    recorded?.name ?? `${formatShort(fps, 5)} fps`,
    !recorded && jitterMs > 0 && `${formatShort(jitterMs)} ms jitter`,
    clockTickMs > 0 && `${formatShort(clockTickMs)} ms clock`,
    isPaced && "paced",
  ]
    .filter(Boolean)
    .join(", ");
}

/** The run of the check that this display is the same as, if any. */
export function runOf(display: Display, designFps: number): RunName | undefined {
  const { fps, jitterMs, clockTickMs, recorded, isPaced } = display;
  if (jitterMs > 0 || clockTickMs > 0 || recorded || isPaced) return undefined;
  return RUNS.find((run) => run !== "probe" && ratesFor(designFps)[run] === fps);
}

/** When each frame ends, in ms, for ever. A recording repeats. */
export function* framesOn(display: Display, designFps: number): Generator<number, never> {
  const run = runOf(display, designFps);
  if (run) return yield* framesOf(run, designFps);
  const { fps, jitterMs, recorded } = display;
  for (let ms = HEAD_START_MS; ; ) {
    const startMs = ms;
    if (recorded) {
      for (const lengthMs of recorded.lengthsMs) {
        ms += lengthMs;
        yield ms;
      }
    } else {
      for (const { trueMs } of displayFrames({ fps, jitterMs, seconds: PARAMS.seconds.max })) {
        ms = startMs + trueMs;
        if (trueMs > 0) yield ms;
      }
    }
  }
}
