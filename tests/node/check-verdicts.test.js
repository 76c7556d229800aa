// What a verdict says: how much, at which rate, why, and a cure that works.
import assert from "node:assert/strict";
import { test } from "node:test";
import { checkFrameRate } from "../../dist/lib/index.js";
import { CURES } from "./games/cures.js";
import { eulerFall, game } from "./games/kit.js";
import { assertNear } from "./near.js";

const reported = (name) => import(`../fixtures/games/${name}.mjs`);
const firstDiffering = ({ quantities }) => quantities.find((it) => !it.independent);

for (const [name, diagnosis, effect] of [
  ["emitter-floor", "short-frames", /At 30 fps/],
  ["stop-threshold", "short-frames", /At 144 fps, `x` does not rise at all/],
  ["mouse-dt", "extra-dt", /At 30 fps, `yaw` goes 2 times as far/],
  ["flash", "ignores-dt", /144 fps.* 20.8 ms instead of 50.*30 fps.* 100 ms/],
  ["force-per-frame", "ignores-dt", /At 144 fps, `x` rises 2.4 times as fast/],
  ["chance", "ignores-dt", /At 144 fps, `flickers` rises 2.[345] times as fast on average/],
  ["camera", "ignores-dt", /At 144 fps, `camera` is 1[78] higher/],
  ["fire-rate", "first-order", /At 144 fps, `shots` rises 11% faster/],
]) {
  test(`${name}: the reported fault is ${diagnosis}, and the accepted fix passes`, async () => {
    const wrong = await checkFrameRate(await reported(`${name}.wrong`));
    assert.deepEqual([wrong.passed, firstDiffering(wrong).diagnosis], [false, diagnosis]);
    assert.match(firstDiffering(wrong).effect, effect);
    const right = await checkFrameRate(await reported(`${name}.right`));
    assert.deepEqual([right.passed, right.independent], [true, name !== "camera"], right.summary);
  });
}

for (const [name, { diagnosis, faulty, advice, cured }] of Object.entries(CURES)) {
  test(`${diagnosis}: the advice cures ${name}, and keeps what it did at 60 fps`, async () => {
    const before = await checkFrameRate(faulty, { strict: true });
    assert.deepEqual([before.passed, firstDiffering(before).diagnosis], [false, diagnosis]);
    assert.match(firstDiffering(before).fix, advice);
    const after = await checkFrameRate(cured);
    assert.ok(after.passed, after.summary);
    if (diagnosis.startsWith("not-")) return;
    const [was, is] = [faulty, cured].map((played) => {
      const state = played.init();
      for (let frame = 0; frame < 300; frame++) played.update(state, 1 / 60 + 1e-12);
      return played.observe(state).x;
    });
    assertNear(is, was, 0.02 * Math.abs(was));
  });
}

test("every diagnosis has a tested cure", async () => {
  const { DIAGNOSES } = await import("../../build/web/generated/records.js");
  const tested = new Set(Object.values(CURES).map((it) => it.diagnosis));
  assert.deepEqual(
    DIAGNOSES.filter((it) => !tested.has(it)),
    ["independent"],
  );
});

test("advice leaves out what the code already does", async () => {
  const camera = firstDiffering(await checkFrameRate(await reported("camera.right")));
  assert.doesNotMatch(camera.fix, /exp/);
  const force = firstDiffering(await checkFrameRate(await reported("force-per-frame.wrong")));
  assert.match(force.fix, /^Move .* inside the fixed step\.$/);
});

test("a jump's lower apex and a limiter's lost frames are given with their size", async () => {
  const jump = game({ y: 0, v: 600 }, (s, dt) => {
    s.v -= 1500 * dt;
    s.y = Math.max(0, s.y + s.v * dt);
  });
  assert.match((await checkFrameRate(jump)).summary, /At 30 fps, `y` peaks 5 \(4%\) lower/);
  const limiter = await checkFrameRate(await reported("limiter.wrong"));
  assert.match(limiter.summary, /^At 144 fps, `x` rises 20% slower/);
});

test("the size is measured against the design rate", async () => {
  const walk = game({ x: 0 }, (s) => (s.x += 5));
  const { effect, fix } = firstDiffering(await checkFrameRate(walk, { designFps: 48 }));
  assert.match(effect, /At 144 fps, `x` rises 3 times as fast/);
  assert.match(fix, /dt \* 48/);
});

test("no verdict depends on the run's length", async () => {
  for (const [played, severity] of [
    [eulerFall, "slight"],
    [await reported("camera.right"), "slight"],
    [await reported("camera.wrong"), "noticeable"],
    [await reported("fire-rate.wrong"), "noticeable"],
  ]) {
    for (const seconds of [1, 300]) {
      assert.equal(firstDiffering(await checkFrameRate(played, { seconds })).severity, severity);
    }
  }
});

test("dt can be in milliseconds or frames", async () => {
  const jump = await reported("milliseconds.untested");
  await assert.rejects(checkFrameRate(jump), /nothing was tested.*--dt-unit/);
  assert.equal(
    firstDiffering(await checkFrameRate(jump, { dtUnit: "ms" })).diagnosis,
    "first-order",
  );
  const walk = game({ x: 0 }, (s, frames) => (s.x += frames));
  assertNear((await checkFrameRate(walk, { dtUnit: "frames" })).quantities[0].range, 600, 1e-3);
});

test("a number in text is judged as that number", async () => {
  for (const text of [(y) => y.toFixed(3), (y) => `Height: ${y.toFixed(3)} m`]) {
    const report = await checkFrameRate({ ...eulerFall, observe: ({ y }) => ({ y: text(y) }) });
    const { name, severity, diagnosis } = firstDiffering(report);
    assert.deepEqual([name, severity, diagnosis], ["y", "slight", "first-order"]);
  }
});

test("timers, promises and clocks run on the game's time, and are put back afterwards", async () => {
  const before = [setTimeout, Date, Date.now, Math.random, performance.now];
  const sleep = (ms) => new Promise((resume) => setTimeout(resume, ms));
  const report = await checkFrameRate({
    async init() {
      await sleep(1);
      const state = { ticks: 0, waves: 0, start: Date.now(), age: 0 };
      setInterval(() => state.ticks++, 100);
      (async () => {
        for (;;) state.waves += (await sleep(1000)) ?? 1;
      })();
      return state;
    },
    update: (state) => Object.assign(state, { age: Date.now() - state.start }),
    observe: ({ ticks, waves, age }) => ({ ticks, waves, age }),
  });
  assert.ok(report.independent, report.summary);
  assert.deepEqual(
    report.quantities.map(({ range }) => range),
    [100, 10, 10000],
  );
  assert.deepEqual([setTimeout, Date, Date.now, Math.random, performance.now], before);
});

test("a wander that averages out, and a switch flipped by chance, are caught", async () => {
  const wander = (size) => game({ x: 0 }, (s, dt) => (s.x += (Math.random() - 0.5) * size(dt)));
  const flip = (chance) =>
    game({ on: false }, (s, dt) => (s.on = s.on !== Math.random() < chance(dt)));
  const passed = async (played) => (await checkFrameRate(played, { seconds: 3 })).passed;
  assert.equal(await passed(wander(Math.sqrt)), true);
  assert.equal(await passed(flip((dt) => 3 * dt)), true);
  assert.equal(await passed(flip(() => 0.05)), false);
  assert.equal(await passed(wander(() => 1)), false);
});
