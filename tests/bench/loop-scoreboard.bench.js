// The paced loop against published ones, as the tables in docs/loop-scores.md.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { StandardClock } from "excalibur";
import {
  accumulator,
  CADENCES,
  DISPLAYS,
  inputLag,
  LOOPS,
  RECORDINGS,
  replay,
  STEP_MS,
  unevenShare,
  unevenStarts,
  variant,
  worstScore,
} from "../node/scoring.js";
import { heading, limit, report } from "./report.js";

const VARIANTS = 5;
/** Phaser clamps dt for its first 120 frames, which is 4 s at 30 Hz. That is not drift. */
const AFTER_START = { warmUpMs: 5000 };
const require = createRequire(import.meta.url);

// The whole of Phaser needs a DOM, and its exports give no way to this one class.
const TimeStep = require("../../node_modules/phaser/src/core/TimeStep.js");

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

const loops = { ...LOOPS, ...ENGINES };
const printRow = (...cells) => console.log(`| ${cells.join(" | ")} |`);
const sizeOf = (text) => Math.abs(Number.parseFloat(text));
const peerWins = [];

/**
 * Prints `measure` of every loop on every case, and returns the rows. `figuresOf` names and rounds
 * a cell's figures; a peer wins where its figure, as printed, is nearer zero.
 */
async function table(title, firstColumn, cases, measure, figuresOf) {
  heading(title);
  printRow(firstColumn, ...Object.keys(loops));
  console.log(`${"|---".repeat(Object.keys(loops).length + 1)}|`);
  const rows = [];
  for (const [label, input] of Object.entries(cases)) {
    const row = {};
    for (const [name, start] of Object.entries(loops)) row[name] = await measure(start, input);
    printRow(label, ...Object.values(row).map((it) => Object.values(figuresOf(it)).join(" / ")));
    for (const [figure, ours] of Object.entries(figuresOf(row.paced))) {
      const isBetter = (name) => sizeOf(figuresOf(row[name])[figure]) < sizeOf(ours);
      const better = Object.keys(row).filter(isBetter);
      if (better.length) peerWins.push(`${label}, ${figure}: ${better.join(", ")}`);
    }
    rows.push({ input, ...row });
  }
  return rows;
}

const scoreOf = (start, display) => worstScore(start, display, VARIANTS, AFTER_START);

const steady = await table(
  `Judder ms / drift ms / uneven, from 5 s on, the worst of ${VARIANTS} clock phases`,
  "Display, clock tick",
  DISPLAYS,
  scoreOf,
  ({ judder, laterDrift, uneven }) => ({
    judder: judder.toFixed(3),
    drift: laterDrift.toFixed(Math.abs(laterDrift) < 10 ? 1 : 0).replace(/^-(0\.0)$/, "$1"),
    ...(uneven !== undefined && { uneven: `${+(100 * uneven).toFixed(1)}%` }),
  }),
);

const atDefaults = Object.keys(RECORDINGS).filter((name) => RECORDINGS[name].atStart);
const starts = await table(
  "Start: uneven frames in the first 2 s, mean / worst over every starting point",
  "Recording",
  Object.fromEntries(atDefaults.map((name) => [name, name])),
  unevenStarts,
  (counts) => ({
    "mean at the start": (counts.reduce((a, b) => a + b) / counts.length).toFixed(1),
    "worst at the start": `${Math.max(...counts)}`,
  }),
);

const cadences = await table(
  "Cadence: judder ms",
  "Game on display, clock tick",
  CADENCES,
  scoreOf,
  ({ judder }) => ({ judder: judder.toFixed(2) }),
);

const lags = await table(
  "Input lag: mean ms from a press to the frame that sees it",
  "Display",
  Object.fromEntries([60, 59.94, 144].map((fps) => [`${fps} Hz`, { fps, clockTickMs: 0.1 }])),
  (start, display) => inputLag(start, variant(display, 0)),
  (lagMs) => ({ "input lag": lagMs.toFixed(1) }),
);

heading("Where a peer does better");
for (const win of peerWins) console.log(win);

heading("The paced loop's worst rows");
const worst = (rows, figureOf) => Math.max(...rows.map((row) => Math.abs(figureOf(row) ?? 0)));
const fixed = steady.filter(({ input }) => !input.jitterMs);
report(
  "Judder, fixed refresh",
  worst(fixed, ({ paced }) => paced.judder),
  "ms",
  limit(0.03),
);
report(
  "Judder, any display",
  worst(steady, ({ paced }) => paced.judder),
  "ms",
  limit(0.1),
);
report(
  "Drift over 120 s",
  worst(steady, ({ paced }) => paced.drift),
  "ms",
  limit(2),
);
report("Uneven frames", 100 * worst(steady, ({ paced }) => paced.uneven), "%", limit(0.2));
const beyondTextbook = cadences.map(({ paced, Textbook }) => paced.judder - Textbook.judder);
report("Judder on a cadence, beyond the textbook's", Math.max(...beyondTextbook), "ms", limit(0.1));
report(
  "Input lag",
  worst(lags, ({ paced }) => paced),
  "ms",
  limit(9),
);
for (const { input: name, paced } of starts) {
  report(
    `Uneven at the start, ${name}`,
    Math.max(...paced),
    "frames",
    limit(RECORDINGS[name].atStart),
  );
}
for (const [name, { stepsPerFrame, mostUneven }] of Object.entries(RECORDINGS)) {
  const share = unevenShare(replay(name).frames, stepsPerFrame);
  report(`Uneven after the start, ${name}`, 100 * share, "%", limit(100 * mostUneven));
}
