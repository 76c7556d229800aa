// Tools whose files are full of times, none of which we read as frames. Each is refused by name,
// since a plain table or JSON reader would find numbers in it and make wrong frames of them.
import { neverFrames } from "../types.js";

const RECORD_IN_CHROME =
  "record in Chrome's Performance panel, or log requestAnimationFrame's timestamps";

const TOOLS: [opening: RegExp, what: string, advice: string][] = [
  [
    /^.{0,40}Hardware monitoring log v\d/im,
    "MSI Afterburner's log holds samples, not frames",
    "capture every frame with PresentMon or CapFrameX",
  ],
  [
    /^\s*\{\s*"nodes"\s*:\s*\[[^\]]*"callFrame"/,
    "a CPU profile holds samples of the stack, not frames",
    RECORD_IN_CHROME,
  ],
  [
    /^\s*\{\s*"meta"\s*:\s*\{(?=.*"interval")(?=.*"stackwalk")/s,
    "a Firefox profile is not among the formats that are read",
    RECORD_IN_CHROME,
  ],
  [
    /"timeline-record-type-/,
    "a Safari timeline is not among the formats that are read",
    RECORD_IN_CHROME,
  ],
];

export function refuseToolsWithoutFrames(opening: string): void {
  const [, what, advice] = TOOLS.find(([signature]) => signature.test(opening)) ?? [];
  if (what) throw neverFrames(what, advice);
}
