// The paced loop on the core's noisy displays: its scores, and the faults that people report.
import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { displayFrames } from "../../dist/lib/index.js";
import { createClock } from "../../dist/lib/loop.js";
import {
  CADENCES,
  cadence,
  DISPLAYS,
  inputLag,
  LOOPS,
  near,
  STEP_MS,
  score,
  switching,
  variant,
  worstScore,
} from "./scoring.js";
import { SEEDED } from "./seeded.js";

/** Each run plays two minutes of frames. */
const LONG_RUNS = { ...SEEDED, numRuns: Math.ceil(SEEDED.numRuns / 12), endOnFailure: true };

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

// The absolute targets are for what browsers do: a clock of up to 1 ms, and frames up to 2 ms late.
// Above 280 Hz that much noise is most of a refresh, and a frame no longer shows which one it is.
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
    // Narrower ranges and coarser clocks are held to the textbook loop's judder, below.
    jitterMs: fc.integer({ min: 6, max: 20 }),
    clockTickMs: fc.constant(0.1),
  }),
};

for (const [name, displays] of Object.entries(anyDisplay)) {
  test(`paced meets its targets at other ${name}`, async () => {
    const meetsTargets = async (display, seed) =>
      assertTargets(await score(LOOPS.paced, variant(display, seed)), display);
    await fc.assert(fc.asyncProperty(displays, fc.nat(1e6), meetsTargets), LONG_RUNS);
  });
}

async function assertNoWorseThanTextbook(display) {
  const paced = await score(LOOPS.paced, display);
  const textbook = await score(LOOPS.Textbook, display);
  assert.ok(paced.judder <= textbook.judder + 0.1, `${paced.judder} against ${textbook.judder}`);
}

for (const [name, display] of Object.entries(CADENCES)) {
  test(`paced judders no more than the textbook loop at ${name}`, () =>
    assertNoWorseThanTextbook(variant(display, SEEDED.seed)));
}

const between = (min, max) => fc.integer({ min: min * 1000, max: max * 1000 }).map((n) => n / 1000);
const rateTo240 = fc.oneof(commonRate, between(20, 240));
// No browser's clock is coarser than 1 ms by default.
const clockLateBy = (latenessMs) =>
  fc.record({ clockTickMs: fc.constantFrom(0, 0.02, 0.1, 1), latenessMs });
const upTo2 = fc.oneof(fc.constant(0), between(0, 2));
const CLOCKS = {
  "up to 2 ms late": { clocks: clockLateBy(upTo2) },
  "2 to 6 ms late": {
    clocks: clockLateBy(between(2, 6)),
    cadenceTodo: "about one cadence in 1,000 hides in this much noise",
  },
  "on a clock of 1 to 4 ms": {
    clocks: fc.record({ clockTickMs: between(1, 4), latenessMs: upTo2 }),
    todo: "on about one display in 200, rounding hides real changes in length",
  },
};

const displaysTo240 = {
  "a game's rate on another display's": [
    { rates: fc.tuple(rateTo240, rateTo240), phase: between(0, 1) },
    ({ rates, phase }) => ({ frames: cadence(Math.min(...rates), Math.max(...rates), { phase }) }),
  ],
  "a game's rate that nearly divides the display's": [
    { hz: between(80, 240), refreshes: fc.integer({ min: 1, max: 4 }), share: between(0.9, 1) },
    ({ hz, refreshes, share }) => ({ frames: cadence((hz / refreshes) * share, hz) }),
  ],
  "missed frames": [{ fps: rateTo240, missed: between(0, 0.3) }, (display) => display],
  hitches: [
    {
      fps: rateTo240,
      missed: between(0, 0.3),
      hitchMs: between(0, 200),
      hitchEvery: between(1, 9),
    },
    (display) => display,
    "a hitch that ends within 1 ms of a refresh can be a timestamp's rounding: see loop-twins",
  ],
  "variable refresh": [
    { fps: rateTo240, jitterMs: fc.oneof(between(0, 3), between(0, 20)) },
    (display) => display,
  ],
};

for (const [name, [settings, displayOf, miss]] of Object.entries(displaysTo240)) {
  for (const [lateness, { clocks, todo, cadenceTodo }] of Object.entries(CLOCKS)) {
    const title = `up to 240 Hz, paced judders no more than the textbook: ${name}, ${lateness}`;
    test(title, { todo: miss ?? todo ?? (!settings.fps && cadenceTodo) }, async () => {
      const holds = (chosen, clock, seed) =>
        assertNoWorseThanTextbook(variant({ ...displayOf(chosen), ...clock }, seed));
      await fc.assert(fc.asyncProperty(fc.record(settings), clocks, fc.nat(1e6), holds), LONG_RUNS);
    });
  }
}

