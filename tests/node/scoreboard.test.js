// The paced loop on the core's noisy displays: its scores, and the faults that people report.
import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { displayFrames } from "../../dist/lib/index.js";
import { createClock } from "../../dist/lib/loop.js";
import {
  DISPLAYS,
  LOOPS,
  near,
  STEP_MS,
  score,
  switching,
  variant,
  worstScore,
} from "./scoring.js";
import { SEEDED } from "./seeded.js";

function assertTargets({ judder, drift, uneven = 0 }, display) {
  near(judder, 0, display.jitterMs ? 0.1 : 0.03);
  near(drift, 0, 2);
  near(uneven, 0, 0.002);
}

function play(display, options) {
  const clock = createClock(options);
  const frames = Array.from(displayFrames(display), ({ timestampMs }) => clock.frame(timestampMs));
  return { clock, frames, steps: frames.reduce((sum, { steps }) => sum + steps, 0) };
}

const atEachPhase = (display, check) => {
  for (let seed = 0; seed < 20; seed++) check(variant(display, seed));
};

test("the scoring gives the textbook loop its closed-form scores", async () => {
  // On a 1 ms clock, 60 Hz frames measure 16, 17 and 17 ms: errors of -2/3, 1/3 and 1/3.
  const rounded = await score(LOOPS.Textbook, { fps: 60, clockTickMs: 1, phaseMs: 0.5 });
  near(rounded.judder, Math.sqrt(2 / 9), 1e-3);
  near(rounded.uneven, 2 / 3, 1e-3);
  const capped = await score(LOOPS.Textbook, { fps: 60, hitchMs: 1000 });
  near(capped.drift, 250 - 1000 - STEP_MS, 1e-6);
});

for (const [name, display] of Object.entries(DISPLAYS)) {
  test(`paced meets its targets at ${name}`, async () => {
    assertTargets(await worstScore(LOOPS.paced, display, 5), display);
  });
}

const anyRate = fc.integer({ min: 20_000, max: 280_000 }).map((milliHz) => milliHz / 1000);
const commonRate = fc.constantFrom(30, 50, 60, 75, 90, 100, 120, 144, 165, 200, 240);
const anyDisplay = {
  "fixed rates": fc.record({
    // Just off a rhythm, the difference in rate alone makes more than 0.2% of frames uneven.
    fps: anyRate.filter((fps) => [30, 60, 120].every((hz) => Math.abs(fps / hz - 1) > 0.01)),
    clockTickMs: fc.constantFrom(0, 0.02, 0.1, 1),
    latenessMs: fc.constantFrom(0, 2),
    missed: fc.constantFrom(0, 0.02, 0.1),
  }),
  "rates near a rhythm": fc.record({
    fps: fc.constantFrom(29.98, 30.01, 59.9, 59.951, 59.997, 60.05, 119.88, 120.02),
    clockTickMs: fc.constantFrom(0.1, 1),
    latenessMs: fc.constantFrom(0, 2),
  }),
  "changes of rate": fc
    .tuple(commonRate, commonRate)
    .map(([from, to]) => ({ frames: switching(from, to, from), clockTickMs: 1 })),
  "variable refresh ranges": fc.record({
    fps: commonRate,
    jitterMs: fc.integer({ min: 6, max: 20 }),
    clockTickMs: fc.constant(0.1),
  }),
};

const KNOWN_MISSES = {
  "changes of rate": "some pairs of rates judder by 0.032 ms",
  "variable refresh ranges": "33 to 39 ms frames can pass for noise, and judder by 0.18 ms",
};

for (const [name, displays] of Object.entries(anyDisplay)) {
  test(`paced meets its targets at other ${name}`, { todo: KNOWN_MISSES[name] }, async () => {
    const meetsTargets = async (display, seed) =>
      assertTargets(await score(LOOPS.paced, variant(display, seed)), display);
    const property = fc.asyncProperty(displays, fc.nat(1e6), meetsTargets);
    await fc.assert(property, {
      seed: SEEDED.seed,
      numRuns: Math.ceil(SEEDED.numRuns / 12),
      endOnFailure: true,
    });
  });
}

