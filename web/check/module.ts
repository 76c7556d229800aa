// Checks somebody's module: the entry points, and the globals that a check borrows.
import { patchAll } from "../time/globals.js";
import { Patches } from "../time/patches.js";
import { readOptions } from "./options.js";
import { checkShape } from "./play.js";
import { passes, summarise } from "./summary.js";
import { type Host, Trial } from "./trial.js";
import type { CheckOptions, CheckReport, Game } from "./types.js";

async function check(game: Game, options: CheckOptions, host: Host): Promise<CheckReport> {
  checkShape(game);
  const settings = readOptions(options);
  const { seconds, tolerance, loop, designFps, strict } = settings;
  const patches = new Patches();
  patchAll(patches, globalThis);
  try {
    const trial = new Trial(game, settings, options, host);
    const quantities = await trial.judgeAll();
    const report = {
      passed: passes(quantities, strict),
      independent: quantities.every((it) => it.independent),
      seconds,
      tolerance,
      loop,
      designFps,
      displays: [...new Set(trial.displays.filter((it) => it.isReported).map((it) => it.name))],
      quantities,
    };
    return { ...report, summary: summarise(report) };
  } finally {
    patches.restore();
  }
}

/** There is one set of globals, so checks take turns with it. */
let latest: Promise<unknown> = Promise.resolve();

export function checkModule(game: Game, options: CheckOptions, host: Host): Promise<CheckReport> {
  const report = latest.then(() => check(game, options, host));
  latest = report.catch(() => {});
  return report;
}

/**
 * Plays a game at many frame rates, and says of each observed quantity whether it depends on them.
 * Rejects with an InputError for a bad game or option, and a GameError if the game throws.
 */
export const checkFrameRate = <State>(
  game: Game<State>,
  options: CheckOptions = {},
): Promise<CheckReport> => checkModule(game, options, {});
