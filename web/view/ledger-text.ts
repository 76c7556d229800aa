// What a lane's loop has done with time, in words, whenever that is worth a word.
import type { LiveLane } from "../experiment/simulation.js";
import { formatNumber, formatSeconds } from "./format.js";

/** A paced loop's smoothing borrows a few ms, which in a run's first frames looks like speed. */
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
