// Checks the options of a check, and fills in their defaults.
import { checkObject, InputError, mustBeOneOf, quote } from "../core/errors.js";
import { headlessLane } from "../core/run.js";
import { resolve } from "../core/settings.js";
import type { CheckOptions, VerdictOptions } from "./types.js";

const VERDICT_OPTIONS = ["seconds", "designFps", "strict", "onProgress", "signal"];
const MODULE_OPTIONS = ["tolerance", "tolerances", "dtUnit", "loop", "stepHz", "frames"];

export const DT_UNITS = ["s", "ms", "frames"] as const;

export const CHECK_NUMBERS = {
  seconds: { min: 0.5, max: 3600, usual: 10 },
  designFps: { min: 10, max: 480, usual: 60 },
  tolerance: { min: 0, max: 1, usual: 1e-6 },
  stepHz: { min: 1, max: 480, usual: 60 },
};

/** How long a page is played: twice through its keys, and long enough to lose and start again. */
export const PAGE_SECONDS = 16;

/** A longer recording is played in full only when `seconds` asks for it. */
const LONGEST_BY_DEFAULT = 600;

export function inRange(
  name: keyof typeof CHECK_NUMBERS,
  value: unknown = CHECK_NUMBERS[name].usual,
) {
  const { min, max } = CHECK_NUMBERS[name];
  if (typeof value === "number" && value >= min && value <= max) return value;
  throw new InputError(`${name} must be a number from ${min} to ${max}, not ${quote(value)}`);
}

function recordingsIn({ frames }: CheckOptions): [string, ArrayLike<number>][] {
  if (frames === undefined) return [];
  const isNamed = typeof frames === "object" && frames !== null && !(Symbol.iterator in frames);
  const recordings = Object.entries(isNamed ? frames : { "recorded frames": frames });
  // The core knows what a frame may be.
  for (const [, lengths] of recordings) {
    headlessLane({ frames: lengths ?? [], seconds: 1 })[0].destroy();
  }
  return recordings;
}

function tolerancesIn({ tolerances = {} }: CheckOptions): [name: string, units: number][] {
  checkObject("tolerances", tolerances, "{ y: 0.5 }");
  const entries = Object.entries(tolerances);
  for (const [name, units] of entries) {
    if (Number.isFinite(units) && units >= 0) continue;
    throw new InputError(`the tolerance of ${quote(name)} must be 0 or more, not ${quote(units)}`);
  }
  return entries;
}

/** Reads what every check takes, and refuses an option that is neither that nor among `others`. */
export function readVerdictOptions(options: VerdictOptions, others: string[]) {
  checkObject("options", options, "{ seconds: 5 }");
  const known = [...others, ...VERDICT_OPTIONS];
  const unknown = Object.keys(options).find((name) => !known.includes(name));
  if (unknown) {
    throw new InputError(`${quote(unknown)} is not an option; they are ${known.join(", ")}`);
  }
  const { strict = false } = options;
  if (typeof strict !== "boolean") {
    throw new InputError(`strict must be true or false, not ${quote(strict)}`);
  }
  return { designFps: inRange("designFps", options.designFps), strict };
}

export type Settings = ReturnType<typeof readOptions>;

export function readOptions(options: CheckOptions) {
  const common = readVerdictOptions(options, MODULE_OPTIONS);
  const { loop = "variable", dtUnit = "s" } = options;
  if (!DT_UNITS.includes(dtUnit)) throw new InputError(mustBeOneOf("dtUnit", DT_UNITS, dtUnit));
  if (loop !== "variable" && loop !== "paced") {
    throw new InputError(`loop must be variable or paced, not ${quote(loop)}`);
  }
  if (loop !== "paced" && options.stepHz !== undefined) {
    throw new InputError("stepHz must be left out unless loop is paced");
  }
  const recordings = recordingsIn(options);
  const lengths = recordings.map(([, frames]) => resolve({ frames }).seconds);
  const usual = Math.min(LONGEST_BY_DEFAULT, Math.max(CHECK_NUMBERS.seconds.usual, ...lengths));
  return {
    ...common,
    tolerances: tolerancesIn(options),
    unitsASecond: { s: 1, ms: 1000, frames: common.designFps }[dtUnit],
    seconds: inRange("seconds", options.seconds ?? usual),
    tolerance: inRange("tolerance", options.tolerance),
    loop,
    stepHz: loop === "paced" ? inRange("stepHz", options.stepHz) : undefined,
    recordings,
  };
}
