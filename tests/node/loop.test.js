// createClock, and the C files as a game would take them. tests/c/paced_test.c has the exact cases.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import fc from "fast-check";
import { displayFrames, run } from "../../dist/lib/index.js";
import { createClock } from "../../dist/lib/loop.js";
import { near, replay } from "./scoring.js";
import { SEEDED } from "./seeded.js";

const onDrop = () => {};

for (const [name, state, refreshHz, clockTickMs] of [
  ["chromium-default", "steady", 60, 0.1],
  ["chromium-busy-20ms", "overloaded", 60, 0.1],
  ["chromium-cpu-throttle-6x", "overloaded", undefined, 0.1],
  ["firefox-default", "steady", 60, 0.02],
  ["firefox-30", "throttled", 30, 0.02],
  ["firefox-120", "steady", 120, 0.02],
  ["firefox-144", "steady", 144, 0.02],
  ["firefox-240", "steady", 240, 0.02],
  ["firefox-rfp", "steady", 60, 16.667],
  ["webkitgtk-default", "steady", 60, 1],
]) {
  test(`${name} is diagnosed as ${state} on a ${clockTickMs} ms clock`, () => {
    const found = replay(name).clock.diagnose();
    assert.deepEqual([found.state, found.clockTickMs], [state, clockTickMs]);
    if (refreshHz) near(found.refreshHz, refreshHz, refreshHz / 500);
  });
}

test("recorded hitches are counted as missed refreshes and dropped beyond the cap", () => {
  const { clock } = replay("chromium-hitch-500ms");
  assert.equal(clock.diagnose().missedFrames, 3 * 29);
  near(clock.ledger().droppedMs, 3 * 250, 0.5);
});

const between = (min, max) => fc.integer({ min: min * 1000, max: max * 1000 }).map((n) => n / 1000);
const limit = (value) => fc.oneof(fc.constant(Infinity), value);
const anyOptions = fc.record({
  stepHz: between(1, 500),
  maxFrameMs: limit(between(1, 500)),
  maxSteps: limit(fc.integer({ min: 1, max: 20 })),
});
const anyAction = fc.oneof(
  fc.record({
    lengths: fc.array(between(0, 40), { minLength: 1, maxLength: 3 }),
    times: fc.nat(80),
  }),
  fc.record({ lengths: fc.tuple(between(-5000, 60000)), times: fc.constant(1) }),
  fc.record({ bad: fc.constantFrom(NaN, Infinity, -Infinity, 1e300, undefined) }),
  fc.record({ call: fc.constantFrom("pause", "resume", "resume") }),
  fc.record({ stepsLeft: fc.integer({ min: -1, max: 3 }) }),
  fc.record({ scale: fc.constantFrom(0, 0.25, 1, 1, 2) }),
);

/** Plays random actions and hands each frame to `check`. */
function onAnyFrames(check) {
  const script = fc.array(anyAction, { maxLength: 30, size: "max" });
  const property = fc.property(anyOptions, script, between(0, 20), (options, actions, tickMs) => {
    const clock = createClock({ ...options, onDrop });
    const play = (timestampMs) => {
      const before = clock.ledger();
      check({ frame: clock.frame(timestampMs), before, after: clock.ledger(), options, clock });
    };
    let nowMs = 0;
    for (const action of actions) {
      if ("bad" in action) play(action.bad);
      if ("call" in action) clock[action.call]();
      if ("stepsLeft" in action) clock.pauseEarly(action.stepsLeft);
      if ("scale" in action) clock.setTimeScale(action.scale);
      for (let i = 0; i < action.times; i++) {
        nowMs += action.lengths[i % action.lengths.length];
        play(tickMs ? Math.floor(nowMs / tickMs) * tickMs : nowMs);
      }
    }
  });
  fc.assert(property, SEEDED);
}

test("the ledger balances on every frame and agrees with the plan", () => {
  onAnyFrames(({ frame, before, after, options }) => {
    const { wallMs, simulatedMs, droppedMs, hiddenMs, pendingMs, gainedMs } = after;
    near(simulatedMs + droppedMs + hiddenMs + pendingMs - gainedMs, wallMs, 1e-6);
    near(simulatedMs, ((frame.tick + frame.steps) * 1000) / options.stepHz, 1e-6);
    near(droppedMs - before.droppedMs, frame.droppedMs, 1e-6);
    near((pendingMs * options.stepHz) / 1000, frame.alpha, 1e-4);
  });
});

test("shown time moves by advanceMs and never backwards, within the limits", () => {
  const shownMs = ({ simulatedMs, pendingMs }) => simulatedMs + pendingMs;
  onAnyFrames(({ frame, before, after, options }) => {
    assert.ok(frame.alpha >= 0 && frame.alpha <= 1 && frame.steps <= options.maxSteps);
    assert.ok(frame.advanceMs >= 0 && frame.droppedMs >= 0 && frame.rawMs >= 0);
    near(shownMs(after) - shownMs(before), frame.advanceMs, 1e-6);
  });
});

