// Everything that is worked out from a card.
import { InputError } from "../core/errors.js";
import { Lane } from "../core/lane.js";
import type { Options } from "../core/settings.js";
import { sharedCore } from "../core/wasm.js";
import { type FrameStats, frameStats } from "../frames/stats.js";
import { PARAMS, type Settings } from "../generated/schema.js";
import { type Verdict, verdictOn } from "./battery.js";
import { type Card, framesOf } from "./card.js";

export type Loop = Settings["loop"];
export const LOOP_NAMES = PARAMS.loop.options as Record<Loop, string>;
export const LOOPS = Object.keys(LOOP_NAMES) as Loop[];

/** The three loops in the table and the plots. The other two run only when a card is opened. */
const LISTED_LOOPS = ["per-frame", "variable", "accumulator"] as const;
export type ListedLoop = (typeof LISTED_LOOPS)[number];

export const FALL_SECONDS = 10;
/** A stall is a frame that is longer than both of these. A steady 5 fps is slow, and no stall. */
const STALL = { ms: 100, medians: 5 };
const RECORDING_SECONDS = { least: 1, most: 120 };

/**
 * Rounding can leave a fixed-step loop with 599 steps and a nearly full accumulator after 10 s.
 * Extrapolating draws the ball where it is at 10 s, so that this does not count as 1.6 m of drift.
 */
export const STANDARD_FALL = {
  scene: "fall",
  integrator: "semi-implicit",
  presentation: "extrapolate",
} satisfies Options;

export interface Fall {
  steps: number;
  /** The time that the loop's cap on a frame threw away. */
  droppedSeconds: number;
  /** Where the body is drawn, where it should be, and the difference, in metres. */
  shown: number;
  exact: number;
  drift: number;
}

export interface Measurement {
  /** The same for every copy of one measurement, whatever its label. */
  id: string;
  card: Card;
}

export interface Machine extends Measurement {
  stats: FrameStats;
  /** The lengths of the frames in which the machine froze. */
  stallsMs: number[];
  /** The statistics of the other frames. A stall of 2 s makes a 60 Hz screen average 48 fps. */
  usual: FrameStats;
  /** The refresh rate or, where there is none, the mean frame rate between stalls. */
  rateHz: number;
  /** The width of the middle 90% of frame lengths. */
  spreadMs: number;
  fallSeconds: number;
  falls: Record<ListedLoop, Fall>;
  verdict: Verdict;
}

function fall(frames: Float64Array, loop: Loop, seconds: number): Fall {
  const lane = new Lane(sharedCore(), { ...STANDARD_FALL, loop, seconds, frames });
  lane.advance(Infinity);
  const { steps, droppedSeconds, shown, exact, drift } = lane.read();
  lane.destroy();
  return { steps, droppedSeconds, shown: shown as number, exact: exact as number, drift };
}

function fallsUnder<Some extends Loop>(
  loops: readonly Some[],
  frames: Float64Array,
  seconds: number,
) {
  const falls = loops.map((loop) => [loop, fall(frames, loop, seconds)]);
  return Object.fromEntries(falls) as Record<Some, Fall>;
}

export const allFalls = ({ card, fallSeconds }: Machine): Record<Loop, Fall> =>
  fallsUnder(LOOPS, framesOf(card), fallSeconds);

/** Throws an InputError if the card's frames are no measurement. This is a fifth of `examine`'s work. */
export function identify(card: Card, frames = framesOf(card)): Measurement {
  let digest = 0;
  let totalUs = 0;
  for (let i = 0; i < frames.length; i++) {
    const us = Math.floor((frames[i] as number) * 1000 + 0.5);
    digest = Math.imul(digest ^ us, 0x9e3779b1) + 1;
    totalUs += us;
  }
  const { least, most } = RECORDING_SECONDS;
  if (totalUs < least * 1e6 || totalUs > most * 1e6) {
    throw new InputError(`a card's frames must last from ${least} to ${most} s`);
  }
  const { browser, system, stepsPerSecond, battery, hash } = card;
  const id = [browser, system, stepsPerSecond, battery, hash, frames.length, digest].join("/");
  return { id, card };
}

function stallsIn(frames: Float64Array, stats: FrameStats): Pick<Machine, "stallsMs" | "usual"> {
  const longestMs = Math.max(STALL.ms, STALL.medians * stats.medianMs);
  const others = stats.worstMs > longestMs ? frames.filter((ms) => ms <= longestMs) : undefined;
  // A very coarse clock gives only frames of 0 ms and of one long tick. The ticks are no stalls.
  if (!others?.some((ms) => ms > 0)) return { stallsMs: [], usual: stats };
  return { stallsMs: [...frames.filter((ms) => ms > longestMs)], usual: frameStats(others) };
}

/** Throws as `identify` does. */
export function examine(card: Card): Machine {
  const frames = framesOf(card);
  const { id } = identify(card, frames);
  const stats = frameStats(frames);
  const fallSeconds = Math.min(FALL_SECONDS, stats.seconds);
  const { stallsMs, usual } = stallsIn(frames, stats);
  return {
    id,
    card,
    stats,
    stallsMs,
    usual,
    rateHz: stats.refreshHz ?? usual.fps,
    spreadMs: stats.p95Ms - stats.p5Ms,
    fallSeconds,
    falls: fallsUnder(LISTED_LOOPS, frames, fallSeconds),
    verdict: verdictOn(card),
  };
}
