// One line on what keeps the lanes from simply playing, if anything does.
import type { Conductor } from "./conductor.js";
import type { Lane } from "./lane.js";

/** Below this share of full speed, the slowing is told. */
const FULL_SPEED = 0.9;

/** A lane that has not answered for this long is stuck, or is stopped in a debugger. */
const LONGEST_SILENCE_MS = 5000;

export function statusOf(conductor: Conductor, lanes: Lane[]): string {
  const stuck = lanes.find((lane) => lane.silentMs > LONGEST_SILENCE_MS);
  if (stuck) {
    const why = stuck.isLoading ? "has not finished loading" : "is not answering";
    return `The ${stuck.plan.title} lane ${why}, and the others wait for it.`;
  }
  if (lanes.every((lane) => lane.isLoading)) return "Loading the game…";
  if (conductor.isReplaying)
    return `Replaying your input, to ${Math.ceil(conductor.goalMs / 1000)} s. Restart forgets it.`;
  if (!conductor.isPlaying || conductor.speed >= FULL_SPEED) return "";
  const percent = Math.max(5, 5 * Math.round(20 * conductor.speed));
  return `This machine cannot keep up, so all lanes slow down together, to ${percent}% of full speed.`;
}
