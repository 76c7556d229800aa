// How a loop is scored, for the scoreboard's tests and its benchmark. docs/loop-scores.md has the method.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import Matter from "matter-js";
import { displayFrames } from "../../dist/lib/index.js";
import { createClock, startLoop } from "../../dist/lib/loop.js";
import { fakeBrowser } from "../../dist/lib/testing.js";

export const STEP_MS = 1000 / 60;

export const near = (actual, expected, within) =>
  assert.ok(Math.abs(actual - expected) <= within, `${actual} is not ${expected} ± ${within}`);

/** Frame lengths for 40 s at each rate in turn, and a little over. */
export const switching = (...rates) =>
  [...rates, rates.at(-1)].flatMap((fps) => Array(40 * fps).fill(1000 / fps));

/** A game that makes `fps` frames a second, each shown at the next refresh of an `hz` display. */
export function cadence(fps, hz, { seconds = 121, phase = 0, delayMs = () => 0 } = {}) {
  // Without the 1e-9, rounding would put a frame that is due exactly at a refresh after it.
  const refreshOf = (frame) => Math.ceil((frame / fps + delayMs() / 1000) * hz + phase - 1e-9);
  let last = refreshOf(0);
  return Array.from({ length: Math.ceil(seconds * fps) }, (_, frame) => {
    const refreshes = Math.max(1, refreshOf(frame + 1) - last);
    last += refreshes;
    return (refreshes * 1000) / hz;
  });
}

export const CADENCES = {
  "60 on 90 Hz, 0.1 ms, up to 1 ms late": {
    frames: cadence(60, 90),
    clockTickMs: 0.1,
    latenessMs: 1,
  },
  "60 on 100 Hz, 0.1 ms": { frames: cadence(60, 100), clockTickMs: 0.1 },
  "60 on 144 Hz, 0.1 ms, up to 1 ms late": {
    frames: cadence(60, 144),
    clockTickMs: 0.1,
    latenessMs: 1,
  },
  "60 on 165 Hz, 1 ms": { frames: cadence(60, 165), clockTickMs: 1 },
  "90 on 120 Hz, 1 ms": { frames: cadence(90, 120), clockTickMs: 1 },
  "144 on 240 Hz, 1 ms": { frames: cadence(144, 240), clockTickMs: 1 },
};

export const DISPLAYS = {
  "60 Hz, 0.1 ms": { fps: 60, clockTickMs: 0.1 },
  "60 Hz, 1 ms": { fps: 60, clockTickMs: 1 },
  "59.94 Hz, 1 ms": { fps: 59.94, clockTickMs: 1 },
  "60 Hz, 0.1 ms, up to 2 ms late": { fps: 60, clockTickMs: 0.1, latenessMs: 2 },
  "60 Hz, 1 ms, 2% missed": { fps: 60, clockTickMs: 1, missed: 0.02 },
  "30 Hz, 1 ms": { fps: 30, clockTickMs: 1 },
  "120 Hz, 1 ms": { fps: 120, clockTickMs: 1 },
  "143.856 Hz, 1 ms": { fps: 143.856, clockTickMs: 1 },
  "240 Hz, 1 ms, 2% missed": { fps: 240, clockTickMs: 1, missed: 0.02 },
  "60, 144, 60 Hz, 1 ms": { frames: switching(60, 144, 60), clockTickMs: 1 },
  "Variable, 8.3 to 20.8 ms, 0.1 ms": { fps: 120, jitterMs: 12.5, clockTickMs: 0.1 },
};

/** The same display with another seed, at a clock phase that the golden ratio spreads evenly. */
export const variant = (display, seed) => ({
  ...display,
  seed,
  phaseMs: 1000 + seed * 1.6180339887,
});

/** The textbook loop's heart, which also divides the dt of engines that only measure frames. */
export function accumulator() {
  const shown = { steps: 0, alpha: 0 };
  let pendingMs = 0;
  const add = (ms) => {
    for (pendingMs += ms; pendingMs >= STEP_MS; pendingMs -= STEP_MS) shown.steps++;
    shown.alpha = pendingMs / STEP_MS;
  };
  return { add, read: () => shown };
}

/**
 * Each starts a loop in the fake browser, and gives its `{ steps, alpha, droppedMs }` so far. A loop
 * with its own way to take input also gives `press`, and the number of presses seen as `pressed`.
 */
