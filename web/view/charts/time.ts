// One field of every lane against time.
import type { Point } from "../../core/lane.js";
import type { Field } from "../../core/reading.js";
import { unitIn } from "../../core/settings.js";
import type { Simulation } from "../../experiment/simulation.js";
import { FIELDS } from "../../generated/schema.js";
import type { Axis, Plot, PlotData, Series } from "./plot.js";
import type { LiveChart } from "./types.js";

/** Values that span more than this many times go on a log scale. */
const LOG_BEYOND = 30;

/** The axis never magnifies less than this, so that rounding does not look like error. */
const LEAST_SPAN = 1e-3;

const TITLES: Partial<Record<Field, string>> = {
  drift: "Drift from the exact answer",
  energyRatio: "Energy (× the start's)",
};

export function fieldTitle(field: Field, scene: Simulation["settings"]["scene"]): string {
  // An orbit can lose more energy than it had, and the line then goes below zero.
  if (field === "energyRatio" && scene === "orbit") return "Energy (1 at the start, 0 at −100%)";
  const unit = unitIn(scene, FIELDS[field].unit);
  return (TITLES[field] ?? FIELDS[field].label) + (unit ? ` (${unit})` : "");
}

/** Round bounds, which change seldom: each change makes Chart.js lay its axes out again. */
export function valueAxis(label: string, series: Series[]): Axis {
  let [low, high] = [Infinity, -Infinity];
  for (const { y } of series.flatMap(({ points }) => points)) {
    if (!Number.isFinite(y)) continue;
    low = Math.min(low, y);
    high = Math.max(high, y);
  }
  if (low > high) return { label: `${label}: nothing to plot`, min: 0, max: 1 };
  if (low > 0 && high > LOG_BEYOND * low && high > 10) {
    const [min, max] = [
      10 ** Math.floor(Math.log10(low)),
      10 ** Math.min(Math.ceil(Math.log10(high)), 308),
    ];
    return { label: `${label}, log scale`, log: true, min: Math.max(min, 1e-20), max };
  }
  const span = Math.max(high / 4 - low / 4, LEAST_SPAN / 4);
  const power = 10 ** Math.floor(Math.log10(span));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= span) ?? 10);
  const round = (steps: number) => Number((steps * step).toPrecision(12));
  const [min, max] = [Math.floor(low / step + 1e-3), Math.ceil(high / step - 1e-3)];
  return {
    label,
    min: round(min === max ? min - 1 : min),
    max: round(min === max ? max + 1 : max),
    step,
  };
}

/**
 * Where a line that has been straight so far will end. An axis that leaves room for that stays
 * still, which is easier to read and saves laying the chart out again and again.
 */
function foreseenEnd({ points }: Series, seconds: number): Point[] {
  const [first, middle, last] = [points[0], points[points.length >> 1], points.at(-1)];
  if (!first || !middle || !last || points.length < 3) return [];
  const along = (x: number) => first.y + ((last.y - first.y) * (x - first.x)) / (last.x - first.x);
  const isStraight = Math.abs(along(middle.x) - middle.y) < 1e-3 * Math.abs(last.y - first.y);
  return isStraight ? [{ x: seconds, y: along(seconds) }] : [];
}

export function timeData(
  { lanes, settings }: Simulation,
  field: Field,
  extra: Series[] = [],
): PlotData {
  const own = lanes.map(({ lane, label, index }) => {
    // No frame has ended at time zero, and the last one is cut short: neither has a true length.
    const isWhole = ({ x }: Point) => !field.endsWith("Ms") || (x > 0 && x < settings.seconds);
    return { label, lane: index, points: lane.series(field).filter(isWhole) };
  });
  const series = [...own, ...extra];
  const x = { label: "Time (s)", min: 0, max: settings.seconds };
  const ahead = { label: "", points: own.flatMap((one) => foreseenEnd(one, settings.seconds)) };
  return { x, y: valueAxis(fieldTitle(field, settings.scene), [...series, ahead]), series };
}

export function timeChart(plot: Plot, field: Field): LiveChart {
  let shown: [Simulation?, number?] = [];
  return {
    update(simulation) {
      const frames = simulation.lanes.reduce((sum, { reading }) => sum + reading.frames, 0);
      if (shown[0] !== simulation || shown[1] !== frames) plot.update(timeData(simulation, field));
      shown = [simulation, frames];
    },
    destroy: () => plot.destroy(),
  };
}
