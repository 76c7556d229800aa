// createClock, and the C files as a game would take them. tests/c/paced_test.c has the exact cases.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import fc from "fast-check";
import { createClock } from "../../dist/lib/loop.js";
import { near, RECORDINGS, replay, STEP_MS, unevenShare } from "./scoring.js";
import { SEEDED } from "./seeded.js";

const onDrop = () => {};

for (const [name, { stepsPerFrame, mostUneven }] of Object.entries(RECORDINGS)) {
  test(`${name} keeps an even rhythm and ends within a step, from any first frame`, () => {
    for (let skip = 0; skip < 30; skip++) {
      const { frames } = replay(name, skip);
      near(unevenShare(frames, stepsPerFrame), 0, mostUneven);
      const last = frames.at(-1);
      const shownMs = (last.tick + last.steps + last.alpha) * STEP_MS;
      near(shownMs, last.timestampMs - frames[0].timestampMs, STEP_MS);
    }
  });
}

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

test("clocks are independent of each other", () => {
  const [slow, fast] = [createClock({ stepHz: 10 }), createClock({ stepHz: 100 })];
  slow.frame(0);
  fast.frame(5000);
  assert.deepEqual([slow.frame(200).steps, fast.frame(5200).steps, slow.dt], [2, 20, 0.1]);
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
    const run = (command, ...args) => execFileSync(command, args, { cwd, encoding: "utf8" });
    const strict = ["-Wall", "-Wextra", "-Wpedantic", "-Werror"];
    run("cc", "-std=c17", ...strict, "-c", "paced/tsl_paced.c");
    run(compiler, "tsl_paced.o", ...flags, ...strict, "fall.c", "-lm");
    const height = 10 - (9.81 * 60 * 61) / 2 / 60 ** 2;
    assert.ok(run("./a.out").endsWith(`after 60 steps: ${height.toFixed(5)} m\n`));
  });
}
