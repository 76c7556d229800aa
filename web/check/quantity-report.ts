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

export interface Case {
  judge: Judge;
  displays: Display[];
  observations: Observations;
  clues: Clues;
}

/** What was judged: one run, or an average over seeds of the value or of how far it travels. */
export type Average = "value" | "travel" | undefined;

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

type Grade = ReturnType<Judge["grade"]> & { index: number; display: string };

/** The displays to give the size on: familiar ones if they show it, or else the worst. */
function displaysToShow({ judge, clues }: Case, verdict: RawVerdict, grades: Grade[]): number[] {
  const familiar = FAMILIAR.filter((name) => name !== fpsName(clues.designFps))
    .flatMap((name) => grades.find((it) => it.display === name) ?? [])
    .filter(({ severity, index }) => {
      // A flash that is too short at 480 fps is a little short at 144, which more people have.
      const hasSize = verdict.diagnosis === "ignores-dt" && judge.effect(index).kind !== "offset";
      return severity === verdict.severity || hasSize;
    });
  return familiar.length > 0 ? familiar.slice(0, 2).map((it) => it.index) : [verdict.worst];
}

/** For the column that was judged last. */
export function reportOn(
  judged: Case,
  quantity: Quantity,
  verdict: RawVerdict,
  average: Average,
): QuantityReport {
  const { judge, displays, observations, clues } = judged;
  const { severity, diagnosis, agreement, spread, range, order, hasFixedStep, isStepped } = verdict;
  const independent = severity === "none";
  const isByChance = average !== undefined;
  const grades = displays.flatMap(({ name, isReported }, index) =>
    isReported ? [{ index, display: name, ...judge.grade(index) }] : [],
  );
  const sentence = (index: number) => {
    const size = effectInWords(judge.effect(index), (it) => observations.decode(quantity, it));
    const name = `\`${quantity.name}\``;
    const subject = average === "travel" ? `the total change in ${name}` : name;
    return `At ${displays[index]?.name}, ${subject} ${size}${average ? " on average" : ""}.`;
  };
  const worst = judge.grade(verdict.worst);
  const hasEffect = !independent && diagnosis !== "not-deterministic";
  const isUntested = quantity.isStill && !/\b(length|wording)$/.test(quantity.name);
  const notes = [
    independent && !isByChance && AGREEMENT_NOTES[agreement],
    isByChance && byChance(judge.seeds),
    isUntested && NEVER_CHANGED,
  ];
  return {
    name: quantity.name,
    independent,
    severity,
    effect: hasEffect ? displaysToShow(judged, verdict, grades).map(sentence).join(" ") : null,
    ...advise(diagnosis, { ...clues, hasFixedStep, isStepped, isByChance }),
    agreement,
    spread,
    range,
    worst: {
      display: displays[verdict.worst]?.name ?? "",
      seconds: worst.seconds,
      value: observations.decode(quantity, worst.value),
      expected: observations.decode(quantity, worst.expected),
    },
    order,
    notes: notes.filter((note) => typeof note === "string"),
    displays: worstOfEach(
      grades.map(({ display, severity, agreement, worst, seconds }) => {
        const difference = Number.isFinite(worst) ? worst : null;
        return { display, severity, agreement, difference, seconds };
      }),
    ),
  };
}
