// The package inside someone else's test runner, which may use require() and fake timers.
import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { test } from "node:test";
import { checkFrameRate, run, sweep } from "timestep-lab";

const require = createRequire(import.meta.url);
const { name, exports } = require("../../package.json");

test("require() gives CommonJS for every entry, with the names that import gives", async () => {
  for (const path of Object.keys(exports).filter((it) => !it.endsWith(".json"))) {
    const entry = name + path.slice(1);
    assert.match(require.resolve(entry), /\.cjs$/);
    assert.deepEqual(Object.keys(require(entry)).sort(), Object.keys(await import(entry)), entry);
  }
});

for (const [format, load] of Object.entries({ require, import: (entry) => import(entry) })) {
  test(`entries loaded by ${format} share one InputError`, async () => {
    const [{ InputError }, { fakeBrowser }] = [await load(name), await load(`${name}/testing`)];
    assert.throws(() => fakeBrowser({ fps: 0 }), InputError);
  });
}

const HEIGHTS = 300;
const RISING = {
  init: () => new Float64Array(HEIGHTS),
  update(heights, dt) {
    for (let index = 0; index < HEIGHTS; index++) heights[index] += index * dt;
  },
  observe: (heights) => heights,
};

const LONG_WORK = {
  run: (control) => run({ scene: "swarm", bodies: 1e5, seconds: 60 }, control),
  sweep: (control) => sweep({}, { key: "fps", from: 1, to: 900, count: 8000 }, control),
  check: (control) => checkFrameRate(RISING, control),
};

for (const [what, work] of Object.entries(LONG_WORK)) {
  test(`a long ${what} gives way and finishes, though timers are fake and never advance`, async (t) => {
    t.mock.timers.enable({ apis: ["setTimeout", "setInterval", "setImmediate", "Date"] });
    t.mock.method(performance, "now", () => 0);
    const onProgress = t.mock.fn();
    await work({ onProgress });
    assert.ok(onProgress.mock.callCount() > 0);
  });
}