test("a slow game's frames of 2, 3, 2, 3 refreshes are not smoothed as noise", async () => {
  for (const [hz, refreshesOfWork] of [
    [60, 2.4],
    [60, 2.9],
    [120, 2.5],
    [144, 4.3],
    [144, 1.5],
    [240, 3.8],
    [240, 4.5],
  ]) {
    const shownAt = (frame) => (Math.ceil(frame * refreshesOfWork) * 1000) / hz;
    const frames = Array.from({ length: 8000 }, (_, i) => shownAt(i + 1) - shownAt(i));
    near((await worstScore(LOOPS.paced, { frames, clockTickMs: 0.1 }, 3)).judder, 0, 0.1);
  }
});

test("drift stays within 2 ms at every frame of a day", () => {
  const clock = createClock();
  const day = { fps: 59.94, clockTickMs: 1, missed: 0.02, seconds: 86400 };
  let worstMs = 0;
  for (const { trueMs, timestampMs } of displayFrames(variant(day, 1))) {
    const { tick, steps, alpha } = clock.frame(timestampMs);
    worstMs = Math.max(worstMs, Math.abs((tick + steps + alpha) * STEP_MS - trueMs));
  }
  near(worstMs, 0, 2);
  const { wallMs, simulatedMs, pendingMs, gainedMs } = clock.ledger();
  near(wallMs, 86400e3, 1);
  near(simulatedMs + pendingMs - gainedMs, wallMs, 1e-3);
});

test("a minute at 59.94 Hz has 3 or 4 double steps, and no bursts", () => {
  atEachPhase({ fps: 59.94, clockTickMs: 1, seconds: 61 }, (display) => {
    const minute = play(display).frames.slice(30, 30 + 3596);
    const uneven = minute.map(({ steps }) => steps).filter((steps) => steps !== 1);
    assert.match(uneven.join(""), /^2{3,4}$/);
  });
});

for (const clockTickMs of [16.667, 100]) {
  test(`a ${clockTickMs} ms clock still gives 60 Hz a step a frame, and is reported`, () => {
    for (let phase = 0; phase < 1; phase += 1 / 64) {
      const display = { fps: 60, clockTickMs, latenessMs: 2, phaseMs: phase * clockTickMs };
      const { clock, frames, steps } = play(display);
      near(steps, 600, 6);
      assert.ok(frames.slice(120).filter(({ steps }) => steps !== 1).length <= 0.03 * 480);
      assert.equal(clock.diagnose().clockTickMs, clockTickMs);
    }
  });
}

test("a render limit holds its rate on a noisy clock", () => {
  const renders = (display, renderHz) =>
    play(display, { renderHz })
      .frames.slice(1)
      .map(({ render }) => +render)
      .join("");
  const count = (text) => text.replaceAll("0", "").length;
  atEachPhase({ clockTickMs: 1 }, (display) => {
    near(count(renders({ ...display, fps: 60 }, 45)), 450, 1);
    near(count(renders({ ...display, fps: 144 }, 60)), 600, 1);
    assert.equal(renders({ ...display, fps: 120 }, 60), "01".repeat(600));
    assert.equal(renders({ ...display, fps: 60 }, 60), "1".repeat(600));
  });
});

test("the diagnosis finds the rate, and counts exactly the refreshes that were missed", () => {
  atEachPhase({ fps: 144, clockTickMs: 1, missed: 0.02, seconds: 11 }, (display) => {
    const clock = createClock();
    const frames = [...displayFrames(display)].slice(0, 1400);
    const missedAfter = frames.map(({ timestampMs }) => {
      clock.frame(timestampMs);
      return clock.diagnose().missedFrames;
    });
    const refreshes = Math.round(((frames[1399].trueMs - frames[99].trueMs) * 144) / 1000);
    assert.equal(missedAfter[1399] - missedAfter[99], refreshes - 1300);
    near(clock.diagnose().refreshHz, 144, 0.1);
  });
});

test("the diagnosis knows variable refresh, and a display that halves its rate", () => {
  const variable = play({ fps: 120, jitterMs: 12.5, clockTickMs: 0.1 }).clock.diagnose();
  assert.deepEqual([variable.state, variable.refreshHz], ["variable", 0]);
  const halved = play({ frames: switching(60, 30), clockTickMs: 1 }).clock.diagnose();
  assert.deepEqual([halved.state, halved.missedFrames], ["throttled", 0]);
  near(halved.refreshHz, 30, 0.01);
});
