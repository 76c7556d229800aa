// Plays a module on every display, as often as it takes to judge each of its quantities.
import { InputError, quote } from "../core/errors.js";
import type { Control } from "../core/run.js";
import { nextTurn, realNow, TURN_MS } from "../core/turns.js";
import { STANDARD_DISPLAYS } from "../generated/records.js";
import { type Display, displaysFor, fpsName, rowsIn } from "./displays.js";
import { Judge, type Rules } from "./judge.js";
import { changingList, type List, Observations, type Quantity, roleOf } from "./observations.js";
import type { Settings } from "./options.js";
import { Run } from "./play.js";
import { type Average, type Case, reportOn } from "./quantity-report.js";
import type { Diagnosis, Game, QuantityReport } from "./types.js";

/** Tallies take 80 bytes a row, so this many rows at a time keep them under 500 MB. */
const MOST_TALLIED_ROWS = 6_000_000;

/** Rolls in each frame are 8 times as many at 480 fps as at 60. Rolls for events are as many. */
const ROLLS_EACH_FRAME = 1.5;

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

const inBatches = <Item>(items: Item[], size: number): Item[][] =>
  Array.from({ length: Math.ceil(items.length / size) }, (_, batch) =>
    items.slice(batch * size, (batch + 1) * size),
  );

export class Trial implements Case {
  readonly judge: Judge;
  readonly displays: Display[];
  readonly observations: Observations;
  readonly clues: Case["clues"];
  readonly #design: Display;
  readonly #rows: number;
  readonly #reports = new Map<Quantity, QuantityReport>();
  /** For each list whose items come and go, the first cause found of a noticeable difference. */
  readonly #causes = new Map<List, Diagnosis>();
  #turnStart = realNow();
  #isCapped = false;
  #rowsPlayed = 0;
  #rowsToPlay: number;

