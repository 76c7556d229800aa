import { createClock } from "./clock.js";
import type { Loop, LoopOptions } from "./types.js";

const NO_INPUTS: readonly never[] = Object.freeze([]);

/** Runs a game on `requestAnimationFrame`, and pauses it while its tab is hidden. */
export function startLoop<Input = unknown>(options: LoopOptions<Input>): Loop<Input> {
  const clock = createClock(options);
  const inputsByTick = new Map<number, Input[]>();
  let paused = false;
  let stopped = false;
  let request = requestAnimationFrame(onFrame);

  function syncPause() {
    if (paused || document.hidden) clock.pause();
    else clock.resume();
  }

  function setPaused(value: boolean) {
    paused = value;
    syncPause();
  }

  function onFrame(timestampMs: number) {
    request = requestAnimationFrame(onFrame);
    // Firefox still sends a hidden tab a frame now and then. Skipping those leaves one whole gap.
    if (document.hidden) return clock.pause();
    const startMs = performance.now();
    const frame = clock.frame(timestampMs);
    for (let tick = frame.tick; tick < frame.tick + frame.steps && !stopped; tick++) {
      const inputs = inputsByTick.get(tick) ?? NO_INPUTS;
      inputsByTick.delete(tick);
      options.update?.(clock.dt, tick, inputs);
    }
    if (frame.render && !stopped) options.render?.(frame.alpha, frame);
    clock.reportWork(performance.now() - startMs);
  }

  document.addEventListener("visibilitychange", syncPause);
  return {
    pause: () => setPaused(true),
    resume: () => setPaused(false),
    setTimeScale: clock.setTimeScale,
    ledger: clock.ledger,
    diagnose: clock.diagnose,
    input(value, timestampMs) {
      const tick = clock.tickAt(timestampMs);
      inputsByTick.set(tick, [...(inputsByTick.get(tick) ?? []), value]);
    },
    stop() {
      stopped = true;
      cancelAnimationFrame(request);
      document.removeEventListener("visibilitychange", syncPause);
    },
  };
}
