// The articles' experiments, against values worked out independently in float64.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { run, samples, sweep } from "../../dist/lib/index.js";
import { assertNear } from "./near.js";

const reference = JSON.parse(readFileSync("tests/fixtures/reference-values.json", "utf8"));
const RATES = [30, 60, 120, 144, 240];
const lastSample = (options) => [...samples(options)].at(-1);

function cellsOf(table) {
  return Object.entries(reference[table]).flatMap(([integrator, row]) =>
    Object.entries(row).map(([fps, value]) => [{ integrator, fps: Number(fps) }, value]),
  );
}

test("the defaults are a semi-implicit fall at 60 fps for 10 s", async () => {
  const result = await run();
  assertNear(result.position, -491.3175, 1e-10);
  assertNear(result.exact, -490.5, 1e-12);
  assertNear(result.drift, -0.8175, 1e-10);
  assert.deepEqual(
    [result.status, result.frames, result.steps, result.simulatedSeconds, result.droppedSeconds],
    ["ok", 600, 600, 10, 0],
  );
});

test("fall and spring match bit for bit, and the overlap bounce to rounding", async () => {
  for (const [options, value] of cellsOf("fallPosition")) {
    assert.equal((await run(options)).position, value);
  }
  for (const [options, value] of cellsOf("springEnergyRatio")) {
    assert.equal((await run({ scene: "spring", ...options })).energyRatio, value);
  }
  for (const [options, value] of cellsOf("bouncePosition")) {
    assertNear((await run({ scene: "bounce", ...options })).position, value, 1e-11);
  }
});

test("either Euler is off by g T dt / 2 in a fall; Verlet and RK4 are not", async () => {
  const sides = { explicit: 1, "semi-implicit": -1, verlet: 0, rk4: 0 };
  for (const [integrator, side] of Object.entries(sides)) {
    for (const fps of RATES) {
      assertNear((await run({ integrator, fps })).drift, (side * 9.81 * 10) / fps / 2, 1e-11);
    }
  }
});

test("explicit Euler's spring: 478 is its position, and 3,713 its amplitude", async () => {
  const { position, energyRatio } = await run({ scene: "spring", integrator: "explicit" });
  assertNear(Math.abs(position), 478, 0.5);
  assertNear(Math.sqrt(energyRatio), 3713, 0.5);
});

test("that spring diverges when its energy overflows, and reports finite values", async () => {
  const result = await run({ scene: "spring", integrator: "explicit", seconds: 1000 });
  assert.equal(result.status, "diverged");
  assertNear(result.seconds, 429.5, 1);
  assert.deepEqual(JSON.parse(JSON.stringify(result)), result);
});

test("a swept bounce is exact with Verlet and RK4 at every rate", async () => {
  for (const integrator of ["verlet", "rk4"]) {
    for (const fps of [0.1, 1, 7, ...RATES]) {
      const result = await run({ scene: "bounce", contact: "swept", integrator, fps });
      assertNear(result.exact, 46.800445252604, 1e-11);
      assertNear(result.position, 46.800445252604, 1e-9);
    }
  }
});

test("the ball rests at 40.64 s, except under explicit Euler", async () => {
  const bounce = { scene: "bounce", contact: "swept", integrator: "verlet" };
  assert.ok((await run({ ...bounce, seconds: 40.63 })).position > 0);
  for (const integrator of ["semi-implicit", "verlet", "rk4"]) {
    const result = await run({ ...bounce, integrator, seconds: 40.65 });
    assert.deepEqual([result.position, result.velocity, result.exact], [0, 0, 0]);
  }
  assert.ok((await run({ ...bounce, integrator: "explicit", seconds: 100 })).energyRatio > 0);
});

test("the accumulator takes 600 steps, but 599 at 144 fps", async () => {
  for (const fps of RATES) {
    const { steps, position } = await run({ loop: "accumulator", fps });
    assert.equal(steps, fps === 144 ? 599 : 600);
    assertNear(position, fps === 144 ? -489.6825 : -491.3175, 1e-10);
  }
});

test("without a frame cap it misses 600 at 211 of the rates 1 to 500", async () => {
  const rows = await sweep(
    { loop: "accumulator", maxFrameMs: "off" },
    { key: "fps", from: 1, to: 500, count: 500 },
  );
  assert.equal(rows.filter(({ results }) => results[0].steps !== 600).length, 211);
});

test("at 144 fps, 58.4% of frames repeat unless they are interpolated, one step late", () => {
  const race = { scene: "race", speed: 10, loop: "accumulator", fps: 144 };
  const latest = lastSample(race);
  assertNear(latest.repeatedShare, 0.584, 0.0005);
  assertNear(latest.meanMoveError, 0.081, 0.0005);
  const smooth = lastSample({ ...race, presentation: "interpolate" });
  assert.equal(smooth.repeatedShare, 0);
  assertNear(smooth.meanMoveError, 0, 1e-12);
  assertNear(smooth.seconds - smooth.shownSeconds, 1 / 60, 1e-12);
  assertNear(lastSample({ ...race, presentation: "extrapolate" }).drift, 0, 1e-10);
});

