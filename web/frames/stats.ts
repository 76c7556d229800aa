// A handle on the C statistics in stats.wasm.
import bytes from "../../dist/wasm/stats.wasm";
import { instantiateWithHeap, type WithHeap } from "../instantiate.js";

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
  /** Refreshes that passed with no frame; null without a refresh rate. */
  missedFrames: number | null;
  /** The unit of all the lengths; null if it is a microsecond or less. */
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
  let at = shared.stats_of_frames(address, frames) / 8;
  shared.tsl_release(address);
  const next = () => numbers[at++] as number;
  const stats: FrameStats = {
    frames,
    seconds: next(),
    fps: next(),
    p5Ms: next(),
    medianMs: next(),
    p95Ms: next(),
    p99Ms: next(),
    worstMs: next(),
    refreshHz: next() || null,
    missedFrames: next(),
    clockTickMs: next() || null,
  };
  if (!stats.refreshHz) stats.missedFrames = null;
  return stats;
}
