import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

import Matter from "matter-js";
import { checkFrameRate, GameError, InputError } from "../../dist/lib/index.js";
import * as everyday from "./games/everyday.js";

import { eulerFall, exactFall, game, withCap, withFixedStep } from "./games/kit.js";
import * as lifelike from "./games/lifelike.js";
import * as simple from "./games/simple.js";
import { assertNear } from "./near.js";

async function assertPasses(played, options) {
  const { independent, summary } = await checkFrameRate(played, options);
  assert.ok(independent, summary);
}

const firstOf = async (played, options) => (await checkFrameRate(played, options)).quantities[0];

for (const [name, played] of Object.entries({
  ...simple.RIGHT,
  ...lifelike.RIGHT,
  ...everyday.RIGHT,
})) {
  test(`passes: ${name}`, () => assertPasses(played));
}

for (const [name, [diagnosis, played]] of Object.entries({ ...simple.WRONG, ...lifelike.WRONG })) {
  test(`${diagnosis}: ${name}`, async () => {
    const { independent, quantities, summary } = await checkFrameRate(played);
    const found = new Set(quantities.filter((it) => !it.independent).map((it) => it.diagnosis));
    assert.deepEqual([independent, [...found]], [false, [diagnosis]], summary);
    const paced = await checkFrameRate(played, { loop: "paced" });
    assert.equal(paced.independent, !diagnosis.startsWith("not-"), paced.summary);
  });
}

for (const [name, played] of Object.entries(everyday.WRONG)) {
  test(`depends on the frame rate until it is paced: ${name}`, async () => {
    assert.equal((await checkFrameRate(played)).independent, false);
    await assertPasses(played, { loop: "paced" });
  });
}

test("Euler's fall is off by g T dt / 2, worst at 30 fps at the end", async () => {
  const { spread, worst, order, figure, severity } = await firstOf(eulerFall);
  assert.equal(severity, "slight");
  assertNear(worst.expected, -491.3175, 1e-5);
  assertNear(spread, ((9.81 * 10) / 2) * (1 / 30 - 1 / 480), 1e-6);
  assertNear(worst.value, -492.135, 1e-5);
  assertNear(order, 1, 0.1);
  assert.deepEqual([worst.display, worst.seconds, figure], ["30 fps", 10, "guide.html#drift"]);
});

test("a fixed step is independent, though displays are up to a step of 1.635 m apart", async () => {
  const { spread, agreement, independent } = await firstOf(eulerFall, { loop: "paced" });
  assert.ok(independent && spread > 1.635 / 2 && spread < 1.636, `${spread}`);
  assert.equal(agreement, "tight");
});

test("a press that waits for the next frame agrees within a frame", async () => {
  const runner = game({ x: 0, t: 0 }, (s, dt) => {
    s.x += s.t >= 1.01 ? 100 * dt : 0;
    s.t += dt;
  });
  const { independent, agreement } = await firstOf(runner);
  assert.deepEqual([independent, agreement], [true, "within-a-frame"]);
});

test("a dt cap passes with a note, and a game without one gets none", async () => {
  assert.match((await firstOf(withCap(exactFall, 0.1))).notes.join(), /dt cap/);
  assert.deepEqual((await firstOf(exactFall)).notes, []);
  assert.match(
    (await firstOf(game({ x: 1, t: 0 }, (s, dt) => (s.t += dt)))).notes.join(),
    /never changed/,
  );
});

test("the tolerance is a share of the range, and never lets NaN pass", async () => {
  await assertPasses(eulerFall, { tolerance: 0.02 });
  await assertPasses(withCap(eulerFall, 1 / 30), { tolerance: 0.005 });
  for (const name of ["semi-implicit fall", "explicit fall"]) {
    assert.equal((await firstOf(simple.WRONG[name][1], { tolerance: 0.001 })).independent, false);
  }
  const once = game({ x: 0 }, (s, dt) => (s.x = dt > 0.3 ? NaN : 0));
  const { independent, worst } = await firstOf(once, { tolerance: 1 });
  assert.deepEqual([independent, worst.value], [false, "NaN"]);
});

test("recorded frames are played, a long one whole and a late one too", async () => {
  const snag = game({ x: 0 }, (s, dt) => (s.x += dt > 0.9 ? -1 : dt));
  await assertPasses(snag);
  const { diagnosis, worst } = await firstOf(snag, {
    frames: { laptop: [...Array(1000).fill(16.6), 950, ...Array(60).fill(16.6)] },
  });
  assert.deepEqual([diagnosis, worst.display], ["long-frames", "laptop"]);
});

