// The classic timestep experiments as tables. Every cell is computed by the core when asked for.
import { PARAMS, type Reading, type Settings } from "../generated/schema.js";
import { InputError, quote } from "./errors.js";
import { type Control, finish, type Result, runInSlices, samples } from "./run.js";
import type { Options } from "./settings.js";

export type Cell = string | number | boolean | null;

export interface Column {
  label: string;
  /** Empty for a name, a count or a ratio. */
  unit: string;
}

export interface Table {
  name: string;
  title: string;
  /** The guide's figure on the same subject. */
  preset: string;
  columns: Column[];
  rows: Cell[][];
}

interface Recipe {
  title: string;
  preset: string;
  base: Options;
  /** What the first column names. */
  rowsAre: Column;
  rows: [name: Cell, options: Options][];
  columns: (Column & { options?: Options; pick: (result: Result) => Cell })[];
  /** Whether a column needs the statistics that only samples keep. */
  isSampled?: boolean;
}

const RATES = [30, 60, 120, 144, 240];
const FRAME_RATE = { label: "Frame rate", unit: "fps" };
const STEP = { label: "Step", unit: "s" };
const JITTERY: Recipe["rows"][number] = ["15 to 144, uneven", { fps: 144, jitterMs: 60 }];

const atRates = (rates: number[]): Recipe["rows"] => rates.map((fps) => [fps, { fps }]);

const field = (label: string, unit: string, key: keyof Reading, options?: Options) => ({
  label,
  unit,
  options,
  pick: (result: Result) => result[key] as Cell,
});

const choices = (key: keyof Settings) => Object.entries(PARAMS[key].options ?? {});

const forEach = (choice: keyof Settings, unit: string, key: keyof Reading) =>
  choices(choice).map(([value, label]) => field(label, unit, key, { [choice]: value }));

const COSTLY: Options = { loop: "accumulator", maxFrameMs: "off", renderCostMs: 4, hitchMs: 500 };
const SWEPT_VERLET: Options = { integrator: "verlet", contact: "swept" };

