// timestep-lab/page: checks a browser game as it is, in a hidden browser. It runs only under Node.
import { randomUUID } from "node:crypto";
import { inRange, PAGE_SECONDS, readVerdictOptions } from "../../check/options.js";
import { type Played, reportOnPage, untestedError } from "../../check/page/report.js";
import type { PageOptions, PageReport } from "../../check/page/types.js";
import { InputError } from "../../core/errors.js";
import { RUNS } from "../../generated/records.js";
import { GameCode } from "../../probe/game-code.js";
import { keysIn, play, readRecording, USUAL_WINDOW, usualKeysAnd } from "../../probe/input.js";
import { HttpError, startServer } from "../server.js";
import { findBrowser, withBrowser } from "./browser.js";
import { gameFiles } from "./game-files.js";
import { openGame } from "./game-source.js";
import { type Job, PageRun } from "./page-run.js";

export type { Finding, PageOptions, PageReport } from "../../check/page/types.js";

function listIn(options: PageOptions, name: "keys" | "ignore"): string[] | undefined {
  const list = options[name];
  if (list === undefined || (Array.isArray(list) && list.every((it) => typeof it === "string")))
    return list;
  throw new InputError(`${name} must be a list of text`);
}

function readPageOptions(options: PageOptions) {
  const common = readVerdictOptions(options, ["keys", "input", "ignore", "root", "browser"]);
  const recording = options.input === undefined ? undefined : readRecording(options.input);
  const keys = listIn(options, "keys");
  if (recording && keys) throw new InputError("give keys or input, not both");
  const seconds = inRange("seconds", options.seconds ?? recording?.seconds ?? PAGE_SECONDS);
  return {
    ...common,
    seconds,
    recording,
    keys: keys && keysIn(keys),
    ignore: listIn(options, "ignore") ?? [],
  };
}

/**
 * Plays a game on four displays, and names each line that makes it depend on the frame rate.
 * `game` is an HTML file, a folder with index.html, or the URL of a dev server.
 * Rejects with an InputError if it could not be tested, and a GameError if its code throws or hangs.
 */
export async function checkPage(game: string, options: PageOptions = {}): Promise<PageReport> {
  const settings = readPageOptions(options);
  const { designFps, seconds, recording, keys } = settings;
  const source = await openGame(String(game), options.root);
  const executable = findBrowser(options.browser);
  const code = new GameCode();
  const played: Played = {
    tallies: {},
    changedFrames: Infinity,
    unseen: new Set(),
    missing: new Set(),
  };
  const files = gameFiles(source, code, (what) => played.missing.add(what));
  // Only our own browser knows this name. Each run has its own, and so its own cookies and database.
  const secret = `${randomUUID()}.localhost`;
  const asked = new Set<string>();
  const server = await startServer((request, response, url) => {
    if (!url.hostname.endsWith(`-${secret}`)) throw new HttpError(403, "");
    asked.add(url.pathname);
    return files(request, response, url);
  });
  let playedMs = 0;
  let events = recording?.events;
  const job: Job = {
    restarts: !recording,
    code,
    played,
    designFps,
    seconds,
    filesAsked: () => asked.size,
    input() {
      events ??= play(
        keys ?? usualKeysAnd([...code.keys].sort()),
        seconds,
        code.uses.touch && !code.uses.mouse,
      );
      return events;
    },
    onPlayed(ms) {
      options.signal?.throwIfAborted();
      playedMs += ms;
      options.onProgress?.(Math.min(1, playedMs / (1000 * seconds * RUNS.length)));
    },
  };
  try {
    await withBrowser(executable, (browser) =>
      Promise.all(
        RUNS.map(async (name) => {
          const page = await browser.newPage();
          await page.setViewport(recording?.window ?? USUAL_WINDOW);
          // A tab behind another is never laid out, so a game that waits for its size would not start.
          await page.emulateFocusedPage(true);
          const url = `http://${name}-${secret}:${server.port}${source.entry}`;
          await new PageRun(page, name, job).play(url);
        }),
      ),
    );
  } finally {
    server.close();
  }
  const { untested, ...report } = reportOnPage(code, played, { ...settings, root: source.root });
  if (untested) throw untestedError(untested, played);
  return report;
}
