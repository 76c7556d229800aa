// The package under Node: starting the command, one run, a sweep and a check.
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { PARAMS, SCENES } from "../../build/web/generated/schema.js";
import { checkFrameRate, run, sweep } from "../../dist/lib/index.js";
import { atMost, heading, median, medianMs, report } from "./report.js";

const path = (relative) => fileURLToPath(new URL(relative, import.meta.url));
const CLI = path("../../dist/lib/cli.cjs");
const INTEGRATORS = ["explicit", "semi-implicit", "verlet", "rk4"];

function processMs(...args) {
  const start = performance.now();
  execFileSync(process.execPath, args);
  return performance.now() - start;
}

/** Taken in pairs, so that a change in the machine's load falls on both. */
const msOverBareNode = (...args) =>
  median(Array.from({ length: 21 }, () => processMs(CLI, ...args) - processMs("-e", "0")));

async function microsecondsARun(options) {
  const runs = 2000;
  const ms = await medianMs(async () => {
    for (let count = 0; count < runs; count++) await run(options);
  });
  return (1000 * ms) / runs;
}

const particles = (count) => ({
  init: () => Float64Array.from({ length: count }, (_, index) => index),
  update(heights, dt) {
    for (let index = 0; index < count; index++) heights[index] += index * Math.min(dt, 0.1);
  },
  observe: (heights) => heights,
});

heading("Headless");
report(
  "timestep-lab run, over node -e 0",
  msOverBareNode("run"),
  "ms",
  atMost({ goal: 30, reached: 33 }),
);
report(
  "run(), 10 s at 60 fps",
  await microsecondsARun({}),
  "µs",
  atMost({ goal: 50, reached: 12 }),
);
for (const scene of ["spring", "bounce"]) {
  report(
    `run(), the same for ${scene}`,
    await microsecondsARun({ scene }),
    "µs",
    atMost({ goal: 50, reached: 50 }),
  );
}

const lanes = INTEGRATORS.map((integrator) => ({ integrator }));
const sweepMs = await medianMs(() =>
  sweep({}, { key: "fps", from: 1, to: 500, count: 500, lanes }),
);
report("sweep(), 500 rates and 4 integrators", sweepMs, "ms", atMost({ goal: 100, reached: 84 }));
const range = ["--from", "1", "--to", "500", "--count", "500"];
const commandMs = msOverBareNode("sweep", "fps", ...range, "--integrator", INTEGRATORS.join());
report(
  "timestep-lab sweep, the same from a cold start, over node -e 0",
  commandMs,
  "ms",
  atMost({ reached: 138 }),
);

for (const [count, reached] of [[1], [1000, 2500]]) {
  const ms = await medianMs(() => checkFrameRate(particles(count + 1)), 3);
  report(
    `checkFrameRate(), ${count} moving quantities and a dt cap`,
    ms,
    "ms",
    atMost({ reached }),
  );
}

heading("Every scene with each integrator, contact and loop that it has: the slowest of them");
const variantsOf = (scene) =>
  ["integrator", "contact", "loop"]
    .filter((key) => key === "loop" || SCENES[scene].uses.includes(key))
    .reduce(
      (all, key) =>
        all.flatMap((it) => Object.keys(PARAMS[key].options).map((to) => ({ ...it, [key]: to }))),
      [{ scene }],
    );

for (const [seconds, reached] of [
  [1, 0.04],
  [10, 0.18],
  [100, 1.1],
]) {
  let slowest = { ms: 0 };
  for (const variant of Object.keys(SCENES).flatMap(variantsOf)) {
    const ms = await medianMs(() => run({ ...variant, seconds }));
    if (ms > slowest.ms) slowest = { ms, variant };
  }
  const flags = Object.entries({ ...slowest.variant, seconds }).map(
    ([key, it]) => `--${key}=${it}`,
  );
  report(
    `run(), ${seconds} s: ${Object.values(slowest.variant).join(" ")}`,
    slowest.ms,
    "ms",
    atMost({ reached }),
  );
  report(
    "  the same by the command, over node -e 0",
    msOverBareNode("run", ...flags),
    "ms",
    atMost({ goal: 30, reached: 38 }),
  );
}
