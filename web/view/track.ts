// A left-to-right track that shows where frames drew a body. The race and the follow share it.
import type { LiveLane } from "../experiment/simulation.js";
import { type Easel, eachRecent } from "./art.js";
import type { Box } from "./pen.js";

type ToPixels = (position: number) => number;

export const TRACK_MARGIN = 16;

/** A frame that moves the body this many pixels is drawn as a leap. */
const LEAP = 24;

/** Once a lane has had no frame for this long, as in a hitch, the exact answer runs on without it. */
const STALL_SECONDS = 0.1;

/** The whole path so far, with an arc for each leap. For runs with too many frames to tick off. */
export function drawPath({ pen }: Easel, live: LiveLane, box: Box, x: ToPixels): void {
  const middle = box.y + box.height / 2;
  const stops = live.lane.series("shown").map(({ y }) => x(y));
  pen.stroke(pen.colourOf(live.index), { width: 2.5, opacity: 0.6 }, (path) => {
    for (const [index, to] of stops.entries()) {
      const from = stops[index - 1] ?? to;
      const rise =
        Math.abs(to - from) < LEAP ? 0 : Math.min(Math.abs(to - from) / 2, 0.8 * box.height);
      path.quadraticCurveTo((from + to) / 2, middle - rise, to, middle);
    }
  });
}

/** A tick for each frame since `sinceSeconds`, with a red cap where a frame was repeated. */
export function drawTicks(
  { pen }: Easel,
  live: LiveLane,
  box: Box,
  x: ToPixels,
  sinceSeconds = 0,
): void {
  const middle = box.y + box.height / 2;
  const half = Math.min(7, box.height / 5);
  let newer = NaN;
  eachRecent(live, 256, (read) => {
    const position = read("shown");
    const isRepeat = position === newer && read("steps") > 0;
    newer = position;
    if (read("seconds") < sinceSeconds) return;
    if (isRepeat) pen.rect(x(position) - 1.5, middle - half - 7, 3, 5, pen.palette.warning);
    else pen.rect(x(position) - 0.75, middle - half, 1.5, 2 * half, pen.colourOf(live.index));
  });
}

export function drawRunner(
  { pen, simulation }: Easel,
  live: LiveLane,
  box: Box,
  x: ToPixels,
): void {
  const { lane, reading, index } = live;
  const isStalled =
    reading.status === "running" && simulation.seconds - reading.seconds > STALL_SECONDS;
  const exact = isStalled ? lane.exactAt(simulation.seconds).x : (reading.exact as number);
  const [middle, size] = [box.y + box.height / 2, Math.min(18, box.height - 8)];
  pen.body(index, x(reading.shown as number), middle, size);
  pen.ghost(index, x(exact), middle, size);
}
