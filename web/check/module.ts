// Plays somebody's module on many displays, and reports what depends on the frame rate.
import { InputError, quote } from "../core/errors.js";
import type { Control } from "../core/run.js";
import { nextTurn, realNow, TURN_MS } from "../core/turns.js";
import { patchAll } from "../time/globals.js";
import { Patches } from "../time/patches.js";
import { type Display, displaysFor, fpsName, rowsIn } from "./displays.js";
import { Judge, type Rules } from "./judge.js";
import { Observations, type Quantity, roleOf } from "./observations.js";
import { readOptions, type Settings } from "./options.js";
import { checkShape, Run } from "./play.js";
import { type Case, type Findings, isStill, reportOn, takeFindings } from "./quantity-report.js";
import { passes, summarise } from "./summary.js";
import type { CheckOptions, CheckReport, Game } from "./types.js";

/** Tallies take 48 bytes a row, so this many rows at a time keep them under 500 MB. */
const MOST_TALLIED_ROWS = 10_000_000;

/** What the command adds to a check that it runs in a thread of its own. */
export interface Host {
  /** The module's text. Without it, only `update` itself can be read. */
  source?: string;
  /** Is set to the frame that is being played, or -1 between runs. */
  heartbeat?: Int32Array;
  onDisplay?(name: string): void;
}

