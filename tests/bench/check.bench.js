// Checking a module: how long it takes, and how often it is wrong on games that it has not seen.
import { spawnSync } from "node:child_process";
import fc from "fast-check";
import { checkFrameRate } from "../../dist/lib/index.js";
import { eulerFall } from "../node/games/kit.js";
import { KINDS, member } from "../node/games/members.js";
import { atMost, heading, medianMs, report } from "./report.js";

heading("Checking a module");
for (const [game, reached] of [
  ["examples/game.js", 200],
  ["tests/fixtures/games/chance.wrong.mjs", 310],
]) {
  const ms = await medianMs(() => spawnSync(process.execPath, ["dist/lib/cli.cjs", "check", game]));
  report(`timestep-lab check ${game}`, ms, "ms", atMost({ goal: 500, reached }));
}
const msFor = (seconds) => medianMs(() => checkFrameRate(eulerFall, { seconds }), 3);
const growth = (await msFor(1000)) / (await msFor(100));
report("Ten times the seconds take", growth, "x", atMost({ goal: 12, reached: 11 }));

for (const [count, reached] of [
  [1000, 2.7],
  [10000, 5],
]) {
  const crowd = {
    init: () => Array.from({ length: count }, (_, at) => ({ y: at, v: 0 })),
    update(bodies, dt) {
      for (const body of bodies) eulerFall.update(body, dt);
    },
    observe: (bodies) => bodies.map((body) => body.y),
  };
  const ms = await medianMs(() => checkFrameRate(crowd), 1);
  report(
    `${count} quantities that differ slightly, each`,
    ms / count,
    "ms",
    atMost({ goal: 3, reached }),
  );
}

const seed = Number(process.env.FUZZ_SEED ?? Date.now());
const numRuns = Number(process.env.FUZZ_RUNS ?? 40);
heading(`Wrong verdicts on ${numRuns} games of each family (FUZZ_SEED=${seed})`);
for (const { families, should, isJudgedRightly } of KINDS) {
  let [games, missed] = [0, 0];
  for (const [name, family] of Object.entries(families)) {
    for (const { numbers, check } of fc.sample(member, { seed: seed + games, numRuns })) {
      games++;
      if (isJudgedRightly(await check(family))) continue;
      missed++;
      console.log(`  missed: ${name}, ${numbers.join(" ")}`);
    }
  }
  const share = (100 * missed) / games;
  report(
    `Of ${games} games that ${should}, misjudged`,
    share,
    "%",
    atMost({ goal: 2, reached: 2 }),
  );
}
