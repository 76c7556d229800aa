// Makes frame lengths in ms of a list of numbers, once their kind and unit are decided.
import { stepsOf, usualOf } from "./trend.js";
import { FramesError, type Kind, MS_PER_UNIT, shown, type Unit } from "./types.js";

const LONGEST_FRAME_MS = 3_600_000;

/** How many steps on each side of a fall show the pace of the clock there. */
const NEARBY = 5;

/**
 * Throws unless the timestamp at `at`, which is below the one before it, begins another run. A run
 * goes on from its new start, whereas after one wrong number the old run goes on.
 */
function checkRestart(values: Float64Array, at: number): void {
  const [older = Infinity, before = NaN, value = NaN, next = NaN] = [-2, -1, 0, 1].map(
    (offset) => values[at + offset],
  );
  const message = `timestamps must not fall, and number ${at + 1} falls from ${before} to ${value}`;
  if (value >= older || !(next >= value && next < before)) throw new FramesError(message);
  const pace = (start: number) =>
    usualOf(stepsOf(values.slice(Math.max(0, start), start + NEARBY)));
  // 990 and then 1.007, 1.024 is one run, whose thousands are marked by a point.
  const slowdown = pace(at - NEARBY) / pace(at);
  if (slowdown > 300 && slowdown < 3000) throw new FramesError(message, "decimal");
}

/**
 * A missing value gives no frame. So a missing timestamp takes the frames on both sides with it,
 * and no frame spans the place where the clock starts again.
 */
export function toLengths(values: Float64Array, kind: Kind, unit: Unit) {
  const first = kind === "timestamps" ? 1 : 0;
  const scale = MS_PER_UNIT[unit];
  const lengths = new Float64Array(Math.max(0, values.length - first));
  let [count, restarts] = [0, 0];
  for (let at = first; at < values.length; at++) {
    const value = values[at] as number;
    const length = (first ? value - (values[at - 1] as number) : value) * scale;
    if (Number.isNaN(length)) continue;
    if (first && length < 0) {
      checkRestart(values, at);
      restarts++;
    } else if (length >= 0 && length <= LONGEST_FRAME_MS) {
      // Subtracting and scaling leave noise far below a nanosecond, which no clock put there.
      lengths[count++] = first || scale !== 1 ? Math.round(length * 1e9) / 1e9 : length;
    } else {
      throw new FramesError(
        `frame ${count + 1} would last ${shown(length)} ms, as ${kind} in ${unit}`,
      );
    }
  }
  if (count === 0) {
    throw new FramesError(
      first ? "one timestamp is not enough for a frame" : "there are no frames",
    );
  }
  return { lengthsMs: count < lengths.length ? lengths.slice(0, count) : lengths, restarts };
}
