import { createClock } from "./clock.js";
import type { Loop, LoopOptions } from "./types.js";

const NO_INPUTS: readonly never[] = Object.freeze([]);

/**
 * Runs a game on `requestAnimationFrame`, and pauses it while its tab is hidden.
 * An error thrown by a callback stops the loop, since the steps after it would be missing.
 */
export function startLoop<Input = unknown>(options: LoopOptions<Input>): Loop<Input> {
  if (typeof (options?.update ?? options?.render) !== "function") {
    throw new TypeError("startLoop needs an update or a render function");
  }
  const clock = createClock(options);
  const page: Document | undefined = globalThis.document; // A worker has none.
  const queue: { tick: number; value: Input }[] = [];
  let paused = false;
  let stopped = false;
  let request = requestAnimationFrame(onFrame);

  function setPaused(value: boolean) {
    paused = value;
    if (paused || page?.hidden) clock.pause();
    else clock.resume();
  }

  /** Only from the head of the queue, so that a release never overtakes its press. */
  function takeInputs(tick: number): readonly Input[] {
    let due = 0;
    while ((queue[due]?.tick ?? Infinity) <= tick) due++;
    return due ? queue.splice(0, due).map(({ value }) => value) : NO_INPUTS;
  }

  function play(timestampMs: number) {
    const startMs = performance.now();
    const frame = clock.frame(timestampMs);
    for (let tick = frame.tick; tick < frame.tick + frame.steps && !stopped; tick++) {
      const inputs = takeInputs(tick);
      options.update?.(clock.dt, tick, inputs);
    }
    if (frame.render && !stopped) options.render?.(frame.alpha, frame);
    clock.reportWork(performance.now() - startMs);
  }

  function onFrame(timestampMs: number) {
    request = requestAnimationFrame(onFrame);
    // Firefox still sends a hidden tab a frame now and then. Skipping those leaves one whole gap.
    if (page?.hidden) return clock.pause();
    try {
      play(timestampMs);
    } catch (error) {
      stop();
      throw error;
    }
  }

  function onVisibilityChange() {
    setPaused(paused);
  }

  function stop() {
    stopped = true;
    cancelAnimationFrame(request);
    page?.removeEventListener("visibilitychange", onVisibilityChange);
  }

  page?.addEventListener("visibilitychange", onVisibilityChange);
  return {
    pause: () => setPaused(true),
    resume: () => setPaused(false),
    setTimeScale: clock.setTimeScale,
    ledger: clock.ledger,
    diagnose: clock.diagnose,
    input(value, timestampMs = performance.now()) {
      if (!stopped) queue.push({ tick: clock.tickAt(timestampMs), value });
    },
    stop,
  };
}
