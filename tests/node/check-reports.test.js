// Faults of the kinds that players report, each beside its accepted fix. The labels are model-labelled.
import assert from "node:assert/strict";
import { test } from "node:test";
import { checkFrameRate } from "../../dist/lib/index.js";
import { game, withCap, withFixedStep } from "./games/kit.js";

const showing = (played, observe) => ({ ...played, observe });

const noticed = ({ quantities }) => [
  ...new Set(quantities.filter((it) => it.severity === "noticeable").map((it) => it.diagnosis)),
];

const coins = (isTaken) =>
  game(
    { x: 0, taken: [], score: 0 },
    (s, dt) => {
      s.x += 200 * dt;
      for (let coin = 1; coin <= 8; coin++) {
        if (!s.taken[coin] && isTaken(s.x, 230 * coin))
          [s.taken[coin], s.score] = [true, s.score + 1];
      }
    },
    "score",
  );

const recovery = (ticksIn) =>
  game(
    { left: 0, owed: 0, shots: 0 },
    (s, dt) => {
      s.left -= ticksIn(s, 128 * dt);
      if (s.left <= 0) [s.left, s.shots] = [s.left + 64, s.shots + 1];
    },
    "shots",
  );

const drawer = (share) =>
  game(
    { t: 0, y: 0 },
    (s, dt) => {
      s.t += dt;
      s.y += (300 * (Math.floor(s.t / 2) % 2) - s.y) * share(dt);
    },
    "y",
  );

const rocks = (fall) => ({
  init() {
    const state = { rocks: [] };
    setInterval(() => state.rocks.push({ y: 0 }), 700);
    return state;
  },
  update(s, dt) {
    for (const rock of s.rocks) rock.y += fall(dt);
    s.rocks = s.rocks.filter((rock) => rock.y < 500);
  },
  observe: (s) => s,
});

const foesByName = (walk) =>
  game(
    { born: 0, wait: 0, foes: new Map() },
    (s, dt) => {
      for (s.wait -= dt; s.wait <= 0; s.wait += 0.9) s.foes.set(`foe${s.born++}`, { x: 400 });
      for (const [name, foe] of s.foes) {
        foe.x -= walk(dt);
        if (foe.x < 0) s.foes.delete(name);
      }
    },
    "foes",
  );

/** It starts anywhere in 8,000 px, which is far more than the fault moves it. */
const scattered = (walk, rollsInPlay) => ({
  init: () => ({ x: 8000 * Math.random(), left: 0.5 }),
  update(s, dt) {
    s.x += walk(dt) * Math.min(1, s.left / dt || 0);
    s.left = Math.max(0, s.left - dt);
    if (rollsInPlay) s.glow = Math.random();
  },
  observe: ({ x }) => ({ x }),
});

const moody = (chance) =>
  game({ mood: "idle" }, (s, dt) => {
    if (Math.random() < chance(dt)) s.mood = s.mood === "idle" ? "cross" : "idle";
  });

const saucers = (chance) => game({ seen: 0 }, (s, dt) => (s.seen += Math.random() < chance(dt)));

const scoreboard = (points) =>
  showing(
    game({ score: 0 }, (s, dt) => (s.score += points(dt))),
    ({ score }) => `Score: ${Math.floor(score).toLocaleString("en-US")}`,
  );

