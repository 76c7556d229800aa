// A left-to-right track with a strobe mark for each frame, which the race and the follow share.
import type { LiveLane } from "../../core/simulation.js";
import { type Easel, eachRecent } from "../art.js";
import type { Box } from "../pen.js";

export const TRACK_MARGIN = 16;

/** Marks closer than this would only blur, and a line stands in for them. */
const LEAST_SPACING = 1.5;

/** Draws the frames since `sinceSeconds`. A mark is taller and red where a frame was repeated. */
export function drawTrack(
  { pen }: Easel,
  live: LiveLane,
  box: Box,
  x: (position: number) => number,
  sinceSeconds = 0,
): void {
  const colour = pen.colourOf(live.index);
  const middle = box.y + box.height / 2;
  const half = Math.min(7, box.height / 5);
  const size = Math.min(18, box.height - 8);
  const { shown, exact } = live.reading as { shown: number; exact: number };
  let [lastDrawn, newer] = [Infinity, NaN];
  pen.rect(box.x + TRACK_MARGIN, middle - 1, x(shown) - box.x - TRACK_MARGIN, 2, colour, 0.25);
  eachRecent(live, 256, (read) => {
    const position = read("shown");
    const isRepeat = position === newer && read("steps") > 0;
    newer = position;
    if (read("seconds") < sinceSeconds) return;
    if (isRepeat) pen.rect(x(position) - 1, middle - 2 * half, 2, 0.8 * half, pen.palette.warning);
    if (Math.abs(x(position) - lastDrawn) < LEAST_SPACING) return;
    lastDrawn = x(position);
    pen.rect(lastDrawn - 0.6, middle - half, 1.2, 2 * half, colour, 0.8);
  });
  pen.body(live.index, x(shown), middle, size);
  pen.ghost(live.index, x(exact), middle, size);
}