/** "hero" covers "hero", "hero.x" and "hero[0]". */
const covers = (prefix: string, { name }: Quantity) =>
  name.startsWith(prefix) && /^([.[]|$)/.test(name.slice(prefix.length));

function checkObserved(quantities: Quantity[], { tolerances }: Settings): void {
  if (quantities.length === 0) throw new InputError("observe() returned nothing to compare");
  const unset = quantities.find(({ type }) => type === undefined);
  if (unset) {
    const what = unset.name === "value" ? "" : ` for ${quote(unset.name)}`;
    throw new InputError(`observe() gave undefined${what} in every frame`);
  }
  const [unknown] = tolerances.find(([name]) => !quantities.some((it) => covers(name, it))) ?? [];
  if (unknown !== undefined) {
    const names = quantities.slice(0, 8).map(({ name }) => name);
    throw new InputError(
      `${quote(unknown)} has a tolerance, but observe() gives ${names.join(", ")}`,
    );
  }
}

class ModuleCheck implements Case {
  readonly judge = new Judge();
  readonly displays: Display[];
  readonly observations: Observations;
  readonly clues: Case["clues"];
  readonly #design: number;
  readonly #rows: number;
  readonly #findings: Findings[] = [];
  #turnStart = realNow();
  #rowsPlayed = 0;
  #rowsToPlay: number;
  #rollsDice = false;

  constructor(
    private readonly game: Game,
    private readonly settings: Settings,
    private readonly control: Control,
    private readonly host: Host,
  ) {
    this.displays = displaysFor(settings);
    this.#design = this.displays.findIndex(({ name }) => name === fpsName(settings.designFps));
    this.#rows = this.#rowsToPlay = rowsIn(this.displays);
    this.observations = new Observations(this.#rows, this.judge.label);
    this.clues = { designFps: settings.designFps, source: host.source ?? String(game.update) };
  }

  /** Lets the rest of the process run, if this has held it for long enough. */
  async #rest(frame = 0): Promise<void> {
    this.control.signal?.throwIfAborted();
    if (realNow() - this.#turnStart < TURN_MS) return;
    this.control.onProgress?.(Math.min(1, (this.#rowsPlayed + frame) / this.#rowsToPlay));
    await nextTurn();
    this.#turnStart = realNow();
  }

  async #playAll(seed: number): Promise<void> {
    const { heartbeat, onDisplay } = this.host;
    this.observations.clear();
    // A game that always throws should be reported on the display that its author knows.
    for (const display of new Set([this.displays[this.#design] as Display, ...this.displays])) {
      const run = new Run(this.game, display, this.settings, seed);
      onDisplay?.(display.name);
      heartbeat?.fill(0);
      await run.play({
        record: (frame, observed) => this.observations.record(display.firstRow, frame, observed),
        rest: (frame) => this.#rest(frame),
        heartbeat,
      });
      heartbeat?.fill(-1);
      this.#rowsPlayed += display.times.length;
      this.#rollsDice ||= run.time.draws > 0;
    }
  }

  #rulesFor(quantity: Quantity): Rules {
    const own = this.settings.tolerances.filter(([name]) => covers(name, quantity));
    const [, units = 0] = own.sort(([a], [b]) => b.length - a.length)[0] ?? [];
    return { role: roleOf(quantity), units, share: this.settings.tolerance };
  }

  #judge(index: number, quantity: Quantity, average?: "value" | "travel"): boolean {
    const verdict = this.judge.judge(index, this.#rulesFor(quantity));
    this.#findings[index] = takeFindings(this, quantity, verdict, average);
    return verdict.severity !== "none";
  }

  /** Judges these again on their averages, unless they turn out the same under every seed. */
  async #judgeOverSeeds(doubtful: [number, Quantity][]): Promise<void> {
    const { judge } = this;
    const tallied = doubtful.map(([index, it]) => [index, it, judge.newTallies()] as const);
    for (let seed = 1; seed <= judge.seeds; seed++) {
      await this.#playAll(seed);
      for (const [, quantity, tallies] of tallied) judge.tally(tallies, quantity.column);
    }
    for (const [index, quantity, tallies] of tallied) {
      for (const average of ["value", "travel"] as const) {
        if (judge.loadAverage(tallies, average) && this.#judge(index, quantity, average)) break;
      }
      judge.release(tallies);
    }
  }

  async quantities() {
    await this.#playAll(0);
    const quantities = [...this.observations.quantities];
    checkObserved(quantities, this.settings);
    this.judge.begin(this.displays, this.#design, quantities.length);
    const still = quantities.map(isStill);
    const doubtful: [number, Quantity][] = [];
    for (const [index, quantity] of quantities.entries()) {
      this.judge.load(quantity.column);
      const differs = this.#judge(index, quantity);
      const isRepeatable = this.judge.verdict(index).diagnosis !== "not-deterministic";
      // A rare chance may not have come up at all under the first seed.
      const isUntried = still[index] && still.every(Boolean);
      if (this.#rollsDice && isRepeatable && (differs || isUntried))
        doubtful.push([index, quantity]);
      await this.#rest();
    }
    const batch = Math.max(1, Math.floor(MOST_TALLIED_ROWS / this.#rows));
    this.#rowsToPlay *= 1 + Math.ceil(doubtful.length / batch) * this.judge.seeds;
    while (doubtful.length > 0) await this.#judgeOverSeeds(doubtful.splice(0, batch));
    this.judge.judgeTogether();
    return quantities.map((quantity, index) => {
      const findings = this.#findings[index] as Findings;
      const neverChanged = Boolean(still[index]) && !findings.isByChance;
      return {
        neverChanged,
        report: reportOn(this, quantity, this.judge.verdict(index), findings, neverChanged),
      };
    });
  }
}

async function check(game: Game, options: CheckOptions, host: Host): Promise<CheckReport> {
  checkShape(game);
  const settings = readOptions(options);
  const { seconds, tolerance, loop, designFps, strict } = settings;
  const patches = new Patches();
  patchAll(patches, globalThis);
  try {
    const played = new ModuleCheck(game, settings, options, host);
    const judged = await played.quantities();
    if (judged.every((it) => it.neverChanged)) {
      throw new InputError(
        `nothing that observe() returns changed in ${seconds} s, so nothing was tested. If update() takes milliseconds or frames, say so with --dt-unit (dtUnit); if the action starts later, raise --seconds`,
      );
    }
    const quantities = judged.map((it) => it.report);
    const report = {
      passed: passes(quantities, strict),
      independent: quantities.every((it) => it.independent),
      seconds,
      tolerance,
      loop,
      designFps,
      displays: [...new Set(played.displays.filter((it) => it.isReported).map((it) => it.name))],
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