test("right games pass on every browser's recorded frames", async () => {
  const folder = "tests/fixtures/frames";
  const names = readdirSync(folder).filter((name) => name.endsWith(".txt"));
  const lengthsIn = (name) => {
    const stamps = readFileSync(`${folder}/${name}`, "utf8").match(/^[\d.]+$/gm);
    return stamps.slice(1).map((stamp, before) => stamp - stamps[before]);
  };
  const frames = Object.fromEntries(names.map((name) => [name, lengthsIn(name)]));
  const clamped = withFixedStep(eulerFall, { clamp: 0.25 });
  for (const played of [exactFall, withCap(exactFall, 1 / 30), clamped]) {
    await assertPasses(played, { frames });
  }
  await assertPasses(eulerFall, { frames, loop: "paced" });
});

test("Matter.js depends on the frame rate until it is given fixed steps", async (t) => {
  t.mock.method(console, "warn", () => {});
  const { Bodies, Composite, Engine } = Matter;
  const dropped = {
    init() {
      const [engine, ball] = [Engine.create(), Bodies.circle(0, 0, 10, { restitution: 0.7 })];
      Composite.add(engine.world, [ball, Bodies.rectangle(0, 400, 900, 80, { isStatic: true })]);
      return { engine, ball };
    },
    update({ engine }, dt) {
      if (dt > 1e-6) Engine.update(engine, 1000 * dt);
    },
    observe: ({ ball }) => ball.position.y,
  };
  assert.equal((await checkFrameRate(dropped, { seconds: 2 })).independent, false);
  await assertPasses(dropped, { seconds: 2, loop: "paced" });
});

test("nested values are named by their path, and a report survives JSON", async () => {
  const report = await checkFrameRate({
    ...eulerFall,
    observe: ({ y }) => ({
      hero: { at: [0, y] },
      zone: y < -100 ? "deep" : null,
      is: new Map([["up", y > -9]]),
    }),
  });
  assert.deepEqual(
    report.quantities.map(({ name }) => name),
    ["hero.at[0]", "hero.at[1]", "hero.at.length", "zone", "is.up"],
  );
  assert.deepEqual(JSON.parse(JSON.stringify(report)), report);
});

test("a game that throws is reported with its display and frame", async () => {
  const cause = new RangeError("too far");
  const update = (_, dt) => assert.ok(dt < 0.04, cause);
  await assert.rejects(checkFrameRate({ ...eulerFall, update }), (error) => {
    assert.ok(error instanceof GameError);
    assert.deepEqual([error.display, error.frame, error.cause], ["20 fps", 1, cause]);
    return true;
  });
});

test("a malformed game or option is refused, and the message says how", async () => {
  const circular = {};
  circular.self = circular;
  for (const [change, options, message] of [
    [{ observe: undefined }, {}, /lacks observe/],
    [{ observe() {} }, {}, /undefined in every frame/],
    [{ observe: () => ({}) }, {}, /nothing to compare/],
    [{ observe: (s) => ({ y: s.y, z: s.z }) }, {}, /undefined for "z"/],
    [{ observe: () => circular }, {}, /circular/],
    [{ observe: async (s) => s }, {}, /Promise/],
    [{ observe: () => new Float64Array(1e5) }, {}, /more than \d+ quantities/],
    [{ async update() {} }, {}, /promise/],
    [{ init: () => Promise.reject(new Error("no level")) }, {}, /init\(\) threw.*no level/],
    [{ update() {} }, {}, /nothing was tested/],
    [{}, { designFps: 0 }, /designFps must be/],
    [{}, { dtUnit: "min" }, /dtUnit must be one of/],
    [{}, { tolerances: { z: 1 } }, /"z" has a tolerance, but observe\(\) gives y, v/],
    [{}, { tolerances: { y: -1 } }, /tolerance of "y" must be/],
    [{}, { second: 1 }, /"second" is not an option/],
    [{}, { seconds: 1e9 }, /seconds must be/],
    [{}, { tolerance: NaN }, /tolerance must be/],
    [{}, { loop: "capped" }, /variable or paced/],
    [{}, { stepHz: 30 }, /unless loop is paced/],
    [{}, { frames: [16, -1] }, /frame length/],
    [{}, { frames: [] }, /not empty/],
    [{}, { frames: [0, 0] }, /are its lengths in ms/],
  ]) {
    const refused = (error) => error instanceof InputError && message.test(error.message);
    await assert.rejects(
      checkFrameRate({ ...eulerFall, ...change }, options),
      refused,
      `${message}`,
    );
  }
});

test("a check can be cancelled", () =>
  assert.rejects(checkFrameRate(eulerFall, { signal: AbortSignal.abort() }), {
    name: "AbortError",
  }));

test("each diagnosis points at a figure that the guide has", async () => {
  const { ADVICE } = await import("../../build/web/check/advice.js");
  const guide = readFileSync("dist/site/guide.html", "utf8");
  for (const { preset } of Object.values(ADVICE))
    assert.ok(guide.includes(`id="${preset}"`), preset);
});