/** Delays of up to `mostMs`, the same ones on every run. */
function randomDelays(mostMs, seed) {
  const shares = fc.sample(fc.noBias(between(0, 1)), { seed, numRuns: 9000 });
  return () => shares.pop() * mostMs;
}

test("a cadence is recognised when the game's own timer is up to 4 ms late", async () => {
  for (const hz of [90, 100, 144, 165]) {
    const frames = cadence(60, hz, { delayMs: randomDelays(4, SEEDED.seed) });
    await assertNoWorseThanTextbook(variant({ frames, clockTickMs: 1 }, SEEDED.seed));
  }
});

test("a 240 Hz cadence is recognised on a clock of 2 to 4 ms", async () => {
  for (const clockTickMs of [2, 3, 4]) {
    for (const fps of [49.417, 63.693, 105.337, 165]) {
      const display = { frames: cadence(fps, 240), clockTickMs };
      await assertNoWorseThanTextbook(variant(display, SEEDED.seed));
    }
  }
});

test("a frame that is shown one 240 Hz refresh late, now and then, is not smoothed", async () => {
  for (const phase of [0.1, 0.3, 0.5]) {
    const frames = cadence(60, 240, { phase, delayMs: randomDelays(4.2, SEEDED.seed) });
    await assertNoWorseThanTextbook(variant({ frames, clockTickMs: 1, latenessMs: 2 }, 0));
  }
});

const NO_GAP = { todo: "4 ms of lateness fills the gap between two 240 Hz refreshes" };
test("a cadence from an unsteady timer is recognised in timestamps up to 4 ms late", NO_GAP, () => {
  const frames = cadence(60, 240, { phase: 0.5, delayMs: randomDelays(4.2, SEEDED.seed) });
  return assertNoWorseThanTextbook(variant({ frames, clockTickMs: 1, latenessMs: 4 }, 0));
});

test("a hitch of 1 ms is shown, on a clock that is fine enough to tell", () =>
  assertNoWorseThanTextbook(variant({ fps: 21, hitchMs: 1, hitchEvery: 1, clockTickMs: 0.1 }, 0)));

test("a 1 ms hitch each second at 20 Hz", { todo: "19.98 Hz is its twin: see loop-twins" }, () =>
  assertNoWorseThanTextbook(variant({ fps: 20, hitchMs: 1, hitchEvery: 1 }, 0)),
);

test("in its first 3 s, variable refresh judders on average as the textbook loop does", async () => {
  const RUNS = 60;
  for (const clockTickMs of [0.1, 1]) {
    let excess = 0;
    for (let run = 0; run < RUNS; run++) {
      const display = variant({ fps: 120, jitterMs: 12.5, clockTickMs }, SEEDED.seed + run);
      const judderOf = async (loop) =>
        (await score(loop, display, { seconds: 3, warmUpMs: 0 })).judder;
      excess += (await judderOf(LOOPS.paced)) - (await judderOf(LOOPS.Textbook));
    }
    near(excess / RUNS, 0, 0.05);
  }
});

test("a press is seen as soon as a plain flag would be, and lockstep costs half a step", async () => {
  const flag = (options) => () => {
    const { read, stop } = LOOPS.paced(options);
    return { read: () => ({ steps: read().steps }), stop };
  };
  for (const fps of [30, 59.94, 60, 144]) {
    const display = variant({ fps, clockTickMs: 0.1 }, SEEDED.seed);
    assert.equal(await inputLag(LOOPS.paced, display), await inputLag(flag(), display));
  }
  // A frame's wait is half a frame on average. Lockstep adds its 2 ms, and half a step as the two
  // rates slide past each other, which they do three times in 50 s.
  const lockstep = () => LOOPS.paced({ lockstepInput: true });
  near(await inputLag(LOOPS.paced, { fps: 59.94 }, 50), 500 / 59.94, 0.05);
  near(await inputLag(lockstep, { fps: 59.94 }, 50), 500 / 59.94 + 2 + STEP_MS / 2, 0.2);
});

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
    const frames = cadence(hz / refreshesOfWork, hz);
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