test("the lead is bounded by 10 ms and a tick, at the greatest time scale", () => {
  onAnyFrames(({ before, after, clock }) => {
    const { state, clockTickMs } = clock.diagnose();
    if (state === "measuring" || Math.abs(after.gainedMs) <= Math.abs(before.gainedMs)) return;
    assert.ok(Math.abs(after.gainedMs) <= 2 * (10.001 + clockTickMs));
  });
});

test("a thousand clocks, used in turn, are independent of each other", () => {
  const clocks = Array.from({ length: 1000 }, (_, i) => createClock({ stepHz: 5 * (i + 1) }));
  for (const [i, clock] of clocks.entries()) clock.frame(i);
  for (const [i, clock] of clocks.entries()) {
    assert.deepEqual([clock.frame(i + 200).steps, clock.dt], [i + 1, 1 / (5 * (i + 1))]);
  }
});

test("the loop needs no WebAssembly, and has the same bits as the core's", async () => {
  const script = readFileSync("dist/site/timestep-lab-loop.js", "utf8");
  const classic = runInNewContext(`delete globalThis.WebAssembly; ${script}; timestepLabLoop`);
  const display = fc.record({
    fps: between(20, 240),
    clockTickMs: fc.constantFrom(0.1, 1, 16.667),
    latenessMs: between(0, 6),
    missed: between(0, 0.1),
    seed: fc.nat(1e6),
  });
  const property = fc.asyncProperty(display, async (display) => {
    const clock = classic.createClock({ onDrop });
    for (const { timestampMs } of displayFrames(display)) clock.frame(timestampMs);
    const { pendingSeconds, gainedSeconds } = await run({ ...display, loop: "paced" });
    const { pendingMs, gainedMs } = clock.ledger();
    assert.deepEqual([pendingMs / 1000, gainedMs / 1000], [pendingSeconds, gainedSeconds]);
  });
  await fc.assert(property, { ...SEEDED, numRuns: Math.ceil(SEEDED.numRuns / 10) });
});

test("dropped time warns once, or goes to onDrop every time", (t) => {
  const warn = t.mock.method(console, "warn", () => {});
  const dropped = [];
  for (const clock of [createClock(), createClock({ onDrop: (frame) => dropped.push(frame) })]) {
    for (const timestampMs of [0, 250, 1250, 2250]) clock.frame(timestampMs);
  }
  assert.equal(warn.mock.callCount(), 1);
  assert.match(warn.mock.calls[0].arguments[0], /dropped 750.0 ms of a 1000.0 ms frame/);
  assert.deepEqual(
    dropped.map(({ droppedMs }) => droppedMs),
    [750, 750],
  );
});

test("a bad option is named", () => {
  for (const name of ["stepHz", "maxFrameMs", "maxSteps", "renderHz"]) {
    for (const value of [0, -1, NaN, "fast"]) {
      assert.throws(() => createClock({ [name]: value }), new RegExp(`RangeError: ${name} must`));
    }
  }
  assert.throws(() => createClock().setTimeScale(-1), /RangeError: timeScale must/);
  assert.throws(() => createClock({ fps: 120 }), /TypeError: fps is not an option: .* stepHz/);
  assert.throws(() => createClock(120), /TypeError: 120 is not an object/);
});

for (const [compiler, ...flags] of [
  ["cc", "-std=c17"],
  ["c++", "-std=c++11", "-xc++"],
]) {
  test(`the example builds with ${compiler} from the two files alone`, (t) => {
    const cwd = mkdtempSync(join(tmpdir(), "paced-"));
    t.after(() => rmSync(cwd, { recursive: true }));
    mkdirSync(join(cwd, "paced"));
    for (const file of ["paced/tsl_paced.h", "paced/tsl_paced.c"]) {
      copyFileSync(join("c_src", file), join(cwd, file));
    }
    copyFileSync("examples/fall.c", join(cwd, "fall.c"));
    const exec = (command, ...args) => execFileSync(command, args, { cwd, encoding: "utf8" });
    const strict = ["-Wall", "-Wextra", "-Wpedantic", "-Werror"];
    exec("cc", "-std=c17", ...strict, "-c", "paced/tsl_paced.c");
    exec(compiler, "tsl_paced.o", ...flags, ...strict, "fall.c", "-lm");
    const height = 10 - (9.81 * 60 * 61) / 2 / 60 ** 2;
    assert.ok(exec("./a.out").endsWith(`after 60 steps: ${height.toFixed(5)} m\n`));
  });
}
