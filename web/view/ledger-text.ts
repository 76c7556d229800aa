// Words for the time that a lane's loop has dropped, gained or spent paused.
import type { LongFrame } from "../core/lane.js";
import type { LiveLane } from "../experiment/simulation.js";
import { formatNumber, formatSeconds, formatShort } from "./format.js";

/** In seconds. A paced loop may run 5 ms ahead, which after 50 ms would read as "speed ×1.10". */
const NOTICEABLE_GAIN = 0.03;

export function ledgerNotes({ reading, settings }: LiveLane): string[] {
  const { status, droppedSeconds, hiddenSeconds, gainedSeconds, gameSpeed } = reading;
  const hasDropped = droppedSeconds > 1e-9;
  const isOffSpeed = hasDropped || Math.abs(gainedSeconds) > NOTICEABLE_GAIN;
  const digits = Math.abs(gameSpeed - 1) < 0.005 ? 4 : gameSpeed < 1 ? 2 : 3;
  return [
    status === "diverged" && "diverged",
    status === "ok" && reading.seconds < 0.99 * settings.seconds && "recording ended",
    hasDropped && `dropped ${formatSeconds(droppedSeconds)}`,
    isOffSpeed && `speed ×${formatNumber(gameSpeed, digits)}`,
    hiddenSeconds > 0 && `paused ${formatSeconds(hiddenSeconds)}`,
  ].filter((note): note is string => Boolean(note));
}

const wholeMs = (ms: number): string => `${formatShort(Math.round(ms), 9)} ms`;

/** The frame's length, and how far it moved the game on: "517 ms → 50 ms". */
export const longFrameText = ({ rawMs, usedMs }: LongFrame): string =>
  `${wholeMs(rawMs)} → ${wholeMs(usedMs)}`;

/** Where the rest of it went. */
export function longFrameFate({ droppedMs, hiddenMs }: LongFrame): string {
  if (droppedMs > 0) return `${wholeMs(droppedMs)} dropped`;
  return hiddenMs > 0 ? `${wholeMs(hiddenMs)} paused` : "all of it used";
}
