import { Console } from "node:console";
import { existsSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { GameError } from "../../check/error.js";
import { checkFrameRate } from "../../check/index.js";
import { CHECK_NUMBERS } from "../../check/options.js";
import type { CheckOptions, Game } from "../../check/types.js";
import { InputError } from "../../core/errors.js";
import { type Command, EXIT } from "../command.js";
import type { Arguments } from "../flags.js";
import { framesIn, READING_FLAGS, readFrameFile } from "../frame-file.js";
import { JSON_FLAG, note, print, printJson, withProgress } from "../output.js";

const LOADING_HINTS: [symptom: RegExp, hint: string][] = [
  [/Unknown file extension "\.[cm]?tsx?"/, "For TypeScript, set NODE_OPTIONS=--import=tsx."],
  [/Unexpected token 'export'|import statement outside/, "Name it .mjs to make it a module."],
  [/(window|document) is not defined/, "Keep the game's rules in a module that needs no page."],
];

async function loadGame(path: string): Promise<Game> {
  if (!existsSync(path)) throw new InputError(`cannot read ${path}: no such file`);
  try {
    const module = await import(pathToFileURL(path).href);
    return "update" in module && !module.default?.update ? module : (module.default ?? module);
  } catch (cause) {
    const hint = LOADING_HINTS.find(([symptom]) => symptom.test(String(cause)))?.[1];
    throw new InputError(`cannot load ${path}: ${cause}${hint ? `. ${hint}` : ""}`, { cause });
  }
}

async function optionsIn(args: Arguments): Promise<CheckOptions> {
  const recordings: [string, ArrayLike<number>][] = [];
  for (const path of args.all("frames")) {
    recordings.push([path, (await readFrameFile(path, args)).lengthsMs]);
  }
  // With no file to read, this only refuses the flags that describe one.
  if (recordings.length === 0) await framesIn(args);
  return {
    seconds: args.number("seconds"),
    tolerance: args.number("tolerance"),
    loop: args.choice("loop", ["variable", "paced"] as const),
    stepHz: args.number("step-hz"),
    frames: Object.fromEntries(recordings),
  };
}

/** The lines of a stack trace that are in the game's own files. */
function whereThrown(cause: unknown): string[] {
  const lines = cause instanceof Error ? (cause.stack?.split("\n") ?? []) : [];
  return lines.filter(
    (it) => /^\s+at .*[/\\]/.test(it) && !it.includes(__filename) && !/node:/.test(it),
  );
}

async function check(path: string, options: CheckOptions, asJson: boolean): Promise<number> {
  try {
    const game = await loadGame(path);
    const report = await withProgress((control) =>
      checkFrameRate(game, { ...options, ...control }),
    );
    await (asJson ? printJson(report) : print(report.summary));
    return report.independent ? EXIT.fine : EXIT.failed;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const { message, cause } = error;
    const { display = null, frame = null } = error instanceof GameError ? error : {};
    if (asJson) await printJson({ independent: false, error: { message, display, frame } });
    throw new InputError([message, ...whereThrown(cause)].join("\n"));
  }
}

/** A game that exits, waits for ever or throws from a timer must not decide the exit status. */
function reportEarlyEnd(): void {
  note("the game ended the process, or waited for something that never came");
  process.exitCode = EXIT.badInput;
}

const { seconds, tolerance, stepHz } = CHECK_NUMBERS;

export const command: Command = {
  usage: "FILE [options]",
  about: `FILE is a JavaScript module, which is run with your own permissions:

  export const init = () => ({ y: 0, v: 0 });
  export function update(state, dt) { ... }  // dt in seconds; changes state or returns the next
  export const observe = (state) => ({ y: state.y });

Exit status: 0 independent of the frame rate, 1 not, 2 if the module is malformed or throws.`,
  flags: {
    seconds: { value: "N", help: `How long each display runs. Default ${seconds.usual}.` },
    tolerance: {
      value: "N",
      help: `The difference that counts as none, as a share of each quantity's range. Default ${tolerance.usual.toExponential()}.`,
    },
    loop: { value: "NAME", help: "variable passes each frame's dt; paced takes fixed steps." },
    "step-hz": { value: "N", help: `Steps a second with --loop paced. Default ${stepHz.usual}.` },
    ...JSON_FLAG,
    frames: { value: "FILE", repeats: true, help: "Also play recorded frames. May be repeated." },
    ...READING_FLAGS,
  },
  operands: [1, 1],
  examples: [
    "check game.js",
    "check game.js --loop paced",
    "check game.js --tolerance 0.01 --frames capture.csv --json",
  ],
  async main(args) {
    const options = await optionsIn(args);
    // What the game logs is no part of the report.
    globalThis.console = new Console(process.stderr);
    process.on("exit", reportEarlyEnd);
    try {
      return await check(args.operands[0] as string, options, args.has("json"));
    } finally {
      process.off("exit", reportEarlyEnd);
      // The game may have left timers running.
      setTimeout(() => process.stderr.write("", () => process.exit())).unref();
    }
  },
};
