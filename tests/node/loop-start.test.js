// startLoop in a fake browser.
import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { displayFrames } from "../../dist/lib/index.js";
import { startLoop } from "../../dist/lib/loop.js";
import { fakeBrowser } from "../../dist/lib/testing.js";
import { SEEDED } from "./seeded.js";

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

/** The tick that saw each input, which is given just before the first frame after it. */
function ticksOfInputs(display, timesMs) {
  const browser = fakeBrowser(display);
  const seen = [];
  const loop = startLoop({
    update: (_dt, tick, inputs) => seen.push(...inputs.map((timeMs) => [timeMs, tick])),
  });
  const waiting = [...timesMs];
  for (const { trueMs } of displayFrames(display)) {
    for (; waiting[0] < trueMs; waiting.shift()) loop.input(waiting[0], waiting[0]);
    browser.frame();
  }
  browser.restore();
  return seen;
}

test("every rate runs the same 600 ticks in 10 s", (t) => {
  for (const fps of [60, 144, 240]) {
    const { browser, ticks } = start(t, { fps });
    browser.run(10);
    browser.restore();
    assert.deepEqual(ticks, [...Array(600).keys()]);
  }
});

test("a tap between two frames is seen once, in the same tick at 30 and 144 Hz", () => {
  for (const fps of [30, 144]) {
    assert.deepEqual(ticksOfInputs({ fps, seconds: 1 }, [20, 25]).flat(), [20, 1, 25, 1]);
  }
});

test("an input's tick depends on its timestamp alone", () => {
  const display = fc.record({
    fps: fc.integer({ min: 10, max: 240 }),
    clockTickMs: fc.constantFrom(0, 0.1, 1),
    missed: fc.constantFrom(0, 0.1),
    seconds: fc.constant(3),
  });
  const times = fc.array(fc.nat(2500), { minLength: 50 }).map((ms) => ms.sort((a, b) => a - b));
  const property = fc.property(display, times, (display, timesMs) => {
    const expected = timesMs.map((ms) => [ms, Math.floor(((ms + 2) * 60) / 1000)]);
    assert.deepEqual(ticksOfInputs(display, timesMs), expected);
  });
  fc.assert(property, { ...SEEDED, numRuns: Math.ceil(SEEDED.numRuns / 5) });
});

test("inputs keep their order, and a late one goes to the next tick", (t) => {
  const seen = [];
  const update = (_dt, tick, inputs) => seen.push(...inputs.map((input) => `${input} ${tick}`));
  const { browser, loop } = start(t, { fps: 60 }, { update });
  browser.run(1);
  loop.input("late", 0);
  loop.input("now");
  loop.input("press", 1040);
  loop.input("release", NaN);
  browser.run(1);
  assert.deepEqual(seen, ["late 60", "now 60", "press 62", "release 62"]);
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
