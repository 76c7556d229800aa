import { CLOCK_OPTIONS, createClock } from "./clock.js";
import { refuseUnknown } from "./options.js";
import { startTimer } from "./timer.js";
import type { Frame, Loop, LoopOptions } from "./types.js";

const LOOP_OPTIONS = ["update", "render", "whenHidden", ...CLOCK_OPTIONS];
const NO_INPUTS: readonly never[] = Object.freeze([]);

/**
 * A loop that drops no time may owe an hour of steps. It runs them for this long at a go, so that
 * the page or the server still answers. A hidden tab gets only one timer a second, and may use it all.
 */
const CATCH_UP_MS = 50;
const HIDDEN_CATCH_UP_MS = 1000;

/**
 * Runs a game on `requestAnimationFrame`, and pauses it while its tab is hidden. Where there are no
 * frames, as on a server, it runs on a timer.
 * An error thrown by a callback stops the loop, since the steps after it would be missing.
 */
export function startLoop<Input = unknown>(options: LoopOptions<Input>): Loop<Input> {
  if (typeof (options?.update ?? options?.render) !== "function") {
    throw new TypeError("startLoop needs an update or a render function");
  }
  refuseUnknown(options, LOOP_OPTIONS);
  const { update: _update, render: _render, whenHidden = "pause", ...rest } = options;
  if (whenHidden !== "pause" && whenHidden !== "run") {
    throw new RangeError('whenHidden must be "pause" or "run"');
  }
  const hasFrames = typeof requestAnimationFrame === "function";
  const keepsUp = whenHidden === "run" || !hasFrames;
  if (keepsUp) rest.maxFrameMs ??= Infinity;
  const clock = createClock(rest);
  const page: Document | undefined = globalThis.document; // A worker or a server has none.
  const queue: { tick: number; value: Input }[] = [];
  let nextTick = 0;
  let plannedTicks = 0;
  /** The frame whose steps are being run. */
  let stepping: Frame | undefined;
  let paused = false;
  let stopped = false;
  let request = hasFrames ? requestAnimationFrame(onFrame) : 0;
  let stopTimer: (() => void) | undefined;

  /** Only from the head of the queue, so that a release never overtakes its press. */
  function takeInputs(tick: number): readonly Input[] {
    const takesAll = tick === plannedTicks - 1 && !options.lockstepInput;
    let due = takesAll ? queue.length : 0;
    while ((queue[due]?.tick ?? Infinity) <= tick) due++;
    return due ? queue.splice(0, due).map(({ value }) => value) : NO_INPUTS;
  }

  function runSteps(frame: Frame, deadlineMs: number) {
    plannedTicks = frame.tick + frame.steps;
    stepping = frame;
    while (nextTick < plannedTicks) {
      const tick = nextTick++;
      const inputs = takeInputs(tick);
      options.update?.(clock.dt, tick, inputs);
      if (keepsUp && performance.now() > deadlineMs) break;
    }
    stepping = undefined;
  }

  /** Gives back to the clock the steps that it has planned and that will now not be run. */
  function abandonSteps() {
    if (!stepping && nextTick === plannedTicks) return;
    const unrunMs = clock.pauseEarly(plannedTicks - nextTick);
    plannedTicks = nextTick;
    if (!stepping) return;
    stepping.steps = Math.max(0, nextTick - stepping.tick);
    stepping.alpha = 0;
    stepping.advanceMs = Math.max(0, stepping.advanceMs - unrunMs);
    stepping.hiddenMs += unrunMs;
  }

  function play(timestampMs: number) {
    try {
      const startMs = performance.now();
      const frame = clock.frame(timestampMs);
      if (!stopped) runSteps(frame, startMs + (page?.hidden ? HIDDEN_CATCH_UP_MS : CATCH_UP_MS));
      if (frame.render && !stopped && !page?.hidden) options.render?.(frame.alpha, frame);
      clock.reportWork(performance.now() - startMs);
    } catch (error) {
      stop();
      throw error;
    }
  }

  function onFrame(timestampMs: number) {
    request = requestAnimationFrame(onFrame);
    // Firefox still sends a hidden tab a frame now and then. Skipping those leaves one whole gap.
    if (page?.hidden) followState();
    else play(timestampMs);
  }

  /** Brings the clock and the timer into line with `paused`, `stopped` and the tab. */
  function followState() {
    if (paused || (page?.hidden && !keepsUp)) clock.pause();
    else clock.resume();
    if (!stopped && (!hasFrames || (keepsUp && page?.hidden))) {
      stopTimer ??= startTimer(1000 * clock.dt, play);
    } else {
      stopTimer?.();
      stopTimer = undefined;
    }
  }

  function setPaused(value: boolean) {
    paused = value;
    if (paused) abandonSteps();
    followState();
  }

  function stop() {
    stopped = true;
    setPaused(true);
    if (hasFrames) cancelAnimationFrame(request);
    page?.removeEventListener("visibilitychange", followState);
  }

  page?.addEventListener("visibilitychange", followState);
  followState();
  return {
    pause: () => setPaused(true),
    resume: () => setPaused(stopped),
    setTimeScale: clock.setTimeScale,
    ledger: clock.ledger,
    diagnose: clock.diagnose,
    input(value, timestampMs = performance.now()) {
      if (!paused) queue.push({ tick: clock.tickAt(timestampMs), value });
    },
    stop,
  };
}
