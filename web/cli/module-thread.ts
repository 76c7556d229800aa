// The thread that a module is checked in. Whatever the game does here, the command lives to say so.
import { Console } from "node:console";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { parentPort, workerData } from "node:worker_threads";
import { GameError } from "../check/error.js";
import { checkModule } from "../check/module.js";
import type { CheckOptions, CheckReport, Game } from "../check/types.js";
import { InputError } from "../core/errors.js";
import { patchAll } from "../time/globals.js";
import { Patches } from "../time/patches.js";

export interface Job {
  path: string;
  options: CheckOptions;
  heartbeat: Int32Array;
}

export type News =
  | { display: string }
  | { progress: number }
  | { report: CheckReport }
  | { refusal: string; at?: { display: string; frame: number } }
  | { bug: string };

const LOADING_HINTS: [symptom: RegExp, hint: string][] = [
  [/Unexpected token 'export'|import statement outside/, "Name it .mjs to make it a module."],
  [/(window|document) is not defined/, "To check a game that needs a page, give its HTML file."],
];

async function importFile(path: string) {
  if (!/\.[cm]?tsx?$/.test(path)) return import(pathToFileURL(path).href);
  const { createJiti } = await import("jiti");
  return createJiti(path, { fsCache: false, sourceMaps: true }).import(path);
}

async function loadGame(path: string): Promise<Game> {
  try {
    const module = await importFile(path);
    return "update" in module && !module.default?.update ? module : (module.default ?? module);
  } catch (cause) {
    const hint = LOADING_HINTS.find(([symptom]) => symptom.test(String(cause)))?.[1];
    throw new InputError(`cannot load ${path}: ${cause}${hint ? `. ${hint}` : ""}`, { cause });
  }
}

/** The lines of a stack trace that are in the game's own files. */
function whereThrown(cause: unknown): string[] {
  const lines = cause instanceof Error ? (cause.stack?.split("\n") ?? []) : [];
  return lines.filter(
    (it) => /^\s+at .*[/\\]/.test(it) && !it.includes(__filename) && !/node:/.test(it),
  );
}

const tell = (news: News) => parentPort?.postMessage(news);

async function work({ path, options, heartbeat }: Job): Promise<News> {
  try {
    const game = await loadGame(path);
    const host = {
      source: readFileSync(path, "utf8"),
      heartbeat,
      onDisplay: (display: string) => tell({ display }),
    };
    const onProgress = (progress: number) => tell({ progress });
    return { report: await checkModule(game, { ...options, onProgress }, host) };
  } catch (error) {
    if (!(error instanceof InputError)) return { bug: (error as Error).stack ?? String(error) };
    const refusal = [error.message, ...whereThrown(error.cause)].join("\n");
    const at =
      error instanceof GameError ? { display: error.display, frame: error.frame } : undefined;
    return { refusal, at };
  }
}

// What the game logs is no part of the report.
globalThis.console = new Console(process.stderr);
// A module may keep `Math.random` or `Date.now` as it loads, so they are replaced before that.
patchAll(new Patches(), globalThis);
// The thread's last words reach the command after all that the game has logged.
work(workerData).then((news) => process.stderr.write("", () => tell(news)));
