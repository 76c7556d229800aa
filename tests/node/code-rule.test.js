// The line beside a lane is run as code, and must move the body as the lane does.
import assert from "node:assert/strict";
import { test } from "node:test";
import { createContext, Script } from "node:vm";
import { updateRule } from "../../build/web/code/rule.js";
import { matters, resolve } from "../../build/web/core/settings.js";
import { PARAMS } from "../../build/web/generated/schema.js";
import { samples } from "../../build/web/index.js";
import { assertNear } from "./near.js";

const choices = (key) => Object.keys(PARAMS[key].options);

/** JavaScript has no vector arithmetic, so each statement is repeated for the second axis. */
const axisByAxis = (rule) =>
  rule
    .split("; ")
    .map((statement) => {
      const on = (i) =>
        statement.replace("g(p)", `g(p)[${i}]`).replace(/(?<!\()\b[pva]\b/g, `$&[${i}]`);
      return `${on(0)}; ${on(1)}`;
    })
    .join("; ");

const pull = (p) => p.map((axis) => (-(Math.PI ** 2) * axis) / Math.hypot(...p) ** 3);

const last = (point) => [point].flat().at(-1);

/** The rule leaves contact out, so the run ends before any. */
function assertRuleMovesLikeLane(options) {
  const settings = resolve({ ...options, seconds: 0.3, fps: 47, jitterMs: 8, stepHz: 50 });
  const { scene, gravity, stiffness } = settings;
  const flight = scene === "jump" ? jumpOf(settings) : [...samples(settings)];
  const [{ position, velocity }, ...later] = flight;
  const isOrbit = scene === "orbit";
  const state = createContext({
    ...{ g: isOrbit ? pull : -gravity, k: stiffness, target: 0, exp: Math.exp, a: [] },
    ...{ x: position, y: last(position), p: position, v: isOrbit ? velocity : last(velocity) },
  });
  const rule = updateRule(settings);
  const step = new Script(isOrbit ? axisByAxis(rule) : rule);
  const moved = /\b[pxy](?= \+=)/.exec(rule)[0];
  assert.ok(later.length > 5);
  for (const reading of later) {
    if (settings.loop !== "per-frame") state.dt = reading.usedMs / 1000;
    step.runInContext(state);
    // The exponential rate is printed to four digits.
    assertNear(last(state[moved]), last(reading.position), rule.includes("exp") ? 1e-4 : 1e-9);
  }
}

function jumpOf(settings) {
  const readings = [...samples({ ...settings, seconds: 2 })];
  const takeOff = readings.findIndex(({ velocity }) => velocity[1] > 0);
  return readings.slice(takeOff, takeOff + 10);
}

for (const scene of choices("scene")) {
  test(`the rule of ${scene} is the step that its lane takes`, () => {
    const key = scene === "follow" ? "smoothing" : "integrator";
    for (const value of choices(key)) {
      for (const loop of ["per-frame", "variable", "capped"]) {
        const options = { scene, loop, [key]: value, dtCapMs: 25 };
        const settings = resolve(options);
        assert.ok(updateRule(settings).length <= 45, updateRule(settings));
        if (value !== "rk4" || !matters(key, settings)) assertRuleMovesLikeLane(options);
      }
    }
  });
}

test("rules read as a game would write them", () => {
  const rule = (options) => updateRule(resolve(options));
  assert.equal(rule({}), "v += g*dt; y += v*dt");
  assert.equal(rule({ scene: "race", loop: "per-frame" }), "x += 5");
  assert.equal(rule({ scene: "follow" }), "x += (target - x)*0.05");
  assert.equal(rule({ integrator: "rk4", loop: "per-frame" }), "[y, v] = rk4(y, v, 1/60)");
});