export const LOOPS = {
  paced(options) {
    const shown = { steps: 0, alpha: 0, droppedMs: 0, pressed: 0 };
    const { stop, input } = startLoop({
      update(_dt, _tick, inputs) {
        shown.steps++;
        shown.pressed += inputs.length;
      },
      render: (alpha) => (shown.alpha = alpha),
      onDrop: ({ droppedMs }) => (shown.droppedMs += droppedMs),
      ...options,
    });
    return { read: () => shown, stop, press: (timestampMs) => input("press", timestampMs) };
  },

  Textbook() {
    const { add, read } = accumulator();
    let lastMs;
    requestAnimationFrame(function onFrame(nowMs) {
      add(Math.min(nowMs - (lastMs ?? nowMs), 250));
      lastMs = nowMs;
      requestAnimationFrame(onFrame);
    });
    return { read };
  },

  "MainLoop.js"() {
    // It looks for requestAnimationFrame as it loads, so it loads inside a fake browser.
    const MainLoop = createRequire(import.meta.url)("mainloop.js");
    const shown = { steps: 0, alpha: 0 };
    let draws = 0;
    MainLoop.resetFrameDelta();
    MainLoop.setUpdate(() => shown.steps++);
    // Its very first draw is of the initial state, and is given an alpha of 1.
    MainLoop.setDraw((alpha) => (shown.alpha = draws++ ? alpha : 0)).start();
    return { read: () => shown, stop: MainLoop.stop };
  },

  "Matter.js"() {
    const runner = Matter.Runner.create();
    let steps = 0;
    Matter.Events.on(runner, "afterUpdate", () => steps++);
    Matter.Runner.run(runner, Matter.Engine.create());
    return {
      read: () => ({ steps, alpha: runner.timeBuffer / STEP_MS }),
      stop: () => Matter.Runner.stop(runner),
    };
  },
};

/** Near 30 and 60 Hz a frame should take its own length in steps; near 120 Hz, every other one. */
function rhythmOf({ fps, jitterMs, missed }) {
  const isNear = (hz) => !jitterMs && Math.abs(fps / hz - 1) < 0.01;
  if (isNear(30) || isNear(60)) return (steps, _, ms) => steps === Math.round(ms / STEP_MS);
  if (isNear(120) && !missed) return (steps, stepsBefore) => steps + stepsBefore === 1;
}

/** Starts a loop on a display, and returns what `watch` makes of it. */
async function onDisplay(start, display, watch) {
  const browser = fakeBrowser(display);
  let loop;
  try {
    loop = await start();
    return watch(browser, loop);
  } finally {
    loop?.stop?.();
    browser.restore();
  }
}

/** Plays frames, and yields the steps of each, with how far shown time is from true time. */
function* observe(browser, loop, seconds) {
  let before = { steps: 0, trueMs: 0 };
  for (let frame = browser.frame(); frame?.trueMs <= seconds * 1000; frame = browser.frame()) {
    const { steps, alpha, droppedMs = 0 } = loop.read();
    const { trueMs } = frame;
    const errorMs = (steps + alpha) * STEP_MS + droppedMs - trueMs;
    yield { trueMs, lengthMs: trueMs - before.trueMs, steps: steps - before.steps, errorMs };
    before = { steps, trueMs };
  }
}

/**
 * Judder in ms, and the share of uneven frames where the display has a rhythm, after a warm-up.
 * `drift` is the time gained in ms over the whole run, and `laterDrift` that since the warm-up.
 */
export const score = (start, display, { seconds = 120, warmUpMs = 3000 } = {}) =>
  onDisplay(start, display, (browser, loop) => {
    const isEven = rhythmOf(display);
    const frames = observe(browser, loop, seconds);
    const first = frames.next().value;
    let [last, warm, count, squares, uneven] = [first, first, 0, 0, 0];
    for (const frame of frames) {
      if (frame.trueMs > warmUpMs) {
        count++;
        squares += (frame.errorMs - last.errorMs) ** 2;
        if (isEven && !isEven(frame.steps, last.steps, frame.lengthMs)) uneven++;
      } else {
        warm = frame;
      }
      last = frame;
    }
    return {
      judder: Math.sqrt(squares / count),
      drift: last.errorMs - first.errorMs,
      laterDrift: last.errorMs - warm.errorMs,
      uneven: isEven && uneven / count,
    };
  });