  constructor(
    private readonly game: Game,
    private readonly settings: Settings,
    private readonly control: Control,
    private readonly host: Host,
  ) {
    this.displays = displaysFor(settings);
    const design = this.displays.findIndex(({ name }) => name === fpsName(settings.designFps));
    this.#design = this.displays[design] as Display;
    this.#rows = this.#rowsToPlay = rowsIn(this.displays);
    this.judge = new Judge(this.displays, design);
    this.observations = new Observations(this.#rows, this.judge.label);
    this.clues = { designFps: settings.designFps, source: host.source ?? String(game.update) };
  }

  async judgeAll(): Promise<QuantityReport[]> {
    const runs = await this.#playAll(0);
    const { quantities, room } = this.observations;
    checkObserved(quantities, this.settings);
    const batches = inBatches(quantities, room);
    this.#rowsToPlay *= batches.length;
    for (const batch of batches) await this.#judgeOneSeed(batch);

    const doubtful = this.#inDoubt(runs);
    this.#causes.clear();
    const tallied = Math.max(1, Math.floor(MOST_TALLIED_ROWS / this.#rows));
    this.#rowsToPlay += this.#rows * this.judge.seeds * Math.ceil(doubtful.length / tallied);
    for (const batch of inBatches(doubtful, tallied)) await this.#judgeOverSeeds(batch);

    if (quantities.every((it) => it.isStill)) {
      throw new InputError(
        `nothing that observe() returns changed in ${this.settings.seconds} s, so nothing was tested. If update() takes milliseconds or frames, say so with --dt-unit (dtUnit); if the action starts later, raise --seconds`,
      );
    }
    return [...this.#reports.values()];
  }

  /** Lets the rest of the process run, if this has held it for long enough. */
  async #rest(frame = 0): Promise<void> {
    this.control.signal?.throwIfAborted();
    if (realNow() - this.#turnStart < TURN_MS) return;
    this.control.onProgress?.(Math.min(1, (this.#rowsPlayed + frame) / this.#rowsToPlay));
    await nextTurn();
    this.#turnStart = realNow();
  }

  /** Returns the runs, in the order of the displays. */
  async #playAll(seed: number): Promise<Run[]> {
    const { heartbeat, onDisplay } = this.host;
    const runs: Run[] = [];
    // A game that throws should be reported on a display that its author knows.
    const reported = this.displays.filter((it) => it.isReported);
    for (const display of new Set([this.#design, ...reported, ...this.displays])) {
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
      runs[this.displays.indexOf(display)] = run;
    }
    return runs;
  }

  #rulesFor(quantity: Quantity): Rules {
    const own = this.settings.tolerances.filter(([name]) => covers(name, quantity));
    const [, units = 0] = own.sort(([a], [b]) => b.length - a.length)[0] ?? [];
    return {
      role: roleOf(quantity),
      units,
      share: this.settings.tolerance,
      isCapped: this.#isCapped,
    };
  }

  /** Judges the column that was loaded last. */
  #judge(quantity: Quantity, average?: Average): QuantityReport {
    const verdict = this.judge.judge(this.#rulesFor(quantity));
    const list = changingList(quantity);
    // A list's later places are filled on too few displays to show a cause of their own.
    if (list && verdict.severity === "noticeable" && !verdict.diagnosis.startsWith("not-")) {
      verdict.diagnosis = this.#causes.get(list) ?? verdict.diagnosis;
      this.#causes.set(list, verdict.diagnosis);
    }
    const report = reportOn(this, quantity, verdict, average);
    this.#reports.set(quantity, report);
    return report;
  }

  async #judgeOneSeed(batch: Quantity[]): Promise<void> {
    if (!batch[0]?.column) {
      this.observations.keepOnly(batch);
      await this.#playAll(0);
    }
    const suspects: Quantity[] = [];
    for (const quantity of batch) {
      const column = quantity.column as Float64Array;
      quantity.isStill = column.every((value) => value === column[0]);
      this.judge.load(column);
      await this.#rest();
      const { diagnosis, displays } = this.#judge(quantity);
      if (diagnosis === "long-frames" && !this.#isCapped) suspects.push(quantity);
      else this.#isCapped ||= displays.some((it) => it.agreement === "loses-time");
    }
    // What a hitch seemed to make it miss may only be late, if a later quantity shows a dt cap.
    for (const quantity of this.#isCapped ? suspects : []) {
      this.judge.load(quantity.column as Float64Array);
      this.#judge(quantity);
    }
  }

  /** The quantities whose verdict on one seed may be down to luck. */
  #inDoubt(runs: Run[]): Quantity[] {
    const { quantities } = this.observations;
    // What init() rolls is the same on every display.
    if (runs.every((run) => run.drawsInPlay === 0)) return [];
    // A rare chance may not have come up at all.
    if (quantities.every((it) => it.isStill)) return quantities;
    // Rolls for events are the same everywhere too, until two events swap places. That is no slight
    // difference, but rolls in each frame can make one.
    const drawsOn = (key: (typeof STANDARD_DISPLAYS)[number]) =>
      runs[STANDARD_DISPLAYS.indexOf(key)]?.drawsInPlay ?? 0;
    const rollsEachFrame = drawsOn("480") > ROLLS_EACH_FRAME * drawsOn("60");
    return quantities.filter((quantity) => {
      const { severity, diagnosis } = this.#reports.get(quantity) as QuantityReport;
      const differs = rollsEachFrame ? severity !== "none" : severity === "noticeable";
      return differs && diagnosis !== "not-deterministic";
    });
  }

  /** Judges these again on their averages, unless they differ in the same way under every seed. */
  async #judgeOverSeeds(batch: Quantity[]): Promise<void> {
    const { judge } = this;
    const tallied = batch.map((quantity) => [quantity, judge.newTallies()] as const);
    for (let seed = 1; seed <= judge.seeds; seed++) {
      this.observations.keepOnly(batch);
      await this.#playAll(seed);
      for (const [{ column }, tallies] of tallied) judge.tally(tallies, column as Float64Array);
    }
    for (const [quantity, tallies] of tallied) {
      for (const average of ["value", "travel"] as const) {
        if (!judge.loadAverage(tallies, average)) continue;
        quantity.isStill = false;
        if (!this.#judge(quantity, average).independent) break;
      }
      judge.release(tallies);
    }
  }
}
