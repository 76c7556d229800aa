// What one frame of one body costs in the core, for each scene, contact, loop and kind of display.
import { Lane } from "../../build/web/core/lane.js";
import { Core } from "../../build/web/core/wasm.js";
import { PARAMS, SCENES } from "../../build/web/generated/schema.js";
import { atMost, heading, medianMs, report } from "./report.js";

const core = new Core();

async function nanosecondsAFrame(options, isWatched) {
  const lane = new Lane(core, { seconds: isWatched ? 100 : 1000, ...options }, isWatched);
  const ms = await medianMs(() => {
    lane.rewind();
    lane.advance(Infinity);
  });
  const { frames } = lane.read();
  lane.destroy();
  return (1e6 * ms) / frames;
}

// RK4 damps so stiff a spring, and within a minute its state is too small for a normal double.
const DENORMAL = { scene: "spring", integrator: "rk4", stiffness: 15000 };

const cases = [
  ...Object.entries(SCENES).flatMap(([scene, { uses }]) =>
    uses.includes("contact") ? [{ scene }, { scene, contact: "swept" }] : [{ scene }],
  ),
  ...Object.keys(PARAMS.loop.options).map((loop) => ({ loop })),
  { jitterMs: 3 },
  { clockTickMs: 1, missed: 0.1 },
  DENORMAL,
];

const nameOf = (options) => Object.entries(options).flat().join(" ");

for (const isWatched of [false, true]) {
  heading(`One frame of one body, ${isWatched ? "watched, as on a page" : "as in run()"}`);
  await nanosecondsAFrame({ seconds: 5000 }, isWatched);
  for (const options of cases) {
    const ns = await nanosecondsAFrame(options, isWatched);
    const alone = { goal: 200, reached: options.loop === "paced" ? 133 : 30 };
    report(nameOf(options), ns, "ns", atMost(isWatched ? { goal: 1000, reached: 750 } : alone));
  }
}

heading("A crowd of denormal numbers");
const crowd = { ...DENORMAL, bodies: 200, seconds: 300 };
const usual = await nanosecondsAFrame({ ...crowd, stiffness: 100 }, false);
report("time over that of a usual crowd", (await nanosecondsAFrame(crowd, false)) / usual, "x");
