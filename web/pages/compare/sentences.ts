// What each result means, in words that follow from the numbers.
import { VERDICTS } from "../../cards/battery.js";
import { nameOf } from "../../cards/card.js";
import type { ListedLoop, Machine } from "../../cards/machine.js";
import { counted, formatShare, formatShort } from "../../view/format.js";

export interface Fact {
  term: string;
  value: string;
  meaning: string;
  isFault?: boolean;
}

const ms = (value: number) => `${formatShort(value, 3)} ms`;
const roughShare = (share: number) => formatShare(Number(share.toPrecision(2)));
const hz = (value: number) => `${formatShort(value, 4)} Hz`;

function rate({ stats: { refreshHz, fps } }: Machine): Fact {
  const term = "Refresh rate";
  if (!refreshHz) {
    const meaning = "Frames kept to no fixed rate, as with variable refresh or a busy machine.";
    return { term, value: `About ${formatShort(fps, 3)} fps`, meaning };
  }
  const speed = formatShort(fps / 60, 2);
  const game = speed === "1" ? "at its intended speed" : `at ${speed} times its intended speed`;
  const meaning = `A game that moves a set amount each frame, tuned at 60 Hz, runs ${game} here.`;
  return { term, value: hz(refreshHz), meaning };
}

function spread({ stats, spreadMs }: Machine): Fact {
  const meaning =
    `Nine frames in ten took from ${formatShort(stats.p5Ms, 3)} to ${ms(stats.p95Ms)}. ` +
    "A game that uses dt as it comes passes this wobble on to everything that moves.";
  return { term: "Frame-time spread", value: ms(Math.round(spreadMs * 1e3) / 1e3), meaning };
}

function missed({ stats: { missedFrames, frames } }: Machine): Fact {
  const term = "Missed frames";
  if (missedFrames === null) {
    return { term, value: "Unknown", meaning: "With no fixed rate, no frame can be called late." };
  }
  const meaning = missedFrames
    ? `${roughShare(missedFrames / (missedFrames + frames))} of refreshes had no new picture. Each is a small stutter.`
    : "Every refresh had a new picture.";
  return { term, value: formatShort(missedFrames), meaning };
}

function clock({ stats: { clockTickMs }, card, rateHz }: Machine): Fact {
  const frames = clockTickMs
    ? `Frame timestamps are rounded to this, so dt can be out by ${roughShare(Math.min(1, (clockTickMs * rateHz) / 1000))} of a frame.`
    : "Frame timestamps are too fine for rounding to matter.";
  return {
    term: "Clock resolution",
    value: clockTickMs ? ms(clockTickMs) : "1 µs or finer",
    meaning: `${frames} performance.now() moves in steps of ${ms(card.timerTickMs)}.`,
  };
}

function speed({ card: { stepsPerSecond }, rateHz }: Machine): Fact {
  const perFrame = formatShort(stepsPerSecond / rateHz / 1e6, 2);
  return {
    term: "WebAssembly speed",
    value: `${formatShort(stepsPerSecond / 1e6, 3)} million steps/s`,
    meaning: `Enough to step ${perFrame} million bouncing balls in each frame, with nothing drawn.`,
  };
}

const HASH_MEANINGS = {
  agrees:
    "is what every machine should get: with a fixed step, the physics is the same to the last bit.",
  differs:
    "is not the expected hash, so this machine did the same fixed steps with other arithmetic.",
  other:
    "comes from another version of the fixed-step runs, so it cannot be compared. That is no mismatch.",
};

const hash = ({ card, verdict }: Machine): Fact => ({
  term: "Fixed-step hash",
  value: VERDICTS[verdict],
  meaning: `${card.hash} ${HASH_MEANINGS[verdict]}`,
  isFault: verdict === "differs",
});

export const factsAbout = (machine: Machine): Fact[] =>
  [rate, spread, missed, clock, speed, hash].map((fact) => fact(machine));

export function aboutTheFall({ falls, fallSeconds }: Machine): string {
  return (
    `A ball falls for ${formatShort(fallSeconds, 3)} s and should end at ${formatShort(falls.variable.exact, 5)} m. ` +
    "Drift is how far from there it is drawn. The first three loops take a step for each frame, " +
    "so their drift depends on the machine. The last two take the same steps everywhere, " +
    "give or take the final one, so theirs hardly differs unless the clock is coarse or a long stall drops time."
  );
}

export function difference(a: Machine, b: Machine): string {
  const apart = (loop: ListedLoop) => {
    const gap = Math.abs(a.falls[loop].drift - b.falls[loop].drift);
    return gap < 0.1 ? `${Math.round(1000 * gap)} mm` : `${formatShort(gap, 3)} m`;
  };
  const made = ({ stats }: Machine) => `${formatShort(stats.fps, 3)} frames a second`;
  const areAlike = Math.abs(a.stats.fps / b.stats.fps - 1) < 0.02;
  const cause = areAlike
    ? `Both made about ${made(a)}, so only uneven and missed frames set them apart.`
    : `${nameOf(a.card)} made ${made(a)} and this machine ${formatShort(b.stats.fps, 3)}, so a loop that steps once a frame takes other steps on each.`;
  return (
    `${cause} The same fall ends ${apart("per-frame")} apart if the loop ignores dt, ` +
    `${apart("variable")} apart with variable dt, and ${apart("accumulator")} apart with a fixed-step accumulator.`
  );
}

/** Empty if there is nobody to stand among. */
export function standing(machine: Machine, gallery: Machine[]): string {
  const others = gallery.filter(({ id }) => id !== machine.id);
  if (others.length === 0) return "";
  // Within 2% is a tie: two 60 Hz screens never measure quite the same.
  const beaten = (score: (it: Machine) => number, sign = 1) => {
    const isBeaten = (it: Machine) => sign * (score(machine) - score(it)) > 0.02 * score(it) + 1e-9;
    const { length } = others.filter(isBeaten);
    return length > 0 ? formatShort(length) : "none";
  };
  return (
    `Among ${counted(others.length, "other machine")} in the gallery, it refreshes faster than ` +
    `${beaten((it) => it.rateHz)}, has steadier frames than ${beaten((it) => it.spreadMs, -1)} ` +
    `and computes faster than ${beaten((it) => it.card.stepsPerSecond)}.`
  );
}
