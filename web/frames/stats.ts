// A handle on the C statistics in stats.wasm.
import bytes from "../../dist/wasm/stats.wasm";
import { instantiateWithHeap, type WithHeap } from "../core/instantiate.js";
import { readFrameStats } from "../generated/records.js";

export interface FrameStats {
  frames: number;
  seconds: number;
  /** Frames over seconds. */
  fps: number;
  p5Ms: number;
  medianMs: number;
  p95Ms: number;
  p99Ms: number;
  worstMs: number;
  /** The rate that most frames keep to; null if there is none, as with variable refresh. */
  refreshHz: number | null;
  /** If the rate changed, as on moving to another monitor, the other rate; otherwise null. */
  otherRefreshHz: number | null;
  /** Refreshes that passed with no frame, at the rate that held then; null without a refresh rate. */
  missedFrames: number | null;
  /**
   * What the clock rounds to. Null if the frames show no rounding: it is a microsecond or less, or
   * every frame lasts whole refreshes, as the 10 ms of a steady 100 Hz do.
   */
  clockTickMs: number | null;
}

let shared: WithHeap<"stats_of_frames"> | undefined;

/** For at least one length, each finite and not negative. */
export function frameStats(lengthsMs: ArrayLike<number>): FrameStats {
  shared ??= instantiateWithHeap<"stats_of_frames">(bytes);
  const frames = lengthsMs.length;
  const address = shared.tsl_allocate(8 * frames);
  if (!address) throw new RangeError(`there is no memory for ${frames} frames`);
  const numbers = new Float64Array(shared.memory.buffer);
  numbers.set(lengthsMs, address / 8);
  const record = shared.stats_of_frames(address, frames);
  shared.tsl_release(address);
  const stats = readFrameStats(numbers, record);
  // C writes 0 where there is no rate or tick.
  return {
    frames,
    ...stats,
    refreshHz: stats.refreshHz || null,
    otherRefreshHz: stats.otherRefreshHz || null,
    missedFrames: stats.refreshHz ? stats.missedFrames : null,
    clockTickMs: stats.clockTickMs || null,
  };
}
