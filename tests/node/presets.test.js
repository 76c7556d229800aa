// Each preset does what the guide and the playground say that it does.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import fc from "fast-check";
import { fromAttributes } from "../../build/web/experiment/attributes.js";
import { laneOptions } from "../../build/web/experiment/experiment.js";
import { attributesInQuery, experimentToQuery } from "../../build/web/experiment/link.js";
import { PRESETS } from "../../build/web/experiment/presets.js";
import { FIREFOX_FRAMES } from "../../build/web/experiment/recordings.js";
import { Simulation } from "../../build/web/experiment/simulation.js";
import { PARAMS } from "../../build/web/generated/schema.js";
import { LESSONS } from "../../build/web/pages/playground/lessons.js";
import { unpackFrames } from "../../build/web/text/frame-text.js";
import { run, samples } from "../../dist/lib/index.js";
import { assertNear } from "./near.js";
import { SEEDED } from "./seeded.js";

function playToEnd(experiment) {
  const simulation = new Simulation(experiment);
  simulation.offerFrame(1000 / 60);
  simulation.seek(Infinity);
  simulation.work();
  assert.ok(simulation.hasEnded);
  return simulation.lanes.map(({ reading, lane }) => ({ ...reading, hash: lane.hash() }));
}

const claims = new Set();

/** `play` runs the preset with any attributes changed, and `lanes` gives its lanes' settings. */
function claim(preset, text, check) {
  claims.add(preset);
  const experiment = (changes) => fromAttributes({ preset, ...changes });
  const lanes = (changes) => laneOptions(experiment(changes));
  test(`${preset}: ${text}`, () => check((changes) => playToEnd(experiment(changes)), lanes));
}

const pick = (readings, field) => readings.map((reading) => reading[field]);
const isRising = (values) =>
  values.every((value, index) => index === 0 || value > values[index - 1]);

function assertAllNear(actual, expected, tolerance) {
  assert.equal(actual.length, expected.length);
  for (const [index, value] of expected.entries()) assertNear(actual[index], value, tolerance);
}

claim("per-frame", "speed follows the frame rate, until it is multiplied by dt", (play) => {
  assertAllNear(pick(play(), "gameSpeed"), [0.5, 1, 2.4], 1e-9);
  assertAllNear(pick(play({ loop: "variable" }), "drift"), [0, 0, 0], 1e-9);
});

claim(
  "drift",
  "both Eulers are equally wrong, more so at low rates, and Verlet is exact",
  (play) => {
    const expected = [30, 60, 144, 240, 60].map((fps) => (9.81 * 10) / fps / 2);
    assertAllNear(pick(play({ integrator: "explicit" }), "drift"), expected, 1e-8);
    assertAllNear(
      pick(play(), "drift").map((drift) => -drift),
      expected,
      1e-8,
    );
    assertAllNear(pick(play({ integrator: "verlet" }), "drift"), [0, 0, 0, 0, 0], 1e-9);
  },
);

claim("energy", "the spring explodes, stays bounded or holds", (_, lanes) => {
  const [explicit, semi, verlet] = lanes().map((lane) => pick([...samples(lane)], "energyRatio"));
  assert.ok(isRising(explicit) && explicit.at(-1) > 1000);
  const wobble = (ratios) => Math.max(...ratios.map((ratio) => Math.abs(ratio - 1)));
  assert.ok(wobble(semi) > 0.05 && wobble(semi) < 0.1);
  assert.ok(wobble(verlet) < wobble(semi) / 10);
});

claim(
  "orbit",
  "RK4 is closer in one step, but loses energy on every lap; Verlet does not",
  (_, lanes) => {
    const [verlet, rk4] = lanes().map((lane) => [...samples(lane)]);
    assert.ok(rk4[1].drift < verlet[1].drift / 10);
    const bestOfEachLap = (all) =>
      Array.from({ length: 30 }, (_, lap) =>
        Math.max(...pick(all.slice(40 * lap, 40 * lap + 40), "energyRatio")),
      );
    assert.ok(isRising(bestOfEachLap(rk4).reverse()) && rk4.at(-1).energyRatio < 0.5);
    for (const ratio of bestOfEachLap(verlet)) assertNear(ratio, 1, 0.01);
  },
);

claim("bounce", "48 fps is worse than 30, the ranking is luck, and a sweep is exact", (play) => {
  const [at30, at48, , swept] = pick(play(), "meanError");
  assert.ok(at48 > 1.5 * at30);
  assertNear(swept, 0, 1e-12);
  const [higher30, higher48] = pick(play({ height: "3" }), "meanError");
  assert.ok(higher48 < higher30);
});

