// What holds for any settings that the table allows. FUZZ_RUNS=100000 looks harder.
import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { Lane } from "../../build/web/core/lane.js";
import { matters, resolve } from "../../build/web/core/settings.js";
import { Core } from "../../build/web/core/wasm.js";
import { FIELDS, PARAMS, SCENES } from "../../build/web/generated/schema.js";
import { run, samples } from "../../dist/lib/index.js";
import { anyValue } from "./any-settings.js";
import { assertNear } from "./near.js";
import { SEEDED } from "./seeded.js";

const core = new Core();

/** Shortens a run and thins its crowd until it is quick. The limits have tests of their own. */
function quick({ frames, ...options }) {
  const { scene, fps, stepHz, seconds, bodies, hideMs, clockJumpMs, display } = resolve(options);
  const leaps = 2 + (hideMs + Math.abs(clockJumpMs)) / 1000;
  const rate = Math.min(stepHz, 2e4 / leaps);
  return {
    ...options,
    stepHz: rate,
    seconds: Math.min(seconds, 1000 / fps, 2e4 / rate),
    bodies: SCENES[scene].uses.includes("bodies") ? 1 + ((bodies - 1) % 23) : 1,
    frames: display === "recorded" ? frames : undefined,
  };
}

const anyOptions = fc
  .record(
    {
      ...Object.fromEntries(Object.entries(PARAMS).map(([key, spec]) => [key, anyValue(spec)])),
      frames: fc.array(anyValue({ min: 0, max: 3600000 }), { minLength: 1, maxLength: 30 }),
    },
    { requiredKeys: ["scene", "loop", "frames"] },
  )
  .chain((all) => fc.subarray(Object.keys(all)).map((keys) => pick(all, keys)))
  .map(quick);

const pick = (all, keys) =>
  Object.fromEntries(["scene", "loop", "frames", ...keys].map((key) => [key, all[key]]));

const SEARCH = { ...SEEDED, numRuns: 2 * SEEDED.numRuns };
const holds = (check, ...more) => fc.assert(fc.asyncProperty(anyOptions, ...more, check), SEARCH);

function assertSound(reading) {
  for (const [key, { shape }] of Object.entries(FIELDS)) {
    const value = reading[key];
    if (shape === "STATUS" || shape === "FLAG" || (shape === "MAYBE" && value === null)) continue;
    assert.ok([value].flat().every(Number.isFinite), `${key} is ${value}`);
  }
  const { simulatedSeconds, droppedSeconds, hiddenSeconds, pendingSeconds } = reading;
  const booked = simulatedSeconds + droppedSeconds + hiddenSeconds + pendingSeconds;
  assertNear(booked - reading.gainedSeconds, reading.wallSeconds, 2e-6);
}

test("a run ends finite or diverged, in the steps that were foreseen, and its ledger balances", () =>
  holds(async (options) => {
    const result = await run(options);
    assertSound(result);
    const { seconds, fps, stepHz, hideMs, clockJumpMs } = resolve(options);
    // Lateness, a clock tick and the paced loop's lead are each a second at most.
    const longest = seconds + 3.01 + (hideMs + Math.abs(clockJumpMs)) / 1000;
    assert.ok(result.frames <= (options.frames?.length ?? Math.ceil(seconds * fps)));
    assert.ok(result.steps <= Math.max(result.frames, longest * stepHz + 1));
    if (result.status === "diverged") return;
    assert.equal(result.status, "ok");
    if (!options.frames) assert.equal(result.seconds, seconds);
  }));

test("samples are sound too, and end where the run does", () =>
  holds(async (options) => {
    const all = [...samples(options)];
    for (const sample of [...all.slice(0, 5), ...all.slice(-5)]) assertSound(sample);
    const result = await run(options);
    for (const key of Object.keys(FIELDS).slice(0, Object.keys(FIELDS).indexOf("moved"))) {
      assert.deepEqual(all.at(-1)[key], result[key], key);
    }
  }));

test("any budget gives the same result", () =>
  holds(
    async (options, budget) => {
      const lane = new Lane(core, options);
      while (!lane.advance(Infinity, budget));
      assert.deepEqual({ ...lane.read(), hash: lane.hash() }, await run(options));
      lane.destroy();
    },
    fc.integer({ min: 0, max: 20000 }),
  ));

test("a setting that is said not to matter changes nothing", () =>
  holds(async (options) => {
    const settings = resolve(options);
    const needed = Object.entries(options).filter(
      ([key]) => key === "frames" || matters(key, settings),
    );
    assert.deepEqual(await run(Object.fromEntries(needed)), await run(options));
  }));
