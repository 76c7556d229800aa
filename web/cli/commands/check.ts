import { existsSync } from "node:fs";
import { GameError } from "../../check/error.js";
import { CHECK_NUMBERS, DT_UNITS } from "../../check/options.js";
import type { CheckOptions } from "../../check/types.js";
import { InputError } from "../../core/errors.js";
import { type Command, EXIT } from "../command.js";
import { type Arguments, numberIn } from "../flags.js";
import { framesIn, READING_FLAGS, readFrameFile } from "../frame-file.js";
import { checkModuleFile } from "../module-check.js";
import { JSON_FLAG, print, printJson, withProgress } from "../output.js";

/** Each is a share for every quantity, or NAME=N in one quantity's own units. */
function tolerancesIn(args: Arguments): CheckOptions {
  const options: CheckOptions = { tolerances: {} };
  for (const text of args.all("tolerance")) {
    const at = text.lastIndexOf("=");
    const number = numberIn(text.slice(at + 1), "--tolerance");
    if (at < 0) options.tolerance = number;
    else options.tolerances = { ...options.tolerances, [text.slice(0, at)]: number };
  }
  return options;
}

async function moduleOptionsIn(args: Arguments): Promise<CheckOptions> {
  const recordings: [string, ArrayLike<number>][] = [];
  for (const path of args.all("frames")) {
    recordings.push([path, (await readFrameFile(path, args)).lengthsMs]);
  }
  // With no file to read, this only refuses the flags that describe one.
  if (recordings.length === 0) await framesIn(args);
  return {
    ...tolerancesIn(args),
    dtUnit: args.choice("dt-unit", DT_UNITS),
    loop: args.choice("loop", ["variable", "paced"] as const),
    stepHz: args.number("step-hz"),
    frames: Object.fromEntries(recordings),
  };
}

async function check(path: string, args: Arguments): Promise<number> {
  if (!existsSync(path)) throw new InputError(`cannot read ${path}: no such file`);
  const options = {
    seconds: args.number("seconds"),
    designFps: args.number("design-fps"),
    strict: args.has("strict"),
    ...(await moduleOptionsIn(args)),
  };
  const report = await withProgress((control) => checkModuleFile(path, { ...options, ...control }));
  await (args.has("json") ? printJson(report) : print(report.summary));
  return report.passed ? EXIT.fine : EXIT.failed;
}

const { seconds, designFps, tolerance, stepHz } = CHECK_NUMBERS;

export const command: Command = {
  usage: "GAME [options]",
  about: `GAME is a JavaScript or TypeScript module, which is run with your own permissions:

  export const init = () => ({ y: 0, v: 0 });
  export function update(state, dt) { ... }  // changes state or returns the next
  export const observe = (state) => ({ y: state.y });

Exit status: 0 if it passed, 1 if a player would notice a difference, 2 if it could not be tested.`,
  flags: {
    "design-fps": {
      value: "N",
      help: `The rate that it was tuned at. Default ${designFps.usual}.`,
    },
    strict: { help: "Fail on a slight difference too." },
    seconds: { value: "N", help: `How long each display runs. Default ${seconds.usual}.` },
    ...JSON_FLAG,
    tolerance: {
      value: "[NAME=]N",
      repeats: true,
      help: `A difference that counts as none: in one quantity's units, or as a share of each one's range. Default ${tolerance.usual.toExponential()}.`,
    },
    "dt-unit": { value: "NAME", help: "What update() takes: s (the default), ms or frames." },
    loop: { value: "NAME", help: "variable passes each frame's dt; paced takes fixed steps." },
    "step-hz": { value: "N", help: `Steps a second with --loop paced. Default ${stepHz.usual}.` },
    frames: { value: "FILE", repeats: true, help: "Also play recorded frames. May be repeated." },
    ...READING_FLAGS,
  },
  operands: [1, 1],
  examples: [
    "check game.js",
    "check game.ts --dt-unit ms --tolerance hero.y=0.5",
    "check game.js --loop paced --frames capture.csv --json",
  ],
  async main(args) {
    try {
      return await check(args.operands[0] as string, args);
    } catch (error) {
      if (error instanceof InputError && args.has("json")) {
        const { display = null, frame = null } = error instanceof GameError ? error : {};
        const failure = { message: error.message, display, frame };
        await printJson({ passed: false, independent: false, error: failure });
      }
      throw error;
    }
  },
};
