// The code that people copy must draw what the lane beside it shows.
import assert from "node:assert/strict";
import { before, describe, test } from "node:test";
import fc from "fast-check";
import { loopProgram } from "../../build/web/code/program.js";
import { headlessLane } from "../../build/web/core/run.js";
import { matters, resolve } from "../../build/web/core/settings.js";
import { PARAMS } from "../../build/web/generated/schema.js";
import { displayFrames, samples } from "../../build/web/index.js";
import { drawnByC, drawnByJavaScript } from "./programs.js";
import { SEEDED } from "./seeded.js";

const [LEFT, RIGHT, JUMP] = [1, 2, 4];

/** With a clock tick, a lane measures its frames from the timestamps, as a program must. */
const ROUGH_DISPLAY = {
  seconds: 6,
  fps: 75,
  jitterMs: 9,
  clockTickMs: 1 / 1024,
  phaseMs: 5000,
  hitchMs: 300,
  hideMs: 1500,
  troubleAt: 0.4,
};

/** Low enough to bounce often, come to rest or reach a wall within the run. */
const BUSY_SCENES = {
  bounce: { height: 2, restitution: 0.7 },
  swarm: { height: 3, gravity: 30, restitution: 0.95 },
  tunnel: { speed: 30, height: 30, thickness: 0.1 },
  spring: { stiffness: 20 },
};

const choices = (key) => Object.keys(PARAMS[key].options);

/** Each of `rows` with every option of each choice in `keys` that matters to it. */
const cross = (rows, ...keys) =>
  keys.reduce(
    (soFar, key) =>
      soFar.flatMap((row) =>
        matters(key, resolve(row)) ? choices(key).map((value) => ({ ...row, [key]: value })) : row,
      ),
    rows,
  );

const SCENES = choices("scene").map((scene) => ({ scene, ...BUSY_SCENES[scene] }));

/** From a setting's least value up to `most`, in 997ths so that few are round numbers. */
const upTo = (key, most = PARAMS[key].max) => {
  const { min } = PARAMS[key];
  return fc
    .integer({ min: 1, max: 997 })
    .map((n) => Math.min(min + (n * (most - min)) / 997, most));
};

const anyChoice = (key) => fc.constantFrom(...choices(key));

/** The sizes keep bodies near the floor and walls, so that 6 s is long enough to reach them. */
const MIXED = fc.record({
  ...Object.fromEntries(
    ["scene", "integrator", "contact", "smoothing", "loop", "presentation", "whenHidden"].map(
      (key) => [key, anyChoice(key)],
    ),
  ),
  gravity: upTo("gravity", 50),
  height: upTo("height", 20),
  speed: upTo("speed", 100),
  restitution: upTo("restitution"),
  stiffness: upTo("stiffness", 300),
  thickness: upTo("thickness", 2),
  // Nearer the star, a coarse step magnifies a difference in the last digit to 1e-8 within the run.
  eccentricity: upTo("eccentricity", 0.6),
  jumpSpeed: upTo("jumpSpeed", 40),
  keep: upTo("keep"),
  dtCapMs: upTo("dtCapMs", 50),
  stepHz: fc.constantFrom(24, 59.94, 128),
  maxFrameMs: fc.constantFrom("off", 20, 100),
  maxSteps: fc.constantFrom("off", 1, 4),
  keys: fc.constantFrom(LEFT | JUMP, RIGHT | JUMP),
});

const ROWS = [
  ...cross(SCENES, "integrator", "contact", "smoothing"),
  ...cross([{ scene: "orbit", integrator: "verlet" }], "loop", "presentation", "whenHidden"),
  ...cross(
    [{ scene: "race", maxSteps: 3, maxFrameMs: "off", loop: "accumulator" }],
    "presentation",
  ),
  { scene: "race", maxSteps: 3, maxFrameMs: "off", loop: "paced", presentation: "interpolate" },
  { scene: "follow", loop: "accumulator", presentation: "extrapolate" },
  { scene: "tunnel", thickness: 5 },
  { scene: "jump", loop: "paced", presentation: "interpolate", keys: LEFT | JUMP },
  // With no hitch: a lane follows four impacts in a step, and from then on leaves the lid out.
  { scene: "swarm", contact: "swept", integrator: "explicit", gravity: 300, height: 3, hitchMs: 0 },
  { scene: "bounce", contact: "swept", integrator: "verlet", height: 0 },
  { scene: "bounce", contact: "swept", integrator: "explicit", height: 1, restitution: 0 },
  { scene: "swarm", contact: "swept", gravity: 0 },
  ...fc.sample(MIXED, {
    seed: SEEDED.seed,
    numRuns: Math.ceil(SEEDED.numRuns / 20),
    unbiased: true,
  }),
];

