// startLoop in a fake browser.
import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { displayFrames } from "../../dist/lib/index.js";
import { startLoop } from "../../dist/lib/loop.js";
import { fakeBrowser } from "../../dist/lib/testing.js";
import { near, STEP_MS } from "./scoring.js";
import { SEEDED } from "./seeded.js";

const sumOf = (frames, field) => frames.reduce((sum, frame) => sum + frame[field], 0);

function start(t, display, options) {
  const browser = fakeBrowser(display);
  t.after(browser.restore);
  const seen = { ticks: [], frames: [] };
  const loop = startLoop({
    update: (_dt, tick) => seen.ticks.push(tick),
    render: (_alpha, frame) => seen.frames.push(frame),
    ...options,
  });
  return { browser, loop, ...seen };
}

/** The frame and tick that saw each input, which is given just before the first frame after it. */
function sightings(display, timesMs, options) {
  const browser = fakeBrowser(display);
  const seen = [];
  const frames = [];
  const loop = startLoop({
    update(_dt, tick, inputs) {
      for (const timeMs of inputs) seen.push({ timeMs, tick, frame: frames.length });
    },
    render: (_alpha, frame) => frames.push(frame),
    ...options,
  });
  const waiting = [...timesMs];
  const givenBefore = [];
  for (const { trueMs } of displayFrames(display)) {
    for (; waiting[0] < trueMs; waiting.shift()) {
      loop.input(waiting[0], waiting[0]);
      givenBefore.push(frames.length);
    }
    browser.frame();
  }
  browser.restore();
  return { seen, frames, givenBefore };
}

function onAnyPresses(check) {
  const display = fc.record({
    fps: fc.integer({ min: 10, max: 240 }),
    // A clock as coarse as a frame cannot say which tick an input came in.
    clockTickMs: fc.constantFrom(0, 0.1, 1),
    missed: fc.constantFrom(0, 0.1),
    seed: fc.nat(1e6),
    seconds: fc.constant(3),
  });
  const times = fc.array(fc.nat(2500), { minLength: 50 }).map((ms) => ms.sort((a, b) => a - b));
  fc.assert(fc.property(display, times, check), {
    ...SEEDED,
    numRuns: Math.ceil(SEEDED.numRuns / 5),
  });
}

const lockstepTickOf = (timeMs) => Math.floor(((timeMs + 2) * 60) / 1000);

test("every rate runs the same 600 ticks in 10 s", (t) => {
  for (const fps of [60, 144, 240]) {
    const { browser, ticks } = start(t, { fps });
    browser.run(10);
    browser.restore();
    assert.deepEqual(ticks, [...Array(600).keys()]);
  }
});

test("a press reaches the first frame that steps after it, and its time chooses the step", () => {
  onAnyPresses((display, timesMs) => {
    const { seen, frames, givenBefore } = sightings(display, timesMs);
    const expected = timesMs.map((timeMs, i) => {
      const frame = frames.findIndex(({ steps }, index) => index >= givenBefore[i] && steps > 0);
      const { tick, steps } = frames[frame];
      const nearest = Math.max(tick, Math.min(lockstepTickOf(timeMs), tick + steps - 1));
      return { timeMs, tick: nearest, frame };
    });
    assert.deepEqual(seen, expected);
  });
});

test("in lockstep, an input's tick depends on its timestamp alone", () => {
  onAnyPresses((display, timesMs) => {
    const { seen } = sightings(display, timesMs, { lockstepInput: true });
    assert.deepEqual(
      seen.map(({ tick }) => tick),
      timesMs.map(lockstepTickOf),
    );
  });
});

test("a tap between two frames is seen once, and in lockstep in one tick at 30 and 144 Hz", () => {
  const ticks = (fps, options) =>
    sightings({ fps, seconds: 1 }, [20, 25], options).seen.map(({ tick }) => tick);
  assert.deepEqual([ticks(30), ticks(144)].flat(), [1, 1, 0, 1]);
  for (const fps of [30, 144]) assert.deepEqual(ticks(fps, { lockstepInput: true }), [1, 1]);
});

/** Starts a game that lists each input with its tick. */
function listen(t, display, options) {
  const seen = [];
  const update = (_dt, tick, inputs) => seen.push(...inputs.map((input) => `${input} ${tick}`));
  return { ...start(t, display, { update, ...options }), seen };
}

test("inputs keep their order, and a late one goes to the next tick", (t) => {
  const { browser, loop, seen } = listen(t, { fps: 60 }, { lockstepInput: true });
  browser.run(1);
  loop.input("late", 0);
  loop.input("now");
  loop.input("press", 1040);
  loop.input("release", NaN);
  browser.run(1);
  assert.deepEqual(seen, ["late 60", "now 60", "press 62", "release 62"]);
});

test("presses made while paused do not fire on resume", (t) => {
  const { browser, loop, seen } = listen(t, { fps: 60 });
  browser.run(1);
  loop.input("before");
  loop.pause();
  for (let press = 0; press < 5; press++) {
    loop.input("during");
    browser.run(0.1);
  }
  loop.resume();
  loop.input("after");
  browser.run(1);
  assert.deepEqual(seen, ["before 60", "after 60"]);
});

