// The four displays that a page is played on; c_src/probe/tally.h says why.
import type { RUNS } from "../../generated/records.js";
import { newProbeWasm } from "../../probe/wasm.js";

export type RunName = (typeof RUNS)[number];

/** The probe averages the design rate. */
export const ratesFor = (designFps: number): Record<RunName, number> => ({
  probe: designFps,
  design: designFps,
  fast: Math.max(144, 2 * designFps),
  slow: designFps / 2,
});

/** So that no timer or fixed step of the game's falls due within rounding of a frame's end. */
export const HEAD_START_MS = 1e-5;

/** When each of a run's frames ends, in ms, for ever. */
export function* framesOf(run: RunName, designFps: number): Generator<number, never> {
  const frameMs = 1000 / ratesFor(designFps)[run];
  const probe = run === "probe" && newProbeWasm().call;
  for (let frame = 0, ms = 0; ; frame++) {
    ms = probe ? ms + probe.probe_frame_ms(designFps, frame) : (frame + 1) * frameMs;
    yield ms + HEAD_START_MS;
  }
}
