// Turns the judge's numbers on one quantity into its report.
import { AGREEMENTS, SEVERITIES } from "../generated/records.js";
import { AGREEMENT_NOTES, advise, byChance, type Clues, NEVER_CHANGED } from "./advice.js";
import { type Display, fpsName } from "./displays.js";
import { effectInWords } from "./effects.js";
import type { Judge, RawVerdict } from "./judge.js";
import type { Observations, Quantity } from "./observations.js";
import type { DisplayReport, QuantityReport, Severity } from "./types.js";

/** The displays that players are likeliest to have, besides 60 fps. */
const FAMILIAR = [144, 30, 60].map(fpsName);

export const isWorse = (a: Severity, b: Severity): boolean =>
  SEVERITIES.indexOf(a) > SEVERITIES.indexOf(b);

export const isStill = ({ column }: Quantity): boolean =>
  column.every((value) => value === column[0]);

export interface Case {
  judge: Judge;
  displays: Display[];
  observations: Observations;
  clues: Clues;
}

/** What the judge has just found, taken before it goes on to the next column. */
export interface Findings {
  grades: DisplayReport[];
  effect: string | null;
  isByChance: boolean;
}

const rank = ({ severity, agreement }: DisplayReport) =>
  AGREEMENTS.length * SEVERITIES.indexOf(severity) + AGREEMENTS.indexOf(agreement);

/** A display that is played several times is reported once. */
function worstOfEach(grades: DisplayReport[]): DisplayReport[] {
  const worst = new Map<string, DisplayReport>();
  for (const grade of grades) {
    const other = worst.get(grade.display);
    if (!other || rank(grade) > rank(other)) worst.set(grade.display, grade);
  }
  return [...worst.values()];
}

export function takeFindings(
  { judge, displays, observations, clues }: Case,
  quantity: Quantity,
  verdict: RawVerdict,
  average?: "value" | "travel",
): Findings {
  const grades = displays.flatMap(({ name, isReported }, index) =>
    isReported ? [{ index, display: name, ...judge.grade(index) }] : [],
  );
  // A count that ends behind may yet be found to have missed something; see judgeTogether.
  const behind = grades.find((it) => it.endsBehind && verdict.severity === "none");
  const familiar = FAMILIAR.filter((name) => name !== fpsName(clues.designFps))
    .flatMap((name) => grades.find((it) => it.display === name) ?? [])
    .filter(({ severity, index }) => {
      if (verdict.severity === "none") return false;
      // A flash that is too short at 480 fps is a little short at 144, which more people have.
      const hasSize = verdict.diagnosis === "ignores-dt" && judge.effect(index).kind !== "offset";
      return severity === verdict.severity || hasSize;
    });
  const shown = familiar.length > 0 ? familiar.slice(0, 2) : [behind ?? { index: verdict.worst }];
  const sentences = (verdict.severity !== "none" || behind ? shown : []).map(({ index }) => {
    const size = effectInWords(judge.effect(index), (it) => observations.decode(quantity, it));
    const name = `\`${quantity.name}\``;
    const subject = average === "travel" ? `how much ${name} changes` : name;
    return `At ${displays[index]?.name}, ${subject} ${size}${average ? " on average" : ""}.`;
  });
  return {
    grades: worstOfEach(
      grades.map(({ display, severity, agreement, worst, seconds }) => {
        const difference = Number.isFinite(worst) ? worst : null;
        return { display, severity, agreement, difference, seconds };
      }),
    ),
    effect: sentences.join(" ") || null,
    isByChance: average !== undefined,
  };
}

export function reportOn(
  { judge, displays, observations, clues }: Case,
  quantity: Quantity,
  verdict: RawVerdict,
  { grades, effect, isByChance }: Findings,
  neverChanged: boolean,
): QuantityReport {
  const { severity, diagnosis, agreement, spread, range, order, hasFixedStep, isStepped } = verdict;
  const independent = severity === "none";
  const notes = [
    independent && !isByChance && AGREEMENT_NOTES[agreement],
    isByChance && byChance(judge.seeds),
    neverChanged && !/\b(length|wording)$/.test(quantity.name) && NEVER_CHANGED,
  ];
  return {
    name: quantity.name,
    independent,
    severity,
    effect: independent || diagnosis === "not-deterministic" ? null : effect,
    ...advise(diagnosis, { ...clues, hasFixedStep, isStepped, isByChance }),
    agreement,
    spread,
    range,
    worst: {
      display: displays[verdict.worst]?.name ?? "",
      seconds: verdict.seconds,
      value: observations.decode(quantity, verdict.value),
      expected: observations.decode(quantity, verdict.expected),
    },
    order,
    notes: notes.filter((note) => typeof note === "string"),
    displays: grades,
  };
}