test("an interpolated Verlet fall stays within g dt² / 8 of the parabola", () => {
  const options = { loop: "accumulator", fps: 144, presentation: "interpolate" };
  const { meanError, worstError } = lastSample({ ...options, integrator: "verlet" });
  assertNear(meanError, 2.255e-4, 5e-7);
  assertNear(worstError, 9.81 / 3600 / 8, 1e-10);
});

test("tunnelling depends on where the samples land, and a sweep never misses", async () => {
  const values = [1 / 240, 1 / 144, 1 / 60, 1 / 30, 0.1, 0.05, 0.25, 1];
  const lanes = [{ contact: "overlap" }, { contact: "swept" }];
  const rows = await sweep({ scene: "tunnel" }, { key: "dt", values, lanes });
  assert.deepEqual(
    rows.map(({ results }) => results.map((result) => result.tunnelled)),
    values.map((_, index) => [index >= 5, false]),
  );
});

test("the first miss is at 0.0391 s on one grid and 0.03613 s on a finer one", async () => {
  for (const [count, expected] of [
    [401, 0.0391],
    [4001, 0.03613],
  ]) {
    const plan = { key: "dt", from: 0.01, to: 0.05, count };
    const rows = await sweep({ scene: "tunnel", seconds: 2 }, plan);
    assert.equal(rows.find(({ results }) => results[0].tunnelled).value, expected);
  }
  const fall = [...samples({ scene: "tunnel", fps: 1 / 0.0391 })];
  assertNear(fall.find((sample) => sample.tunnelled).moved, 0.5549, 5e-5);
});

test("a point at 1,200 px/s meets a wall 25 px away at 20.83 ms", async () => {
  const wall = { scene: "tunnel", gravity: 0, speed: 1200, height: 25, thickness: 5 };
  assertNear((await run({ ...wall, contact: "swept" })).hitSeconds, 25 / 1200, 1e-15);
  assert.equal((await run(wall)).tunnelled, true);
});

test("steps a frame tend to R / (step - C), and grow by C / step once C is greater", async () => {
  const costly = { loop: "accumulator", maxFrameMs: "off", renderCostMs: 4 };
  const settled = await run({ ...costly, stepCostMs: 15, seconds: 100 });
  assertNear(settled.steps / settled.frames, 4 / (1000 / 60 - 15), 0.02);
  const [before, after] = [...samples({ ...costly, stepCostMs: 19.73, seconds: 600 })].slice(-3);
  assertNear(after.frameSteps / before.frameSteps, 1.184, 0.001);
  const clamped = await run({ ...costly, stepCostMs: 19.73, maxSteps: 5, seconds: 100 });
  assertNear(clamped.gameSpeed, 0.81, 0.005);
});

test("five pixels a frame is 300 px/s at 60 Hz and 720 at 144", async () => {
  const race = { scene: "race", loop: "per-frame", seconds: 1 };
  assertNear((await run({ ...race, fps: 60 })).position, 300, 1e-10);
  const fast = await run({ ...race, fps: 144 });
  assertNear(fast.position, 720, 1e-10);
  assertNear(fast.gameSpeed, 2.4, 1e-12);
});

test("a 120 px jump peaks higher under explicit Euler and lower under semi-implicit", async () => {
  const peaks = { explicit: [130, 125, 122.5], "semi-implicit": [110, 115, 117.5] };
  for (const [integrator, row] of Object.entries({ ...peaks, verlet: [120, 120, 120] })) {
    for (const [index, fps] of [30, 60, 120].entries()) {
      assertNear((await run({ scene: "jump", integrator, fps })).peak, row[index], 1e-9);
    }
  }
});

test("a jump's drift is its integrator's error, however much time was dropped before it", () => {
  const late = { scene: "jump", loop: "capped", fps: 30, hitchMs: 900, troubleAt: 0, seconds: 1.8 };
  const worst = (options) => Math.max(...[...samples(options)].map(({ drift }) => drift));
  assertNear(worst({ ...late, integrator: "verlet" }), 0, 1e-9);
  assert.ok(worst(late) > 5);
});

test("per-frame smoothing depends on the rate, and exponential decay does not", async () => {
  for (const [fps, left, digits] of [
    [30, 0.2146, 5e-5],
    [60, 0.04607, 5e-6],
    [144, 0.00062, 5e-6],
  ]) {
    const follow = { scene: "follow", fps, seconds: 1 };
    assertNear((await run(follow)).position, left, digits);
    assertNear((await run({ ...follow, smoothing: "exponential" })).position, 0.95 ** 60, 1e-14);
  }
});
