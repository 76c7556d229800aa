// The displays that a module is checked on.
import { displayFrames } from "../core/display.js";
import { InputError } from "../core/errors.js";
import type { Options } from "../core/settings.js";
import { STANDARD_DISPLAYS } from "../generated/records.js";
import type { Settings } from "./options.js";

export interface Display {
  name: string;
  /** When each frame ends, in seconds, after a first entry of zero. */
  times: Float64Array;
  /** Where its frames start in a column, which holds one quantity on every display. */
  firstRow: number;
  /** How many frames of no length follow each one. */
  padding: number;
  /** Some displays serve only the diagnosis. */
  isReported: boolean;
}

const MOST_FRAMES = 10_000_000;
const HITCH_MS = 300;

/** Between them these put a hitch on every moment, as a wall may be met at any. */
const HITCHES = [0, 1, 2, 3, 4, 5].map((turn): [string, Options] => {
  const troubleAt = (turn * HITCH_MS) / 1000;
  const options = { hitchMs: HITCH_MS, hitchEvery: (6 * HITCH_MS) / 1000, troubleAt };
  return [`60 fps, ${HITCH_MS} ms hitches from ${troubleAt} s`, options];
});

const UNEVEN: [string, Options][] = [
  ["60 fps, 1 ms clock", { clockTickMs: 1 }],
  // Firefox's fingerprinting protection: now and then, two frames have one timestamp.
  ["60 fps, 16.7 ms clock", { fps: 60.5, clockTickMs: 1000 / 60 }],
  ...HITCHES,
];

/** A bullet may land in a thin wall by luck, so slow displays are also played this much earlier. */
const SHIFTS = [1, 2, 3, 4, 5, 6, 7].map((eighths) => eighths / 8);

/** A stall comes once the action has started: after this long, or a quarter of a shorter run. */
const STALL_AT_SECONDS = 2.5;

/** Longer than the usual clamp of 250 ms, and two frames shorter than a hitch. */
const SHORTER_STALL_MS = 265;

/**
 * No real display is exact. This one is a hair fast, so a timer of a round length falls due just
 * after one of its frames, and has a whole frame's remainder to drop.
 */
const TRUE_RATES: Record<string, number> = { 144: 144.0001 };

function steady(fps: number, seconds: number, shift = 0): Float64Array {
  const length = Math.ceil(seconds * fps + shift - 1e-9) + 1;
  return new Float64Array(length).map((_, frame) => Math.max(0, frame - shift) / fps);
}

/** The same frames whatever the stall's length, so that a dt cap gives the same values. */
function stalled(stall: number, seconds: number): Float64Array {
  const times = steady(60, seconds - HITCH_MS / 1000);
  const at = Math.min(STALL_AT_SECONDS, seconds / 4);
  return times.map((time) => (time < at ? time : time + stall - 1 / 60));
}

function modelled(options: Options): Float64Array {
  return Float64Array.from(displayFrames(options), (frame) => frame.timestampMs / 1000);
}

/** A short recording repeats. */
function recorded(lengthsMs: ArrayLike<number>, seconds: number): Float64Array {
  const times = [0];
  for (let nowMs = 0; nowMs < 1000 * seconds; times.push(nowMs / 1000)) {
    nowMs += lengthsMs[(times.length - 1) % lengthsMs.length] as number;
    if (times.length > MOST_FRAMES) {
      throw new InputError(
        `a recording needs over ${MOST_FRAMES} frames to fill the run; are its lengths in ms?`,
      );
    }
  }
  return Float64Array.from(times);
}

export const fpsName = (fps: number | string): string => `${fps} fps`;

/** The judge's standard displays, in its order, and then the others. */
export function displaysFor({ seconds, designFps, recordings }: Settings): Display[] {
  const displays: Display[] = [];
  let rows = 0;
  const add = (name: string, times: Float64Array, padding?: number) => {
    const isReported = padding === undefined;
    displays.push({ name, times, firstRow: rows, padding: padding ?? 0, isReported });
    rows += times.length;
  };
  const sixty = steady(60, seconds);
  const special: Record<string, Parameters<typeof add>> = {
    again: ["60 fps, a second time", sixty, 0],
    padded: ["60 fps, with empty frames", sixty, 1],
    "padded more": ["60 fps, with more empty frames", sixty, 4],
    stalled: ["60 fps, with a stall", stalled(SHORTER_STALL_MS / 1000, seconds), 0],
    "stalled more": ["60 fps, with a longer stall", stalled(HITCH_MS / 1000, seconds), 0],
    jittery: ["35 to 120 fps, jittery", modelled({ fps: 120, jitterMs: 20, seconds })],
  };
  for (const key of new Set([...STANDARD_DISPLAYS, `${designFps}`])) {
    const rate = key === `${designFps}` ? designFps : (TRUE_RATES[key] ?? Number(key));
    add(...(special[key] ?? [fpsName(key), steady(rate, seconds)]));
  }
  for (const [name, options] of UNEVEN) add(name, modelled({ ...options, seconds }));
  for (const fps of [30, 20]) {
    for (const shift of SHIFTS) add(fpsName(fps), steady(fps, seconds, shift));
  }
  for (const [name, lengthsMs] of recordings) add(name, recorded(lengthsMs, seconds));
  return displays;
}

export const rowsIn = (displays: Display[]): number =>
  displays.reduce((rows, { times }) => rows + times.length, 0);