const RECIPES: Record<string, Recipe> = {
  race: {
    title: "Five pixels a frame: distance after 1 s",
    preset: "per-frame",
    base: { scene: "race", seconds: 1 },
    rowsAre: FRAME_RATE,
    rows: atRates(RATES),
    columns: [
      field("Ignores dt", "px", "position", { loop: "per-frame" }),
      field("Game speed", "×", "gameSpeed", { loop: "per-frame" }),
      field("Times dt", "px", "position"),
    ],
  },
  fall: {
    title: "Free fall: height after 10 s",
    preset: "drift",
    base: { scene: "fall" },
    rowsAre: FRAME_RATE,
    rows: [...atRates(RATES), JITTERY],
    columns: [...forEach("integrator", "m", "position"), field("Exact", "m", "exact")],
  },
  spring: {
    title: "Spring: energy after 10 s, over energy at the start",
    preset: "energy",
    base: { scene: "spring" },
    rowsAre: FRAME_RATE,
    rows: atRates(RATES),
    columns: forEach("integrator", "", "energyRatio"),
  },
  bounce: {
    title: "Ball dropped from 100 m: height after 10 s",
    preset: "bounce",
    base: { scene: "bounce" },
    rowsAre: FRAME_RATE,
    rows: [...atRates(RATES), JITTERY],
    columns: [
      ...forEach("integrator", "m", "position").slice(0, 3),
      field("Verlet, swept", "m", "position", SWEPT_VERLET),
      field("Exact", "m", "exact"),
    ],
  },
  accumulator: {
    title: "Accumulator with a 1/60 s step: free fall for 10 s",
    preset: "accumulator",
    base: { scene: "fall", loop: "accumulator" },
    rowsAre: FRAME_RATE,
    rows: [...atRates(RATES), JITTERY],
    columns: [
      field("Steps", "", "steps"),
      field("Height", "m", "position"),
      field("Pending", "s", "pendingSeconds"),
      field("Steps, paced", "", "steps", { loop: "paced" }),
    ],
  },
  interpolation: {
    title: "Drawing 10 px/s from 1/60 s steps at 144 fps",
    preset: "interpolation",
    base: { scene: "race", speed: 10, loop: "accumulator", fps: 144 },
    rowsAre: { label: "Presentation", unit: "" },
    rows: choices("presentation").map(([key, label]) => [label, { presentation: key } as Options]),
    isSampled: true,
    columns: [
      { label: "Repeated frames", unit: "%", pick: (it) => 100 * (it.repeatedShare ?? 0) },
      field("Movement error", "px", "meanMoveError"),
      { label: "Late by", unit: "ms", pick: (it) => 1000 * (it.seconds - it.shownSeconds) },
      field("Mean error in a Verlet fall", "m", "meanError", {
        scene: "fall",
        integrator: "verlet",
      }),
    ],
  },
  spiral: {
    title: "Spiral of death: 60 s with 4 ms to draw a frame and one 500 ms hitch",
    preset: "spiral",
    base: { ...COSTLY, seconds: 60 },
    rowsAre: { label: "Cost of a 16.67 ms step", unit: "ms" },
    rows: [2, 10, 15, 16, 19.73].map((stepCostMs) => [stepCostMs, { stepCostMs }]),
    columns: [
      field("Frames", "", "frames"),
      { label: "Steps a frame", unit: "", pick: (it) => it.steps / it.frames },
      field("Frames, at most 5 steps", "", "frames", { maxSteps: 5 }),
      field("Its game speed", "×", "gameSpeed", { maxSteps: 5 }),
      field("Its dropped time", "s", "droppedSeconds", { maxSteps: 5 }),
    ],
  },
  "step-size": {
    title: "Semi-implicit Euler: error after 10 s against step rate",
    preset: "step-size",
    base: {},
    rowsAre: { label: "Step rate", unit: "Hz" },
    rows: atRates([30, 60, 120, 240]),
    columns: [
      field("Steps", "", "steps"),
      field("Fall", "m", "error", { scene: "fall" }),
      field("Bounce", "m", "error", { scene: "bounce" }),
    ],
  },
  tunnel: {
    title: "Dropped 10 m onto a 0.5 m slab: does it fall through?",
    preset: "tunnelling",
    base: { scene: "tunnel" },
    rowsAre: STEP,
    rows: [240, 144, 60, 30, 1 / 0.0391, 20, 10, 4, 1].map((fps) => [1 / fps, { fps }]),
    columns: [
      ...forEach("contact", "", "tunnelled"),
      field("dt capped at 1/30 s", "", "tunnelled", { loop: "capped", seconds: 60 }),
    ],
  },
  jump: {
    title: "Jump at 600 px/s against 1,500 px/s²: highest point",
    preset: "jump",
    base: { scene: "jump" },
    rowsAre: FRAME_RATE,
    rows: atRates(RATES),
    columns: forEach("integrator", "px", "peak"),
  },
  follow: {
    title: "Keeping 95% of a gap each frame: the share left after 1 s",
    preset: "damping",
    base: { scene: "follow", seconds: 1 },
    rowsAre: FRAME_RATE,
    rows: atRates(RATES),
    columns: forEach("smoothing", "", "position"),
  },
};

export const TABLE_NAMES: string[] = Object.keys(RECIPES);

function lastSample(options: Options): Reading {
  let last: Reading | undefined;
  for (last of samples(options));
  return last as Reading;
}

function* cook(name: string): Generator<number, Table> {
  if (!Object.hasOwn(RECIPES, name)) {
    throw new InputError(`${quote(name)} is not a table; they are ${TABLE_NAMES.join(", ")}`);
  }
  const { title, preset, base, rowsAre, isSampled, ...recipe } = RECIPES[name] as Recipe;
  const rows: Cell[][] = [];
  for (const [rowName, row] of recipe.rows) {
    const cells = [rowName];
    for (const column of recipe.columns) {
      const options = { ...base, ...row, ...column.options };
      const result = isSampled ? lastSample(options) : yield* runInSlices(options);
      cells.push(column.pick(result as Result));
    }
    rows.push(cells);
  }
  const columns = [rowsAre, ...recipe.columns].map(({ label, unit }) => ({ label, unit }));
  return { name, title, preset, columns, rows };
}

function* cookAll(names: readonly string[]): Generator<number, Table[]> {
  const done: Table[] = [];
  for (const name of names) {
    done.push(yield* cook(name));
    yield done.length / names.length;
  }
  return done;
}

/** The named tables, or all of them. */
export const tables = (
  names: readonly string[] = TABLE_NAMES,
  control?: Control,
): Promise<Table[]> => finish(cookAll(names), control);

export const columnHeading = ({ label, unit }: Column): string =>
  unit ? `${label} (${unit})` : label;