claim("tunnelling", "three cures hold, in stripes for none, and only a sweep at speed", (play) => {
  assert.deepEqual(pick(play(), "tunnelled"), [true, false, false, false]);
  assert.deepEqual(
    ["10", "4"].map((fps) => play({ fps })[0].tunnelled),
    [false, true],
  );
  const fast = Array.from({ length: 10 }, (_, more) => play({ speed: `${31 + more}` }));
  const everMisses = [1, 2, 3].map((lane) => fast.some((lanes) => lanes[lane].tunnelled));
  assert.deepEqual(everMisses, [true, false, true]);
  assert.deepEqual(pick(play({ speed: "36" }), "tunnelled").slice(1), [true, false, true]);
});

claim(
  "accumulator",
  "each step has one state, and the last goes missing at 144 fps",
  (play, lanes) => {
    const states = new Map();
    for (const { steps, position } of lanes().flatMap((lane) => [...samples(lane)])) {
      assert.equal(position, states.get(steps) ?? position);
      states.set(steps, position);
    }
    assert.deepEqual(pick(play(), "steps"), [30, 30, 29]);
    assert.deepEqual(pick(play({ loop: "paced" }), "steps"), [30, 30, 30]);
  },
);

claim(
  "interpolation",
  "frames repeat, or are smooth and a step late, or smooth and on time",
  (play) => {
    const all = play();
    assertAllNear(pick(all, "repeatedShare"), [0.58, 0, 0], 0.01);
    assertAllNear(
      all.slice(1).map((it) => it.seconds - it.shownSeconds),
      [1 / 60, 0],
      1e-4,
    );
  },
);

claim(
  "spiral",
  "30 Hz recovers, 60 Hz never does, and a limit drops time instead",
  (play, lanes) => {
    const [recovers, spirals, limited] = lanes().map((lane) => [...samples(lane)].slice(0, -1));
    assert.ok(Math.max(...pick(recovers, "frameMs")) > 500 && recovers.at(-1).frameMs < 25);
    assert.ok(isRising(pick(spirals.slice(-5), "frameMs")) && spirals.at(-1).frameMs > 1000);
    assertNear(limited.at(-1).frameMs, 104, 1e-9);
    assert.ok(limited.at(-1).droppedSeconds > 2);
    assert.ok(play({ "step-cost-ms": "10" })[1].frameMs < 17);
  },
);

claim(
  "step-size",
  "half the step gives twice the steps and 1/2, 1/4 or 1/16 of the error",
  (play) => {
    const [long, short] = ["500", "1000"].map((fps) => play({ fps }));
    const gains = long.map(({ error }, lane) => Math.log2(error / short[lane].error));
    assertAllNear(gains, [1, 1, 2, 4], 0.15);
    assert.equal(short[0].steps, 2 * long[0].steps);
  },
);

claim("hidden-tab", "no cap leaps the whole gap, a cap drops it, and a pause books it", (play) => {
  const all = play();
  assertAllNear(pick(all, "drift"), [900, 5, 0], 1e-8);
  assertAllNear(pick(all, "droppedSeconds"), [0, 3 - 1 / 60, 0], 1e-9);
  assertAllNear(pick(all, "hiddenSeconds"), [0, 0, 3], 1e-9);
});

claim("clocks", "a corrected system clock takes the runner back with it", (play) => {
  assertAllNear(pick(play(), "drift"), [0, -600], 0.31);
});

claim("jump", "30 fps falls short until the step is fixed", (play) => {
  const heights = (lanes) => lanes.map(({ position }) => position[1]);
  const isUp = (lanes) => heights(lanes).map((height) => Math.abs(height - 114) < 1e-9);
  assert.deepEqual(isUp(play()), [false, true, true]);
  assert.deepEqual(isUp(play({ loop: "paced" })), [true, true, true]);
  assert.deepEqual(isUp(play({ integrator: "verlet" })), [true, true, true]);
});

/** Any size in the setting's range, with each power of ten as likely as the next. */
function anySize(key) {
  const [least, most] = [Math.max(PARAMS[key].min, 1e-3), PARAMS[key].max];
  return fc.noBias(fc.nat(1e6)).map((n) => Math.min(least * (most / least) ** (n / 1e6), most));
}

const jumpWith = (jumpSpeed, gravity, choices) =>
  playToEnd(
    fromAttributes({
      preset: "jump",
      "jump-speed": `${jumpSpeed}`,
      gravity: `${gravity}`,
      ...choices,
    }),
  );

