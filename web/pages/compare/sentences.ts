// What each result means, in words that follow from the numbers.
import { VERDICTS } from "../../cards/battery.js";
import type { Machine } from "../../cards/machine.js";
import { isAppleWebKit } from "../../cards/platform.js";
import { formatSeconds, formatShare, formatShort } from "../../view/format.js";

export interface Fact {
  term: string;
  value: string;
  meaning: string;
  isFault?: boolean;
}

const ms = (value: number) => `${formatShort(value, 3)} ms`;
const roughShare = (share: number) => formatShare(Number(share.toPrecision(2)));
const hz = (value: number) => `${formatShort(value, 4)} Hz`;

const sentences = (...all: (string | false | null)[]) => all.filter(Boolean).join(" ");

/** Such as "a stall of 2 s". */
export function stallsOf({ stallsMs }: Machine): string {
  const length = formatSeconds(stallsMs.reduce((sum, ms) => sum + ms) / 1000);
  const count = stallsMs.length;
  return count === 1 ? `a stall of ${length}` : `${formatShort(count)} stalls, ${length} in all`;
}

/** What may be holding a page below its screen's rate, which frames alone cannot show. */
function heldBack({ card, rateHz }: Machine): string | false {
  // Safari takes the fraction of the screen's rate that is nearest to 60: 72 of 144, 55 of 165.
  if (isAppleWebKit(card) && rateHz < 80) {
    return "The screen may be faster: Safari holds pages near 60 Hz, and near 30 in Low Power Mode.";
  }
  return (
    Math.round(rateHz) === 30 && "The screen may be faster: power saving can hold pages to 30 Hz."
  );
}

function rate(machine: Machine): Fact {
  const { stats, usual, stallsMs } = machine;
  const speedAt = (fps: number) => {
    const speed = formatShort(fps / 60, 2);
    return speed === "1" ? "at its intended speed" : `at ${speed} times its intended speed`;
  };
  const game = "A game that moves a set amount each frame, tuned at 60 Hz,";
  const term = "Refresh rate";
  if (!stats.refreshHz) {
    const meaning = "Frames kept to no fixed rate, as with variable refresh or a busy machine.";
    const value = `About ${formatShort(usual.fps, 3)} fps`;
    return { term, value, meaning: sentences(meaning, heldBack(machine)) };
  }
  const meaning = stats.otherRefreshHz
    ? `It was ${hz(stats.otherRefreshHz)} for a while, as when a window moves to another screen or power saving starts or ends. ` +
      `${game} changes speed with it.`
    : `${game} runs ${speedAt(usual.fps)} here${stallsMs.length > 0 ? " between stalls" : ""}.`;
  return { term, value: hz(stats.refreshHz), meaning: sentences(meaning, heldBack(machine)) };
}

function spread({ stats, spreadMs }: Machine): Fact {
  const [least, most] = [formatShort(stats.p5Ms, 3), ms(stats.p95Ms)];
  const meaning = spreadMs
    ? `Nine frames in ten took from ${least} to ${most}. A game that uses dt as it comes passes this wobble on to everything that moves.`
    : `Nine frames in ten took exactly ${most}.`;
  return { term: "Frame-time spread", value: ms(Math.round(spreadMs * 1e3) / 1e3), meaning };
}

function missed(machine: Machine): Fact {
  const { stats, usual, stallsMs } = machine;
  const term = "Missed frames";
  const hasStalls = stallsMs.length > 0;
  const stalls = hasStalls && `The picture froze for ${stallsOf(machine)}.`;
  if (stats.missedFrames === null) {
    const meaning = sentences(stalls, "With no fixed rate, no frame can be called late.");
    return { term, value: "Unknown", meaning };
  }
  const misses = usual.missedFrames ?? 0;
  const others = hasStalls ? "other " : "";
  const rest = misses
    ? `${roughShare(misses / (misses + usual.frames))} of ${others}refreshes had no new picture. Each is a small stutter.`
    : `${hasStalls ? "Apart from that, every" : "Every"} refresh had a new picture.`;
  return { term, value: formatShort(stats.missedFrames), meaning: sentences(stalls, rest) };
}

function clock({ stats: { clockTickMs }, card, rateHz }: Machine): Fact {
  const frames = clockTickMs
    ? `Frame timestamps are rounded to this, so dt can be out by ${roughShare(Math.min(1, (clockTickMs * rateHz) / 1000))} of a frame.`
    : "These frames show no sign that their timestamps were rounded.";
  return {
    term: "Clock resolution",
    value: clockTickMs ? ms(clockTickMs) : "No rounding seen",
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
  const { droppedSeconds } = falls.accumulator;
  const fixed = droppedSeconds
    ? `The last two take steps of one size, but cap a long frame: here that dropped ${formatSeconds(droppedSeconds)}, so their ball is behind.`
    : "The last two take the same steps everywhere, give or take the final one, so theirs hardly differs unless the clock is coarse.";
  return (
    `A ball falls for ${formatShort(fallSeconds, 3)} s and should end at ${formatShort(falls.variable.exact, 5)} m. ` +
    "Drift is how far from there it is drawn. The first three loops take a step for each frame, " +
    `so their drift depends on the machine. ${fixed}`
  );
}
