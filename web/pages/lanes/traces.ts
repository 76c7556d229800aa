// The latest values of each finding's quantity, in each lane, ready for a plot.
import type { Outcome } from "../../probe/messages.js";

/** How much game time a plot shows. */
export const PLOTTED_SECONDS = 10;

/** Chart.js takes about 1 ms for 400 points, so a fast lane's are thinned to this spacing. */
const LEAST_GAP_SECONDS = 0.025;

export interface Trace {
  points: { x: number; y: number }[];
  /** For what only happens, such as a spawn: the points are a running total. */
  isTotal: boolean;
  total: number;
}

export class Traces {
  readonly #bySite = new Map<number, Trace[]>();

  add(lane: number, values: Outcome["values"]): void {
    for (const [site, ms, value, isTotal] of values) {
      const lanes = this.of(site);
      lanes[lane] ??= { points: [], isTotal, total: 0 };
      const trace = lanes[lane];
      trace.total += value;
      const { points } = trace;
      const x = ms / 1000;
      if (x - (points.at(-1)?.x ?? -Infinity) < LEAST_GAP_SECONDS) continue;
      points.push({ x, y: isTotal ? trace.total : value });
      while ((points[0]?.x ?? x) < x - PLOTTED_SECONDS) points.shift();
    }
  }

  /** By lane. A lane in which the site has not run has none. */
  of(site: number): (Trace | undefined)[] {
    if (!this.#bySite.has(site)) this.#bySite.set(site, []);
    return this.#bySite.get(site) as Trace[];
  }
}
