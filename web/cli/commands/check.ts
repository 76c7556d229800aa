import { existsSync, readFileSync, statSync } from "node:fs";
import { GameError } from "../../check/error.js";
import { CHECK_NUMBERS, DT_UNITS, PAGE_SECONDS } from "../../check/options.js";
import type { PageOptions, PageReport } from "../../check/page/types.js";
import type { CheckOptions, CheckReport } from "../../check/types.js";
import { InputError } from "../../core/errors.js";
import { type Command, EXIT } from "../command.js";
import { type Arguments, type Flags, numberIn } from "../flags.js";
import { framesIn, READING_FLAGS, readFrameFile } from "../frame-file.js";
import { checkModuleFile } from "../module-check.js";
import { JSON_FLAG, print, printJson, withProgress } from "../output.js";
import { annotations } from "../page/annotations.js";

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

function pageOptionsIn(args: Arguments): PageOptions {
  const input = args.text("input");
  return {
    keys: args.text("keys")?.split(","),
    input: input === undefined ? undefined : readJson(input),
    ignore: args.all("ignore"),
    root: args.text("root"),
    browser: args.text("browser"),
  };
}

function readJson(path: string) {
  try {
    return JSON.parse(new TextDecoder().decode(readFileSync(path)));
  } catch (error) {
    throw new InputError(`cannot read ${path}: ${(error as Error).message}`);
  }
}

function refuse(flags: Flags, args: Arguments, kind: string): void {
  const flag = Object.keys(flags).find((name) => args.has(name));
  if (flag) throw new InputError(`--${flag} is only for ${kind}`);
}

async function check(game: string, args: Arguments): Promise<number> {
  const isUrl = /^https?:\/\//.test(game);
  if (!isUrl && !existsSync(game)) throw new InputError(`cannot read ${game}: no such file`);
  const isPage = isUrl || /\.x?html?$/i.test(game) || statSync(game).isDirectory();
  refuse(isPage ? MODULE_FLAGS : PAGE_FLAGS, args, isPage ? "a module" : "a page");
  const common = {
    seconds: args.number("seconds"),
    designFps: args.number("design-fps"),
    strict: args.has("strict"),
  };
  const report = await withProgress<CheckReport | PageReport>(async (control) => {
    if (!isPage)
      return checkModuleFile(game, { ...common, ...control, ...(await moduleOptionsIn(args)) });
    const { checkPage } = await import("../page/index.js");
    return checkPage(game, { ...common, ...control, ...pageOptionsIn(args) });
  });
  await (args.has("json") ? printJson(report) : print(report.summary));
  if ("findings" in report && process.env.GITHUB_ACTIONS === "true") {
    // GitHub reads both streams, and JSON must have standard output to itself.
    const stream = args.has("json") ? process.stderr : process.stdout;
    stream.write(annotations(report, common.strict));
  }
  return report.passed ? EXIT.fine : EXIT.failed;
}

const { seconds, designFps, tolerance, stepHz } = CHECK_NUMBERS;

const PAGE_FLAGS: Flags = {
  keys: { value: "LIST", help: "Page: also click, but press only these keys, such as a,d,Space." },
  input: { value: "FILE", help: "Page: play this input, as watch saves it, and nothing else." },
  ignore: {
    value: "PATH[:LINE]",
    repeats: true,
    help: "Page: set aside the findings in a folder, file or line.",
  },
  root: {
    value: "FOLDER",
    help: "Page: the game's folder, if its HTML file needs files from above.",
  },
  browser: { value: "PATH", help: "Page: the Chrome, Edge or Chromium to use." },
};

const MODULE_FLAGS: Flags = {
  tolerance: {
    value: "[NAME=]N",
    repeats: true,
    help: `Module: a difference that counts as none, in one quantity's units or as a share of each one's range. Default ${tolerance.usual.toExponential()}.`,
  },
  "dt-unit": { value: "NAME", help: "Module: what update() takes: s (the default), ms or frames." },
  loop: {
    value: "NAME",
    help: "Module: variable passes each frame's dt; paced takes fixed steps.",
  },
  "step-hz": {
    value: "N",
    help: `Module: steps a second with --loop paced. Default ${stepHz.usual}.`,
  },
  frames: {
    value: "FILE",
    repeats: true,
    help: "Module: also play recorded frames. May be repeated.",
  },
  ...READING_FLAGS,
};

export const command: Command = {
  usage: "GAME [options]",
  about: `GAME is a page: an HTML file, a folder with index.html, or the URL of a dev server. It is
played untouched in a hidden browser, and each faulty line is named.

Or it is a JavaScript or TypeScript module, which is run with your own permissions:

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
    seconds: {
      value: "N",
      help: `How long each display runs. Default ${PAGE_SECONDS} for a page, ${seconds.usual} for a module.`,
    },
    ...JSON_FLAG,
    ...PAGE_FLAGS,
    ...MODULE_FLAGS,
  },
  operands: [1, 1],
  examples: [
    "check ./my-game",
    "check http://localhost:5173 --keys a,d,Space --json",
    "check game.ts --dt-unit ms --tolerance hero.y=0.5",
    "check game.js --loop paced --frames capture.csv",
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