test("jump: with any numbers, Paced gives all three heroes the same jump", () => {
  const anyGravity = fc.oneof({ arbitrary: anySize("gravity"), weight: 20 }, fc.constant(0));
  fc.assert(
    fc.property(anySize("jumpSpeed"), anyGravity, (jumpSpeed, gravity) => {
      const lanes = jumpWith(jumpSpeed, gravity, { loop: "paced" });
      assert.equal(new Set(pick(lanes, "hash")).size, 1);
    }),
    { ...SEEDED, numRuns: SEEDED.numRuns / 5 },
  );
});

test("jump: with Verlet, a jump of three steps or more to its apex clears the ledge", () => {
  const anyLoop = fc.constantFrom("variable", "paced");
  fc.assert(
    fc.property(anySize("jumpSpeed"), anySize("gravity"), anyLoop, (jumpSpeed, gravity, loop) => {
      // The guide's own conditions: the run is 20 s long, and the hero first runs for half a second.
      const [rise, longestStep] = [jumpSpeed / gravity, loop === "paced" ? 1 / 60 : 1 / 30];
      fc.pre(rise >= 3 * longestStep && rise < 19.4);
      const ledge = (0.95 * jumpSpeed * rise) / 2;
      for (const { peak, position } of jumpWith(jumpSpeed, gravity, {
        loop,
        integrator: "verlet",
      })) {
        assert.ok(peak >= ledge && position[0] > 200);
      }
    }),
    { ...SEEDED, numRuns: SEEDED.numRuns / 5 },
  );
});

test("jump: a run played live replays from its link to one hash under a fixed step", () => {
  const live = new Simulation(fromAttributes({ preset: "jump", loop: "paced" }));
  const keysAt = { 0: 0, 13: 2, 47: 6, 48: 2, 120: 1, 171: 4, 172: 0, 300: 6, 411: 0 };
  for (let frame = 0; !live.hasEnded; frame++) {
    if (frame in keysAt) live.press(keysAt[frame]);
    live.seek(live.seconds + 0.0131);
    live.work();
  }
  const hashes = live.lanes.map(({ lane }) => lane.hash());
  const link = experimentToQuery(live.experiment);
  assert.deepEqual(pick(playToEnd(fromAttributes(attributesInQuery(link))), "hash"), hashes);
  assert.equal(new Set(hashes).size, 1);
  assert.notEqual(playToEnd(fromAttributes({ preset: "jump", loop: "paced" }))[0].hash, hashes[0]);
});

claim(
  "damping",
  "only exponential decay is the same at every rate, and times dt overshoots",
  async (play) => {
    assertAllNear(pick(play(), "position"), [0.95 ** 30, 0.95 ** 60, 0.95 ** 144], 1e-12);
    assertAllNear(pick(play({ smoothing: "exponential" }), "drift"), [0, 0, 0], 1e-13);
    assert.ok(
      (await run({ scene: "follow", smoothing: "linear", fps: 2, seconds: 0.5 })).position < 0,
    );
  },
);

claim(
  "stutter",
  "the accumulator repeats a third of Firefox's frames, and paced keeps time",
  (play) => {
    const [textbook, paced] = play();
    assert.ok(textbook.repeatedShare > 0.3 && paced.repeatedShare < 0.02);
    assertNear(paced.simulatedSeconds + paced.pendingSeconds, paced.wallSeconds, 0.002);
  },
);

test("stutter: its recording is the Firefox fixture, unedited", () => {
  const stamps = readFileSync("tests/fixtures/frames/firefox-default.txt", "utf8")
    .trim()
    .split("\n");
  const lengths = stamps.slice(1).map((stamp, index) => stamp - stamps[index]);
  assertAllNear(unpackFrames(FIREFOX_FRAMES), lengths, 1e-6);
});

claim("swarm", "swept Verlet is exact, and explicit Euler heats up", (play) => {
  const [exact] = play({ bodies: "1000" });
  assertNear(exact.worstError, 0, 1e-9);
  assert.ok(play({ bodies: "1000", integrator: "explicit" })[0].energyRatio > 1.15);
});

test("every preset has a claim, a symptom and a figure in the guide", () => {
  const guide = readFileSync("dist/site/guide.html", "utf8");
  const figures = [...guide.matchAll(/<section id="([\w-]+)">(?:(?!<section).)*?preset="\1"/gs)];
  for (const names of [claims, Object.keys(LESSONS), figures.map(([, name]) => name)]) {
    assert.deepEqual([...names].sort(), Object.keys(PRESETS).sort());
  }
});

test("the guide's numbers are filled in by the core", () => {
  const guide = readFileSync("dist/site/guide.html", "utf8");
  assert.doesNotMatch(guide, /{{/);
  assert.match(guide, /comes to 29 steps, not 30, and ten seconds to 599, not 600/);
  assert.match(guide, /and 58% of them repeat/);
});
