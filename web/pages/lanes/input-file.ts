// Recorded input as a file: saving the tape for `check --input`, and reading such a file back.
import { CHECK_NUMBERS } from "../../check/options.js";
import { type Recording, readRecording, type WindowSize } from "../../probe/input.js";
import { download } from "../parts/download.js";
import type { Conductor } from "./conductor.js";

/** A Chrome trace is JSON too, and can be 1 GB, so only this much of a file is looked at first. */
const HEAD_BYTES = 400;

/** Returns what the user should know of the file, if anything. */
export function saveInput({ tape, nowMs, goalMs }: Conductor, window: WindowSize): string {
  const { min, max } = CHECK_NUMBERS.seconds;
  const played = Math.ceil(Math.max(nowMs, goalMs, tape.lastMs) / 100) / 10;
  const text = tape.text(Math.min(Math.max(played, min), max), window);
  download("input.json", text, "application/json");
  return tape.lastMs > 1000 * max
    ? `input.json has only the first ${max / 60} minutes, which is the most that the check plays.`
    : "";
}

/** Gives nothing if the file is of another kind. */
export async function recordingIn(file: File): Promise<Recording | undefined> {
  if (!/^\s*\{.*"events"\s*:/s.test(await file.slice(0, HEAD_BYTES).text())) return undefined;
  return readRecording(JSON.parse(await file.text()));
}
