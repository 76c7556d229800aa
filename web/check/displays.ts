// The displays that a game is checked on, in the order that c_src/check/judge.h lists them.
import { displayFrames } from "../core/display.js";
import type { Options } from "../core/settings.js";
import type { Judge } from "./judge.js";

export interface Display {
  name: string;
  /** When each frame ends, in seconds, after a first entry of zero. */
  times: Float64Array;
  /** What a frame of no length passes as dt. */
  leastDt: number;
}

/** The first two serve the diagnosis only. */
export const FIRST_REPORTED = 2;
export const AT_60_FPS = 6;

const HITCH_MS = 300;

/** Between them these put a hitch on every moment, as a wall may be met at any. */
const HITCHES = [0, 1, 2, 3, 4, 5].map((turn): [string, Options] => {
  const troubleAt = (turn * HITCH_MS) / 1000;
  const options = { hitchMs: HITCH_MS, hitchEvery: (6 * HITCH_MS) / 1000, troubleAt };
  return [`60 fps, ${HITCH_MS} ms hitches from ${troubleAt} s`, options];
});

const UNEVEN: [string, Options][] = [
  ["35 to 120 fps, jittery", { fps: 120, jitterMs: 20 }],
  ["60 fps, 1 ms clock", { clockTickMs: 1 }],
  // Firefox's fingerprinting protection: now and then, two frames have one timestamp.
  ["60 fps, 16.7 ms clock", { fps: 60.5, clockTickMs: 1000 / 60 }],
  ...HITCHES,
];

/** A dt cap shortens every hitch, so a thin wall is sought by shifting where slow frames fall. */
const SHIFTS = [1, 2, 3, 4, 5, 6, 7].map((eighths) => eighths / 8);

const shiftedMs = (fps: number, shift: number, seconds: number) =>
  new Float64Array(Math.ceil(fps * seconds) + 2).fill(1000 / fps).fill((1000 * shift) / fps, 0, 1);

function lengthsMs(options: Options): number[] {
  const stamps = Array.from(displayFrames(options), (frame) => frame.timestampMs);
  return stamps.slice(1).map((stamp, before) => stamp - (stamps[before] as number));
}

export function displaysFor(
  judge: Judge,
  seconds: number,
  recordings: [name: string, lengthsMs: ArrayLike<number>][],
): Display[] {
  const display = (name: string, lengths: ArrayLike<number>, leastDt = 0) => ({
    name,
    times: judge.times(lengths, seconds),
    leastDt,
  });
  return [
    display("60 fps, a second time", [1000 / 60]),
    // Too small to change any sum, yet it gets past a guard against zero.
    display("60 fps, with empty frames", [1000 / 60, 0], 1e-30),
    ...[judge.finestFps, 240, 144, 120, 60, 30, 20].map((fps) =>
      display(`${fps} fps`, [1000 / fps]),
    ),
    ...UNEVEN.map(([name, options]) =>
      display(name, lengthsMs({ ...options, seconds: seconds + 1 })),
    ),
    ...[30, 20].flatMap((fps) =>
      SHIFTS.map((shift) => display(`${fps} fps`, shiftedMs(fps, shift, seconds))),
    ),
    ...recordings.map(([name, lengths]) => display(name, lengths)),
  ];
}