/** The worst of each figure over several phases and seeds. */
export async function worstScore(start, display, variants, options) {
  const scores = [];
  for (let seed = 0; seed < variants; seed++) {
    scores.push(await score(start, variant(display, seed), options));
  }
  const worst = (key) =>
    scores.map((each) => each[key]).reduce((a, b) => (Math.abs(a) >= Math.abs(b) ? a : b));
  return Object.fromEntries(Object.keys(scores[0]).map((key) => [key, worst(key)]));
}

/**
 * The mean time in ms from a press to the frame whose update sees it. There is one press in each
 * frame, at moments that the golden ratio spreads evenly. A loop with no `press` is given a plain
 * flag, which its next step reads.
 */
export function inputLag(start, display, seconds = 60) {
  const frames = [...displayFrames({ ...display, seconds })];
  return onDisplay(start, display, (browser, loop) => {
    const pressesMs = [];
    let [seen, steps, totalMs] = [0, 0, 0];
    browser.frame();
    for (let i = 1; i < frames.length - 1; i++) {
      const { trueMs, timestampMs } = frames[i];
      const agoMs = ((i * 0.6180339887) % 1) * (trueMs - frames[i - 1].trueMs);
      pressesMs.push(trueMs - agoMs);
      loop.press?.(timestampMs - agoMs);
      browser.frame();
      const now = loop.read();
      const pressed = now.pressed ?? (now.steps > steps ? pressesMs.length : seen);
      for (steps = now.steps; seen < pressed; seen++) totalMs += trueMs - pressesMs[seen];
    }
    return totalMs / seen;
  });
}

/** `mostUneven` is a share of the frames after the first 2 s, and `atStart` a count of those before. */
export const RECORDINGS = {
  "chromium-default": { stepsPerFrame: 1, mostUneven: 0.002, atStart: 1 },
  "firefox-default": { stepsPerFrame: 1, mostUneven: 0.002, atStart: 1 },
  "firefox-30": { stepsPerFrame: 2, mostUneven: 0.005 },
  "firefox-rfp": { stepsPerFrame: 1, mostUneven: 0.03 },
  "webkitgtk-default": { stepsPerFrame: 1, mostUneven: 0.002, atStart: 2 },
};

export function timestampsOf(name) {
  const text = readFileSync(new URL(`../fixtures/frames/${name}.txt`, import.meta.url), "utf8");
  return text.trim().split("\n").map(Number);
}

/** Plays a browser's recorded timestamps to a paced clock, leaving out the first `skip`. */
export function replay(name, skip = 0) {
  const clock = createClock({ onDrop() {} });
  const timestamps = timestampsOf(name).slice(skip);
  return { clock, frames: timestamps.map((timestampMs) => clock.frame(timestampMs)) };
}

/** Of the frames after the first 2 s. */
export function unevenShare(frames, stepsPerFrame) {
  const settled = frames.filter(({ timestampMs }) => timestampMs > frames[0].timestampMs + 2000);
  return settled.filter(({ steps }) => steps !== stepsPerFrame).length / settled.length;
}

/** The longest late frame in these recordings is 27 ms, and the shortest that missed a refresh 38. */
export const isUneven = (steps, lengthMs) => steps !== 1 && lengthMs < 30;

/** Where a recording at 60 Hz can be started, with 2 s to follow. */
export const startsIn = (timestamps) =>
  [...timestamps.keys()].filter((start) => timestamps[start] + 2000 <= timestamps.at(-1));

/** The uneven frames in a loop's first 2 s, from each starting point of a recording at 60 Hz. */
export async function unevenStarts(start, name) {
  const timestamps = timestampsOf(name);
  const lengths = timestamps.slice(1).map((ms, i) => ms - timestamps[i]);
  const counts = [];
  for (const first of startsIn(timestamps)) {
    const display = { frames: lengths.slice(first), phaseMs: timestamps[first] };
    const frames = await onDisplay(start, display, (...playing) => [...observe(...playing, 2)]);
    counts.push(frames.slice(1).filter(({ steps, lengthMs }) => isUneven(steps, lengthMs)).length);
  }
  return counts;
}
