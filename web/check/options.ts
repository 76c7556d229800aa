// Checks the options of a check, and fills in their defaults.
import { InputError, quote } from "../core/errors.js";
import { headlessLane } from "../core/run.js";
import { resolve } from "../core/settings.js";
import type { CheckOptions } from "./types.js";

const KNOWN = ["seconds", "tolerance", "loop", "stepHz", "frames", "onProgress", "signal"];

export const CHECK_NUMBERS = {
  seconds: { min: 0.5, max: 3600, usual: 10 },
  tolerance: { min: 0, max: 1, usual: 1e-6 },
  stepHz: { min: 1, max: 480, usual: 60 },
};

/** A longer recording is played in full only when `seconds` asks for it. */
const LONGEST_BY_DEFAULT = 600;

function inRange(name: keyof typeof CHECK_NUMBERS, value: unknown = CHECK_NUMBERS[name].usual) {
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

export function readOptions(options: CheckOptions) {
  if (typeof options !== "object" || options === null) {
    throw new InputError("options must be an object, such as { seconds: 5 }");
  }
  const unknown = Object.keys(options).find((name) => !KNOWN.includes(name));
  if (unknown) {
    throw new InputError(`${quote(unknown)} is not an option; they are ${KNOWN.join(", ")}`);
  }
  const { loop = "variable" } = options;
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
    seconds: inRange("seconds", options.seconds ?? usual),
    tolerance: inRange("tolerance", options.tolerance),
    loop,
    stepHz: loop === "paced" ? inRange("stepHz", options.stepHz) : undefined,
    recordings,
  };
}
