// How a loop is scored, for the scoreboard's tests and its benchmark. docs/loop.md has the method.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import Matter from "matter-js";
import { createClock, startLoop } from "../../dist/lib/loop.js";
import { fakeBrowser } from "../../dist/lib/testing.js";

export const STEP_MS = 1000 / 60;
const WARM_UP_MS = 3000;

export const near = (actual, expected, within) =>
  assert.ok(Math.abs(actual - expected) <= within, `${actual} is not ${expected} ± ${within}`);

/** Frame lengths for 40 s at each rate in turn, and a little over. */
export const switching = (...rates) =>
  [...rates, rates.at(-1)].flatMap((fps) => Array(40 * fps).fill(1000 / fps));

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

/** Each starts a loop in the fake browser, and gives its `{ steps, alpha, droppedMs }` so far. */
export const LOOPS = {
  paced() {
    const shown = { steps: 0, alpha: 0, droppedMs: 0 };
    const { stop } = startLoop({
      update: () => shown.steps++,
      render: (alpha) => (shown.alpha = alpha),
      onDrop: ({ droppedMs }) => (shown.droppedMs += droppedMs),
    });
    return { read: () => shown, stop };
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

function* observe(browser, loop, seconds) {
  for (let frame = browser.frame(); frame?.trueMs <= seconds * 1000; frame = browser.frame()) {
    const { steps, alpha, droppedMs = 0 } = loop.read();
    yield {
      trueMs: frame.trueMs,
      steps,
      errorMs: (steps + alpha) * STEP_MS + droppedMs - frame.trueMs,
    };
  }
}

/** Judder and drift in ms, and the share of uneven frames where the display has a rhythm. */
export async function score(start, display, seconds = 120) {
  const browser = fakeBrowser(display);
  let loop;
  try {
    loop = await start();
    const isEven = rhythmOf(display);
    const frames = observe(browser, loop, seconds);
    const first = frames.next().value;
    let [last, lastSteps, count, squares, uneven] = [first, 0, 0, 0, 0];
    for (const frame of frames) {
      const steps = frame.steps - last.steps;
      if (frame.trueMs > WARM_UP_MS) {
        count++;
        squares += (frame.errorMs - last.errorMs) ** 2;
        if (isEven && !isEven(steps, lastSteps, frame.trueMs - last.trueMs)) uneven++;
      }
      [last, lastSteps] = [frame, steps];
    }
    const judder = Math.sqrt(squares / count);
    return { judder, drift: last.errorMs - first.errorMs, uneven: isEven && uneven / count };
  } finally {
    loop?.stop?.();
    browser.restore();
  }
}

/** The worst of each figure over several phases and seeds. */
export async function worstScore(start, display, variants) {
  const scores = [];
  for (let seed = 0; seed < variants; seed++)
    scores.push(await score(start, variant(display, seed)));
  const worst = (key) =>
    scores.map((each) => each[key]).reduce((a, b) => (Math.abs(a) >= Math.abs(b) ? a : b));
  return { judder: worst("judder"), drift: worst("drift"), uneven: worst("uneven") };
}

export const RECORDINGS = {
  "chromium-default": { stepsPerFrame: 1, mostUneven: 0.005 },
  "firefox-default": { stepsPerFrame: 1, mostUneven: 0.005 },
  "firefox-30": { stepsPerFrame: 2, mostUneven: 0.005 },
  "firefox-rfp": { stepsPerFrame: 1, mostUneven: 0.03 },
  "webkitgtk-default": { stepsPerFrame: 1, mostUneven: 0.03 },
};

/** Plays a browser's recorded timestamps to a paced clock, leaving out the first `skip`. */
export function replay(name, skip = 0) {
  const text = readFileSync(new URL(`../fixtures/frames/${name}.txt`, import.meta.url), "utf8");
  const clock = createClock({ onDrop() {} });
  const timestamps = text.trim().split("\n").slice(skip).map(Number);
  return { clock, frames: timestamps.map((timestampMs) => clock.frame(timestampMs)) };
}

/** Of the frames after the first 2 s. */
export function unevenShare(frames, stepsPerFrame) {
  const settled = frames.filter(({ timestampMs }) => timestampMs > frames[0].timestampMs + 2000);
  return settled.filter(({ steps }) => steps !== stepsPerFrame).length / settled.length;
}
