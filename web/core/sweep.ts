// Runs the same lanes again for each value of one setting.
import { DEFAULTS, PARAMS } from "../generated/schema.js";
import { checkObject, InputError, quote } from "./errors.js";
import { type Control, finish, type Result, runInSlices } from "./run.js";
import {
  isKey,
  KEYS,
  type Key,
  type Options,
  resolve,
  unknownKey,
  type Value,
} from "./settings.js";
import { sharedCore } from "./wasm.js";

/**
 * A setting, or `dt`: the step length in seconds. That sets `fps` and `stepHz` to 1 / dt, and turns
 * the default frame cap off if a step would not fit in it.
 */
export type SweepKey = Key | "dt";

export interface Sweep {
  key: SweepKey;
  /** The values to try. Otherwise a choice tries every option, and a number needs a range. */
  values?: Value[];
  from?: number;
  to?: number;
  /** How many values, both ends included. Default 50. */
  count?: number;
  /** Space the values by a ratio, not a difference. */
  log?: boolean;
  /** What differs in each lane. Default: one lane. */
  lanes?: Options[];
}

export interface SweepRow {
  value: Value;
  /** One for each lane. */
  results: Result[];
}

const MOST_RUNS = 200_000;

/** About 3 MB of results. */
const RUNS_IN_A_BATCH = 2000;

function checkSize(runs: number): void {
  if (!(runs <= MOST_RUNS)) {
    throw new InputError(`this sweep needs ${runs} runs and the limit is ${MOST_RUNS}`);
  }
}

function checkList<T>(name: string, list: T[]): T[] {
  if (Array.isArray(list) && list.length > 0) return list;
  throw new InputError(`a sweep's ${name} must be an array, and not empty`);
}

export function sweepValues({ key, values, from, to, count = 50, log }: Sweep): Value[] {
  if (key !== "dt" && !isKey(key)) throw unknownKey(key, ["dt", ...KEYS]);
  if (values !== undefined) return checkList("values", values);
  const { options, whole } = PARAMS[key === "dt" ? "fps" : key];
  if (options) return Object.keys(options) as Value[];
  if (typeof from !== "number" || typeof to !== "number" || !Number.isFinite(to - from)) {
    throw new InputError(`a sweep of ${key} needs numbers for from and to, or a list of values`);
  }
  if (log && !(from > 0 && to > 0)) throw new InputError("a log sweep needs from and to above 0");
  if (!Number.isInteger(count) || count < 2) {
    throw new InputError(`count must be a whole number of at least 2, not ${quote(count)}`);
  }
  checkSize(count);
  const spaced = Array.from({ length: count }, (_, index) => {
    const share = index / (count - 1);
    const value = log ? from * (to / from) ** share : from + (to - from) * share;
    // Rounding to twelve digits turns 0.30000000000000004 into 0.3, and hides the last digits of
    // `**`, on which engines disagree.
    return whole ? Math.round(value) : Number(value.toPrecision(12));
  });
  return [...new Set(spaced)];
}

export function withValue(options: Options, key: SweepKey, value: Value): Options {
  if (key !== "dt") return { ...options, [key]: value };
  if (typeof value !== "number" || !(value > 0)) {
    throw new InputError(`dt must be a number of seconds above 0, not ${quote(value)}`);
  }
  const rate = 1 / value;
  const hasOwnStep = (options.loop ?? "variable") !== "variable" && options.loop !== "capped";
  if (!hasOwnStep) return { ...options, fps: rate };
  const { min = 0, max = 0 } = PARAMS.stepHz;
  if (rate < min || rate > max) {
    throw new InputError(`dt must be from ${1 / max} to ${1 / min} s in this loop, not ${value}`);
  }
  // The default cap would cut each 0.5 s frame to 0.25 s, and so take only half of the steps.
  const outgrowsCap = options.maxFrameMs === undefined && 1000 * value > +DEFAULTS.maxFrameMs;
  return { ...options, fps: rate, stepHz: rate, ...(outgrowsCap && { maxFrameMs: "off" }) };
}

/** Every value, and each lane's full options. Throws if any run would be refused. */
function checkedRuns(options: Options, plan: Sweep): { values: Value[]; lanes: Options[] } {
  checkObject("settings", options, "{ fps: 60 }");
  checkObject("a sweep", plan, '{ key: "fps", from: 30, to: 240 }');
  const values = sweepValues(plan);
  const lanes = checkList("lanes", plan.lanes ?? [{}]).map((lane) => {
    checkObject("a lane", lane, '{ loop: "paced" }');
    return { ...options, ...lane };
  });
  checkSize(values.length * lanes.length);
  // A limit on a setting would be passed at one end of a range, so the middle needs no check.
  for (const value of plan.values ?? [values[0], values.at(-1)]) {
    for (const lane of lanes) {
      sharedCore().check(resolve(withValue(lane, plan.key, value as Value)), lane.frames?.length);
    }
  }
  return { values, lanes };
}

function* rowsInSlices(
  key: SweepKey,
  values: Value[],
  lanes: Options[],
): Generator<number, SweepRow[]> {
  const rows: SweepRow[] = [];
  for (const value of values) {
    const results: Result[] = [];
    for (const lane of lanes) {
      const before = rows.length * lanes.length + results.length;
      const work = runInSlices(withValue(lane, key, value));
      results.push(yield* asPart(work, before, values.length * lanes.length));
    }
    rows.push({ value, results });
  }
  return rows;
}

/** Reports the progress of one part out of `parts` as progress of the whole. */
function* asPart<T>(
  work: Generator<number, T>,
  before: number,
  parts: number,
): Generator<number, T> {
  try {
    for (;;) {
      const slice = work.next();
      yield (before + (slice.done ? 1 : slice.value)) / parts;
      if (slice.done) return slice.value;
    }
  } finally {
    work.return(undefined as T);
  }
}

function* sweepInSlices(options: Options, plan: Sweep): Generator<number, SweepRow[]> {
  const { values, lanes } = checkedRuns(options, plan);
  return yield* rowsInSlices(plan.key, values, lanes);
}

/** Runs `options` once for each value and lane. */
export function sweep(options: Options, plan: Sweep, control?: Control): Promise<SweepRow[]> {
  return finish(sweepInSlices(options, plan), control);
}

/**
 * The same rows as sliced work for `finish`, in batches, so that a caller who writes each batch out
 * never holds them all. Progress is that of the whole sweep.
 * @internal
 */
export function* sweepBatches(
  options: Options,
  plan: Sweep,
): Generator<Generator<number, SweepRow[]>> {
  const { values, lanes } = checkedRuns(options, plan);
  const size = Math.ceil(RUNS_IN_A_BATCH / lanes.length);
  const batches = Math.ceil(values.length / size);
  for (let batch = 0; batch < batches; batch++) {
    const some = values.slice(batch * size, (batch + 1) * size);
    yield asPart(rowsInSlices(plan.key, some, lanes), batch, batches);
  }
}
