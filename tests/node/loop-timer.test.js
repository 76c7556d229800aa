// startLoop where there are no frames: on a server, and in a hidden tab that must keep running.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import fc from "fast-check";
import { startLoop } from "../../dist/lib/loop.js";
import { fakeBrowser } from "../../dist/lib/testing.js";
import { near } from "./scoring.js";
import { SEEDED } from "./seeded.js";

/** Replaces the timers and the clock. The loop has one timer at a time, which `fire` runs late. */
function fakeTimers(t) {
  const timers = { nowMs: 0, waiting: undefined };
  t.mock.method(performance, "now", () => timers.nowMs);
  t.mock.method(globalThis, "setTimeout", (callback, delayMs = 0) => {
    timers.waiting = { callback, atMs: timers.nowMs + delayMs };
  });
  t.mock.method(globalThis, "clearTimeout", () => (timers.waiting = undefined));
  timers.fire = (lateMs) => {
    const { callback, atMs } = timers.waiting;
    timers.nowMs = Math.max(timers.nowMs, atMs + lateMs);
    callback();
  };
  return timers;
}

test("on a server, however early or late its timers, the loop loses no time", (t) => {
  const timers = fakeTimers(t);
  // Node's timers can fire 1 ms early. Anything that blocks the process makes them late.
  const lateness = fc.oneof(fc.constantFrom(-1, 0, 0.4, 1), fc.integer({ min: 0, max: 2000 }));
  const latenesses = fc.array(lateness, { minLength: 100 });
  const property = fc.property(fc.integer({ min: 1, max: 128 }), latenesses, (stepHz, latesMs) => {
    let steps = 0;
    const loop = startLoop({ stepHz, update: () => steps++ });
    timers.fire(0);
    const startMs = timers.nowMs;
    for (const lateMs of latesMs) {
      timers.fire(lateMs);
      const { simulatedMs, pendingMs, gainedMs } = loop.ledger();
      near((steps * 1000) / stepHz, simulatedMs, 1e-6);
      near(simulatedMs + pendingMs - gainedMs, timers.nowMs - startMs, 1e-6);
    }
    loop.stop();
    assert.equal(timers.waiting, undefined);
  });
  fc.assert(property, { ...SEEDED, numRuns: Math.ceil(SEEDED.numRuns / 10) });
});

test("timers that are each 1 ms late still give one step each, and an hour has all its steps", (t) => {
  const timers = fakeTimers(t);
  let [steps, uneven] = [0, 0];
  const render = (_alpha, frame) => (uneven += frame.steps !== 1);
  startLoop({ update: () => steps++, render });
  timers.fire(0);
  while (timers.nowMs < 3600e3) timers.fire(1);
  assert.deepEqual([steps, uneven], [3600 * 60, 1]);
});

test("a hidden tab that must keep running steps on its slow timers, and does not draw", (t) => {
  const browser = fakeBrowser({ fps: 60 });
  let [steps, draws] = [0, 0];
  const timers = fakeTimers(t);
  const loop = startLoop({ whenHidden: "run", update: () => steps++, render: () => draws++ });
  browser.frame();
  browser.hide();
  while (timers.nowMs < 5000) timers.fire(1000 - (timers.waiting.atMs % 1000));
  assert.deepEqual([steps, draws], [300, 1]);
  loop.pause();
  timers.fire(1000);
  assert.equal(steps, 300);
  browser.show();
  assert.equal(timers.waiting, undefined);
  t.mock.restoreAll();
  browser.restore();
});

test("a real Node process catches up after it is blocked, and ends when the loop stops", () => {
  const input = `import { startLoop } from "timestep-lab/loop";
    const loop = startLoop({ stepHz: 100, update(_dt, tick) {
      if (tick === 5) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 400);
      if (tick < 59) return;
      loop.stop();
      console.log(JSON.stringify(loop.ledger()));
    } });`;
  const ledger = JSON.parse(execFileSync(process.execPath, ["--input-type=module"], { input }));
  assert.deepEqual([ledger.simulatedMs, ledger.droppedMs], [600, 0]);
});