for (const [name, diagnosis, make, fault, fix] of [
  [
    "coins, with only the score observed",
    "long-frames",
    coins,
    (x, at) => Math.abs(x - at) < 12,
    (x, at) => x >= at,
  ],
  [
    "at least one tick in each frame",
    "short-frames",
    recovery,
    (_, ticks) => Math.max(1, Math.trunc(ticks)),
    (_, ticks) => ticks,
  ],
  [
    "a lerp that overshoots at 20 fps",
    "unstable",
    drawer,
    (dt) => 45 * dt,
    (dt) => 1 - Math.exp(-45 * dt),
  ],
  ["rocks from an interval", "ignores-dt", rocks, () => 3, (dt) => 180 * dt],
  ["foes in a map", "ignores-dt", foesByName, () => 2.5, (dt) => 150 * dt],
  ["a random start", "ignores-dt", scattered, () => 1, (dt) => 60 * dt],
  [
    "a state that changes by chance",
    "ignores-dt",
    moody,
    () => 0.01,
    (dt) => 1 - 0.99 ** (60 * dt),
  ],
  ["a chance of once in half a minute", "ignores-dt", saucers, () => 0.0005, (dt) => 0.03 * dt],
  ["a score with commas", "ignores-dt", scoreboard, () => 7, (dt) => 420 * dt],
]) {
  test(`${name}: the fault is ${diagnosis}, and the fix passes`, async () => {
    assert.deepEqual(noticed(await checkFrameRate(make(fault))), [diagnosis]);
    const { passed, summary } = await checkFrameRate(make(fix));
    assert.ok(passed, summary);
  });
}

test("a random start hides no fault in a game that also rolls in each frame", async () => {
  const report = await checkFrameRate(
    scattered(() => 1, true),
    { seconds: 1 },
  );
  assert.deepEqual(noticed(report), ["ignores-dt"]);
});

test("a count that a dt cap holds back has missed nothing", async () => {
  const { independent, summary } = await checkFrameRate(
    withCap(
      coins((x, at) => x >= at),
      0.05,
    ),
  );
  assert.ok(independent, summary);
});

test("a capped count passes though its keys follow the real time", async () => {
  const runner = (isHeld, ...observed) =>
    game(
      { t: 0, x: 0, gates: 0 },
      (s, dt) => {
        s.t += dt;
        if (isHeld(s.t)) s.x += 180 * Math.min(dt, 0.05);
        s.gates = Math.floor(s.x / 150);
      },
      ...observed,
    );
  for (const played of [runner((t) => t > 0.7, "gates"), runner((t) => t > 3.1, "gates", "x")]) {
    const { passed, summary } = await checkFrameRate(played);
    assert.ok(passed, summary);
  }
});

test("a fixed step is independent when its keys follow the frames", async () => {
  const world = withFixedStep(
    game({ y: 0, v: 0 }, (s, dt) => {
      s.v -= 1500 * dt;
      s.y = Math.max(0, s.y + s.v * dt);
    }),
  );
  const { independent, summary } = await checkFrameRate({
    init: () => ({ ...world.init(), t: 0 }),
    update(s, dt) {
      if (s.t < 1.23 && s.t + dt >= 1.23) s.inner.v = 610;
      s.t += dt;
      world.update(s, dt);
    },
    observe: (s) => s.inner.y,
  });
  assert.ok(independent, summary);
});

test("text gives its numbers: grouped in thousands, in a list, and in a colour", async () => {
  const { splitText } = await import("../../build/web/check/text.js");
  for (const [text, numbers] of [
    ["Score: 1,234,567.5", [1234567.5]],
    ["rgb(255,128,100)", [255, 128, 100]],
    ["3,-4 of 10", [3, -4, 10]],
    ["#ff0a80", [255, 10, 128]],
  ]) {
    assert.deepEqual(splitText(text).numbers, numbers);
  }
});

test("quantities past those that fit in memory at once are judged too", async () => {
  const { Observations } = await import("../../build/web/check/observations.js");
  const observations = new Observations(25_000_001, 2 ** 900);
  observations.record(0, 0, { a: 1, b: [2] });
  const [a, b] = observations.quantities;
  assert.deepEqual([a.column[0], b.column], [1, undefined]);
  observations.keepOnly([b]);
  observations.record(0, 0, { a: 1, b: [2], late: 3 });
  assert.deepEqual([a.column, b.column[0], observations.quantities.length], [undefined, 2, 3]);
});
