// timestep-lab-pace.js on modelled displays. tests/browser/pace.test.js has it on real frames.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as microtasks } from "node:timers/promises";
import fc from "fast-check";
import { displayFrames } from "../../dist/lib/index.js";
import { EPOCH_MS, pacedPage } from "./paced-page.js";
import { near, STEP_MS } from "./scoring.js";
import { SEEDED } from "./seeded.js";

/** Starts a game that only notes what its clocks read in each frame. */
function startGame(page, work = () => {}) {
  const frames = [];
  const PageDate = page.run("Date");
  const { requestAnimationFrame, performance } = page.window;
  requestAnimationFrame(function onFrame(timestampMs) {
    const dates = [PageDate.now(), new PageDate().getTime()];
    frames.push({ timestampMs, nowMs: performance.now(), dates });
    work();
    requestAnimationFrame(onFrame);
  });
  return frames;
}

function play(page, display) {
  for (const { timestampMs } of displayFrames(display)) page.frame(timestampMs);
}

test("on any display, a game gets its own rate, and clocks that agree with its frames", () => {
  const display = fc.record({
    // At 21 Hz, a missed frame can outlast the 100 ms that the game's clock waits for one.
    fps: fc.integer({ min: 22, max: 500 }),
    clockTickMs: fc.constantFrom(0, 0.1, 1),
    missed: fc.constantFrom(0, 0.1),
    jitterMs: fc.constantFrom(0, 5),
    seed: fc.nat(1e6),
    seconds: fc.constant(2),
  });
  const property = fc.property(display, fc.constantFrom(60, 25, 30, 50, 120), (display, hz) => {
    const page = pacedPage(hz === 60 ? undefined : { hz: `${hz}` });
    const frames = startGame(page);
    let readMs = 0;
    for (const { timestampMs } of displayFrames(display)) {
      // A timer or a key handler reads the clock at the last moment before each frame.
      page.nowMs = timestampMs;
      assert.ok(page.window.performance.now() >= readMs);
      page.frame(timestampMs);
      readMs = page.window.performance.now();
    }
    near(frames.length - 1, 2 * hz, 1);
    frames.forEach(({ timestampMs, nowMs, dates }, frame) => {
      near(timestampMs, frame * (1000 / hz + 1e-5), 1e-9);
      near(nowMs, timestampMs, 1e-9);
      for (const date of dates) near(date - EPOCH_MS, timestampMs, 1);
    });
  });
  fc.assert(property, { ...SEEDED, numRuns: Math.ceil(SEEDED.numRuns / 5) });
});

test("a game's own accumulator or limiter takes exactly one step in each frame", () => {
  for (const fps of [30, 60, 144]) {
    const page = pacedPage();
    page.run(`var lastMs, pendingMs = 0, steps = [], limited = 0;
      requestAnimationFrame(function onFrame(nowMs) {
        requestAnimationFrame(onFrame);
        const elapsedMs = nowMs - lastMs;
        lastMs = nowMs;
        if (!elapsedMs) return;
        let taken = 0;
        for (pendingMs += elapsedMs; pendingMs >= 1000 / 60; pendingMs -= 1000 / 60) taken++;
        steps.push(taken);
        if (elapsedMs > 1000 / 60) limited++;
      });`);
    play(page, { fps, seconds: 5, phaseMs: 1234.5 });
    assert.deepEqual([...page.window.steps], Array(300).fill(1));
    assert.equal(page.window.limited, 300);
  }
});

test("a game that awaits its frames gets both of each pair at 30 Hz, alone or not", async () => {
  for (const hasNeighbour of [false, true]) {
    const page = pacedPage();
    if (hasNeighbour) startGame(page);
    page.run(`var frames = 0;
      (async () => { for (;; frames++) await new Promise(requestAnimationFrame); })();`);
    for (const { timestampMs } of displayFrames({ fps: 30, seconds: 1 })) {
      page.frame(timestampMs);
      await microtasks();
    }
    assert.equal(page.window.frames, 61);
  }
});

test("a game too heavy for its rate is not made to catch up", () => {
  const page = pacedPage();
  const frames = startGame(page, () => (page.nowMs += 20));
  for (let frame = 0; frame < 100; frame++) page.frame(page.nowMs);
  assert.equal(frames.length, 100);
  near(frames.at(-1).timestampMs, 99 * 20, 2 * STEP_MS);
});

test("after a minute away the game carries on where it was, and its clocks are right", () => {
  const page = pacedPage();
  const frames = startGame(page);
  play(page, { fps: 144, seconds: 1 });
  page.nowMs = 30_000;
  near(page.window.performance.now(), 30_000, 100);
  page.frame(61_000);
  assert.equal(frames.length, 62);
  assert.deepEqual(frames.at(-1).dates, [EPOCH_MS + 61_000, EPOCH_MS + 61_000]);
});

test("a game that stops asking leaves no frames running, has real clocks, and can start again", () => {
  const page = pacedPage();
  page.run("var frames = 0; requestAnimationFrame(() => frames++)");
  play(page, { fps: 144, seconds: 0.1 });
  assert.deepEqual([page.window.frames, page.waiting.length], [1, 0]);
  page.nowMs = 123.4;
  assert.equal(page.window.performance.now(), 123.4);
  page.run("webkitRequestAnimationFrame(() => frames++)");
  page.frame(125);
  assert.equal(page.window.frames, 2);
});

test("callbacks are cancelled, and fail, one by one as in a browser", () => {
  const page = pacedPage();
  page.run(`var called = "";
    requestAnimationFrame(() => { cancelAnimationFrame(second); throw new Error("a bug"); });
    var second = requestAnimationFrame(() => called += "second");
    requestAnimationFrame(() => called += "third");`);
  page.frame(0);
  assert.deepEqual([page.window.called, page.errors], ["third", ["a bug"]]);
  assert.throws(() => page.run("requestAnimationFrame()"), /needs a function/);
});

test("Date is still Date, and follows a system clock that is set", () => {
  const page = pacedPage();
  const facts = page.run(`class Day extends Date {}
    [new Date(5).getTime() === 5, new Date(2020, 1).getMonth() === 1, Date.UTC(1970) === 0,
      new Day() instanceof Day, new Date().constructor === Date, Date() === new Date().toString()]`);
  assert.deepEqual([...facts], Array(6).fill(true));
  page.epochMs += 3600e3;
  assert.equal(page.run("Date.now()"), EPOCH_MS + 3600e3);
});

test("a bad data-hz is named", () => {
  for (const hz of ["", "0", "sixty", "-60", "1e9"]) {
    assert.throws(() => pacedPage({ hz }), /data-hz must be from 1 to 1000/);
  }
});