function samplesHolding(options, keys) {
  const [lane] = headlessLane(options, true);
  lane.schedule({ seconds: 0, kind: "keys", value: keys });
  const readings = [lane.read()];
  while (lane.nextFrame()) readings.push(lane.read());
  lane.destroy();
  return readings;
}

/** The keys that the hero presses when nobody is playing. */
function autopilot({ position }, { speed: edge }) {
  return position[0] === edge ? RIGHT | JUMP : position[0] < 1.5 * edge ? RIGHT : 0;
}

/**
 * A lane's pause is the hidden gap alone, but the paced library's takes in the frame around it too.
 * So the library is held to a lane on the same frames without that one, which it draws twice.
 */
function readingsAcrossPacedPause(options, frames, read) {
  const lengths = frames.slice(1).map((frame, i) => frame.timestampMs - frames[i].timestampMs);
  const gap = frames.findIndex(({ hiddenMs }) => hiddenMs > 0);
  const calm = { seconds: undefined, hitchMs: 0, hideMs: 0 };
  const readings = read({ ...options, ...calm, frames: lengths.toSpliced(gap - 1, 1) });
  return readings.toSpliced(gap, 0, readings[gap - 1]);
}

function caseOf({ keys, ...row }) {
  const options = { ...ROUGH_DISPLAY, hitchEvery: 2, ...row };
  const settings = resolve(options);
  const read = (lane) => (keys ? samplesHolding(lane, keys) : [...samples(lane)]);
  let frames = [...displayFrames(options)];
  let readings =
    settings.loop === "paced" && settings.whenHidden === "pause"
      ? readingsAcrossPacedPause(options, frames, read)
      : read(options);
  const keysBefore = (i) => keys ?? autopilot(readings[Math.max(i - 1, 0)], settings);
  frames = frames.map((frame, i) => ({ ...frame, keys: keysBefore(i) }));
  // A loop that ignores dt has no clock to start, so its first frame already steps.
  if (settings.loop === "per-frame") [frames, readings] = [frames.slice(1), readings.slice(1)];
  return { name: JSON.stringify(row), settings, frames, readings };
}

const CASES = ROWS.map(caseOf);

function assertDrawsLane(drawn, { name, readings }) {
  assert.equal(drawn.length, readings.length, name);
  readings.forEach(({ shown }, frame) => {
    const expected = [shown].flat();
    const isClose = (value, axis) =>
      Math.abs(drawn[frame][axis] - value) <= 1e-8 * (1 + Math.abs(value));
    if (drawn[frame].length === expected.length && expected.every(isClose)) return;
    assert.fail(`${name}: frame ${frame} drew ${drawn[frame]}, and the lane ${expected}`);
  });
}

for (const [language, drawnBy] of Object.entries({ JavaScript: drawnByJavaScript, C: drawnByC })) {
  describe(`the ${language} draws what its lane shows`, () => {
    let drawn;
    before(async () => {
      const { warn } = console;
      console.warn = () => {}; // The paced loop rightly reports the time that it drops.
      drawn = await drawnBy(CASES).finally(() => Object.assign(console, { warn }));
    });
    for (const scene of choices("scene")) {
      test(scene, () => {
        CASES.forEach((each, i) => {
          if (each.settings.scene === scene) assertDrawsLane(drawn[i], each);
        });
      });
    }
  });
}

test("a tap that is over before the next step still makes the hero jump", async () => {
  const settings = resolve({ scene: "jump", loop: "accumulator", stepHz: 10 });
  const frames = Array.from({ length: 12 }, (_, at) => ({
    timestampMs: 10 * at,
    keys: at === 2 ? JUMP : 0,
  }));
  const [drawn] = await drawnByJavaScript([{ settings, frames }]);
  assert.ok(drawn.at(-1)[1] > 0);
});

test("the cases reach the ledge, the lid, rest, and both sides of the slab", () => {
  const reach = (scene, isThere) =>
    CASES.some(({ settings, readings }) => settings.scene === scene && readings.some(isThere));
  assert.ok(reach("jump", ({ position }) => position[0] >= 300 && position[1] === 114));
  assert.ok(reach("swarm", ({ position }) => position[1] > 3.5 && position[1] <= 3.6));
  assert.ok(reach("bounce", (at) => at.seconds > 3 && at.position === 0 && at.velocity === 0));
  assert.ok(reach("tunnel", ({ tunnelled }) => tunnelled));
  assert.ok(reach("tunnel", ({ hitSeconds }) => hitSeconds > 0));
});

test("a program holds only what its settings need, in lines that fit a page", () => {
  for (const { settings, name } of CASES) {
    for (const language of ["js", "c"]) {
      const program = loopProgram(settings, language);
      assert.equal(/hidden/i.test(program), settings.whenHidden === "pause", name);
      const blends = matters("presentation", settings) && settings.presentation !== "latest";
      assert.equal(program.includes("alpha"), blends, name);
      assert.doesNotMatch(program, /.{101}/, name);
    }
  }
});
