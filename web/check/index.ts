// Runs somebody's game on many displays, and reports what depends on the frame rate.
import { InputError, quote } from "../core/errors.js";
import { type Control, finish } from "../core/run.js";
import { ADVICE, AGREEMENT_NOTES, ESCAPES_ON_HITCH, NEVER_CHANGED } from "./advice.js";
import { AT_60_FPS, type Display, displaysFor, FIRST_REPORTED } from "./displays.js";
import { AGREEMENTS, Judge } from "./judge.js";
import { isListed, Observations, type Quantity } from "./observations.js";
import { readOptions } from "./options.js";
import { checkShape, Player } from "./play.js";
import { summarise } from "./summary.js";
import type { CheckOptions, CheckReport, Game, QuantityReport } from "./types.js";

const rowsIn = (displays: Display[]) => displays.reduce((sum, it) => sum + it.times.length, 0);

async function observeAll(
  game: Game,
  displays: Display[],
  observations: Observations,
  stepHz: number | undefined,
  { onProgress, signal }: Control,
): Promise<void> {
  const rows = rowsIn(displays);
  let played = 0;
  // A game that always throws should be reported on the display that people know best.
  for (const index of new Set([AT_60_FPS, ...displays.keys()])) {
    const display = displays[index] as Display;
    const firstRow = rowsIn(displays.slice(0, index));
    const player = new Player(game, display);
    const work = player.play(await player.init(), stepHz, (frame, observed) =>
      observations.record(firstRow, frame, observed),
    );
    await finish(work, { signal, onProgress: (frame) => onProgress?.((played + frame) / rows) });
    played += display.times.length;
  }
}

function checkObserved(quantities: Quantity[]): void {
  if (quantities.length === 0) throw new InputError("observe() returned nothing to compare");
  const unset = quantities.find(({ type }) => type === undefined);
  if (unset) {
    const what = unset.name === "value" ? "" : ` for ${quote(unset.name)}`;
    throw new InputError(`observe() gave undefined${what} in every frame`);
  }
}

/** A display that is played several times is reported once. */
function worstOfEach(findings: QuantityReport["displays"]): QuantityReport["displays"] {
  const worst = new Map<string, (typeof findings)[number]>();
  for (const finding of findings) {
    const { agreement } = worst.get(finding.display) ?? {};
    if (!agreement || AGREEMENTS.indexOf(finding.agreement) > AGREEMENTS.indexOf(agreement)) {
      worst.set(finding.display, finding);
    }
  }
  return [...worst.values()];
}

function judgeAll(
  judge: Judge,
  displays: Display[],
  observations: Observations,
  tolerance: number,
): QuantityReport[] {
  const { quantities } = observations;
  judge.begin(displays, rowsIn(displays), quantities.length);
  const findings = quantities.map((quantity, index) => {
    judge.judge(index, quantity.column, tolerance, isListed(quantity));
    const all = displays.map(({ name }, display) => ({ display: name, ...judge.finding(display) }));
    return worstOfEach(all.slice(FIRST_REPORTED));
  });
  judge.judgeTogether();
  return quantities.map((quantity, index) => {
    const verdict = judge.verdict(index);
    const { diagnosis, agreement, spread, range, order, seconds } = verdict;
    const { explanation, fix, preset } = ADVICE[diagnosis];
    const isStill = quantity.column.every((value) => value === quantity.column[0]);
    const notes = [
      AGREEMENT_NOTES[agreement],
      verdict.escapesOnHitch && ESCAPES_ON_HITCH,
      isStill && !/\blength$/.test(quantity.name) && NEVER_CHANGED,
    ];
    return {
      name: quantity.name,
      independent: diagnosis === "independent",
      diagnosis,
      agreement,
      spread,
      range,
      worst: {
        display: displays[verdict.display]?.name ?? "",
        seconds,
        value: observations.decode(quantity, verdict.value),
        expected: observations.decode(quantity, verdict.expected),
      },
      order,
      explanation,
      fix,
      figure: `guide.html#${preset}`,
      notes: notes.filter((note) => typeof note === "string"),
      displays: findings[index] ?? [],
    };
  });
}

/**
 * Plays a game at many frame rates, and says of each observed quantity whether it depends on them.
 * Rejects with an InputError for a bad game or option, and a GameError if the game throws.
 */
export async function checkFrameRate<State>(
  game: Game<State>,
  options: CheckOptions = {},
): Promise<CheckReport> {
  checkShape(game);
  const { seconds, tolerance, loop, stepHz, recordings } = readOptions(options);
  const judge = new Judge();
  const displays = displaysFor(judge, seconds, recordings);
  const observations = new Observations(rowsIn(displays), judge.label);
  await observeAll(game, displays, observations, stepHz, options);
  checkObserved(observations.quantities);
  const quantities = judgeAll(judge, displays, observations, tolerance);
  const report = {
    independent: quantities.every((it) => it.independent),
    seconds,
    tolerance,
    loop,
    displays: [...new Set(displays.slice(FIRST_REPORTED).map(({ name }) => name))],
    quantities,
  };
  return { ...report, summary: summarise(report) };
}
