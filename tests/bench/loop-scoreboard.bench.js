// The paced loop against published ones, as the table in docs/loop.md.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { StandardClock } from "excalibur";
import {
  accumulator,
  DISPLAYS,
  LOOPS,
  RECORDINGS,
  replay,
  STEP_MS,
  unevenShare,
  worstScore,
} from "../node/scoring.js";
import { heading, limit, report } from "./report.js";

const VARIANTS = 5;
const require = createRequire(import.meta.url);

// The whole of Phaser needs a DOM, and its exports give no way to this one class.
const TimeStep = require("./node_modules/phaser/src/core/TimeStep.js");

// LittleJS keeps its remainder private and cannot restart, so its script runs anew for each score.
const loadLittleJs = new Function(
  `${readFileSync(require.resolve("littlejsengine/dist/littlejs.release.js"), "utf8")}
  showEngineVersion = false;
  return { setHeadlessMode, engineInit, pendingMs: () => frameTimeBufferMS };`,
);

const ENGINES = {
  Phaser() {
    const { add, read } = accumulator();
    const timeStep = new TimeStep({}, {});
    timeStep.start((_time, deltaMs) => add(deltaMs));
    return { read, stop: () => timeStep.stop() };
  },

  async LittleJS() {
    const engine = loadLittleJs();
    let steps = 0;
    engine.setHeadlessMode(true);
    await engine.engineInit(undefined, () => steps++);
    return { read: () => ({ steps, alpha: engine.pendingMs() / STEP_MS }) };
  },

  Excalibur() {
    const { add, read } = accumulator();
    const clock = new StandardClock({ tick: add });
    clock.start();
    return { read, stop: () => clock.stop() };
  },
};

/** As printed, so that a win is one that the table shows. */
const rounded = ({ judder, drift, uneven }) => ({
  judder: judder.toFixed(3),
  drift: drift.toFixed(Math.abs(drift) < 10 ? 1 : 0).replace(/^-(0\.0)$/, "$1"),
  ...(uneven !== undefined && { uneven: `${+(100 * uneven).toFixed(1)}%` }),
});

function* peerWins(row) {
  const size = (text) => Math.abs(Number.parseFloat(text));
  for (const [figure, ours] of Object.entries(rounded(row.paced))) {
    const better = Object.keys(row).filter((name) => size(rounded(row[name])[figure]) < size(ours));
    if (better.length) yield `${figure}: ${better.join(", ")}`;
  }
}

const loops = { ...LOOPS, ...ENGINES };
const printRow = (...cells) => console.log(`| ${cells.join(" | ")} |`);
const rows = [];

heading(`Loop scoreboard: judder ms / drift ms / uneven, the worst of ${VARIANTS} clock phases`);
printRow("Display, clock tick", ...Object.keys(loops));
console.log(`${"|---".repeat(Object.keys(loops).length + 1)}|`);
for (const [label, display] of Object.entries(DISPLAYS)) {
  const row = {};
  for (const [name, start] of Object.entries(loops)) {
    row[name] = await worstScore(start, display, VARIANTS);
  }
  printRow(label, ...Object.values(row).map((cell) => Object.values(rounded(cell)).join(" / ")));
  rows.push({ label, row, isVariable: display.jitterMs > 0 });
}

heading("Where a peer does better");
for (const { label, row } of rows) for (const win of peerWins(row)) console.log(`${label}, ${win}`);

heading("The paced loop's worst rows");
const worst = (key, among = rows) =>
  Math.max(...among.map(({ row }) => Math.abs(row.paced[key] ?? 0)));
const fixed = rows.filter(({ isVariable }) => !isVariable);
report("Judder, fixed refresh", worst("judder", fixed), "ms", limit(0.03));
report("Judder, any display", worst("judder"), "ms", limit(0.1));
report("Drift over 120 s", worst("drift"), "ms", limit(2));
report("Uneven frames", 100 * worst("uneven"), "%", limit(0.2));
for (const [name, { stepsPerFrame, mostUneven }] of Object.entries(RECORDINGS)) {
  const share = unevenShare(replay(name).frames, stepsPerFrame);
  report(`Uneven frames, recorded ${name}`, 100 * share, "%", limit(100 * mostUneven));
}