test("pause() inside update stops at the same tick and picture at any rate, and loses none", (t) => {
  for (const fps of [7, 10, 30, 60, 144]) {
    const ticks = [];
    const update = (_dt, tick) => ticks.push(tick) === 32 && loop.pause();
    const { browser, loop, frames } = start(t, { fps }, { update });
    browser.run(2);
    assert.deepEqual([ticks.length, frames.at(-1).alpha], [32, 0]);
    near(loop.ledger().simulatedMs, 32 * STEP_MS, 1e-9);
    near(sumOf(frames, "advanceMs"), 32 * STEP_MS, 1e-9);
    near(sumOf(frames, "hiddenMs"), 2000 - 32 * STEP_MS, 1e-9);
    assert.equal(sumOf(frames, "steps"), 32);
    loop.resume();
    browser.run(1 + 1 / fps);
    assert.deepEqual(ticks, [...Array(92).keys()]);
    browser.restore();
  }
});

test("with whenHidden: run, a hidden hour is caught up, with nothing dropped", (t) => {
  const display = { fps: 50, hideMs: 3600e3, troubleAt: 1 };
  const { browser, loop, ticks } = start(t, display, { whenHidden: "run" });
  browser.run(3602);
  const { droppedMs, hiddenMs } = loop.ledger();
  assert.deepEqual([ticks.length, droppedMs, hiddenMs], [3602 * 60, 0, 0]);
});

test("a long catch-up is spread over frames, so that the page still answers", (t) => {
  let steps = 0;
  const display = { fps: 60, hitchMs: 10e3, troubleAt: 1, hitchEvery: 100 };
  const { browser } = start(t, display, { whenHidden: "run", update: () => steps++ });
  const frameClock = performance.now;
  performance.now = () => frameClock() + steps; // Each step takes 1 ms.
  browser.run(1);
  browser.frame();
  assert.equal(steps, 60 + 51);
  browser.run(1);
  assert.equal(steps, 12 * 60 + 1);
});

test("a hidden minute is one gap, with nothing caught up or dropped", (t) => {
  const { browser, loop, ticks, frames } = start(t, { fps: 50, hideMs: 60000, troubleAt: 1 });
  browser.run(62);
  const gaps = frames.filter(({ hiddenMs }) => hiddenMs > 0);
  assert.deepEqual(
    gaps.map(({ hiddenMs, steps }) => [Math.round(hiddenMs), steps]),
    [[60020, 0]],
  );
  assert.equal(ticks.length, Math.floor(1.98 * 60));
  assert.equal(loop.ledger().droppedMs, 0);
});

test("a pause keeps drawing, and outlasts a visit to another tab", (t) => {
  const { browser, loop, ticks, frames } = start(t, { fps: 60 });
  browser.run(1);
  loop.pause();
  browser.hide();
  browser.run(1);
  browser.show();
  browser.run(1);
  assert.deepEqual([ticks.length, frames.length], [60, 121]);
  loop.resume();
  browser.run(1);
  assert.equal(ticks.length, 119);
});

test("renderHz skips drawing and no steps", (t) => {
  const { browser, ticks, frames } = start(t, { fps: 120 }, { renderHz: 30 });
  browser.run(10);
  assert.deepEqual([ticks.length, frames.length], [600, 301]);
});

test("the advanceMs that render sees covers the frames that renderHz skipped", (t) => {
  const { browser, frames } = start(t, { fps: 144 }, { renderHz: 60 });
  browser.run(10);
  near(sumOf(frames, "advanceMs"), frames.at(-1).timestampMs, 1e-6);
  near(frames.at(-1).timestampMs, 10000, STEP_MS);
});

test("stop() inside update ends the frame there", (t) => {
  let updates = 0;
  const update = () => ++updates === 3 && loop.stop();
  const { browser, loop, frames } = start(t, { fps: 10 }, { update });
  browser.run(1);
  assert.deepEqual([updates, frames.length], [3, 1]);
});

test("an error in a callback is thrown once and stops the loop", (t) => {
  const update = t.mock.fn(() => assert.fail("a bug in the game"));
  const { browser } = start(t, { fps: 60 }, { update });
  assert.throws(() => browser.run(1), /a bug in the game/);
  browser.run(1);
  assert.equal(update.mock.callCount(), 1);
});

test("a loop with nothing to call is refused", () => {
  for (const options of [undefined, {}, { update: 60 }, () => {}]) {
    assert.throws(() => startLoop(options), /TypeError: startLoop needs an update or a render/);
  }
});

test("a bad or unknown option is named", () => {
  const update = () => {};
  assert.throws(() => startLoop({ update, draw: update }), /TypeError: draw is not an .* render/);
  assert.throws(() => startLoop({ update, whenHidden: true }), /RangeError: whenHidden must be/);
});
