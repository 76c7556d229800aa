// The same frames on this machine, as three clocks measure them.
import type { Point } from "../../core/lane.js";
import type { Frame } from "../../loop/index.js";
import { formatShort } from "../format.js";
import type { Plot } from "./plot.js";
import type { LiveChart, Tools } from "./types.js";

const FRAMES = 60;

const CLOCKS: [name: string, read: (frame: Frame) => number][] = [
  ["Frame timestamp", (frame) => frame.timestampMs],
  ["Date.now()", () => Date.now()],
  ["performance.now()", () => performance.now()],
];

/** Multiples of 2 ms either side of all the lengths, so that the axes seldom change. */
function boundsOf(lengths: number[]) {
  if (lengths.length === 0) return { min: 0, max: 20 };
  const [low, high] = [Math.min(...lengths), Math.max(...lengths)];
  return { min: 2 * Math.floor(low / 2), max: 2 * Math.floor(high / 2) + 2 };
}

export function clocksChart(plot: Plot, { createClock }: Tools): LiveChart {
  const meters = CLOCKS.map(([name, read]) => ({
    name,
    read,
    clock: createClock({ maxFrameMs: Infinity }),
    lengths: [] as number[],
  }));
  let expectedMs = NaN;
  return {
    tick(frame) {
      // The chart misses frames while it is paused or off screen. The first one after that gap
      // would measure the whole gap, so it is left out.
      const follows = Math.abs(frame.timestampMs - frame.rawMs - expectedMs) < 0.01;
      expectedMs = frame.timestampMs;
      for (const { read, clock, lengths } of meters) {
        const { rawMs } = clock.frame(read(frame));
        if (follows && lengths.push(rawMs) > FRAMES) lengths.shift();
      }
    },
    update() {
      const series = meters.map(({ name, clock, lengths }, index) => {
        const tick = clock.diagnose().clockTickMs;
        const points = lengths.map((y, frame): Point => ({ x: frame + 1 - lengths.length, y }));
        return {
          label: `${name}${tick ? `, in units of ${formatShort(tick, 3)} ms` : ""}`,
          lane: index,
          points,
        };
      });
      const x = { label: "Frames ago", min: -FRAMES, max: 0 };
      const all = meters.flatMap(({ lengths }) => lengths);
      const y = { label: "Your frames, by each clock (ms)", ...boundsOf(all) };
      plot.update({ x, y, series, inStrips: true });
    },
    destroy: () => plot.destroy(),
  };
}
