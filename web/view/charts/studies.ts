// Charts that run the lanes again, off stage, at many step lengths.
import type { Lane, Point } from "../../core/lane.js";
import { finish, type Result } from "../../core/run.js";
import { matters, type Options } from "../../core/settings.js";
import { type SweepKey, withValue } from "../../core/sweep.js";
import type { Simulation } from "../../experiment/simulation.js";
import { SCENES } from "../../generated/schema.js";
import { counted } from "../../text/counts.js";
import { h, messageOf } from "../dom.js";
import { shortNames } from "../lane-names.js";
import type { Plot, PlotData, Series } from "./plot.js";
import type { LiveChart, Tools } from "./types.js";

/** Yields its progress as it works. */
type Study = (simulation: Simulation, tools: Tools) => Generator<number, PlotData>;

const STEP = "Step length (ms)";

/** A study's runs are this long at most, whatever the figure's are. */
const LONGEST_SECONDS = 10;

function offStage({ lanes, settings }: Simulation): Options[] {
  const seconds = Math.min(settings.seconds, LONGEST_SECONDS);
  return lanes.map(({ options }) => ({
    ...options,
    frames: undefined,
    display: "modelled",
    bodies: 1,
    seconds,
  }));
}

function* sweepLanes(
  simulation: Simulation,
  { runInSlices }: Tools,
  key: Extract<SweepKey, "dt" | "fps">,
  stepsMs: number[],
  height: (result: Result, lane: number) => number,
): Generator<number, Series[]> {
  const series: Series[] = [];
  for (const [lane, options] of offStage(simulation).entries()) {
    const points = [];
    for (const x of stepsMs) {
      const result = yield* runInSlices(
        withValue(options, key, key === "dt" ? x / 1000 : 1000 / x),
      );
      points.push({ x, y: height(result, lane) });
      yield (lane + points.length / stepsMs.length) / simulation.lanes.length;
    }
    series.push({ label: simulation.lanes[lane]?.label ?? "", lane, points });
  }
  return series;
}

const SCAN_GRID_MS = 0.25;
const LONGEST_AXIS_NAME = 16;

/** The frame lengths at which each lane tunnels. */
export const scan: Study = function* (simulation, tools) {
  const { lanes } = simulation;
  const lengthsMs = Array.from({ length: 980 }, (_, index) => 250 - index * SCAN_GRID_MS).reverse();
  const samples = yield* sweepLanes(simulation, tools, "fps", lengthsMs, (result, lane) =>
    result.tunnelled ? lanes.length - 1 - lane : NaN,
  );
  // A band of tunnelling may hold only one sample, so each is drawn 0.3 ms wide to be seen.
  const widen = ({ x, y }: Point) => [-0.6, 0.6].map((side) => ({ x: x + side * SCAN_GRID_MS, y }));
  const bands = samples.map(
    (one): Series => ({ ...one, style: "band", points: one.points.flatMap(widen) }),
  );
  const isSafe = ({ points }: Series) => points.every(({ y }) => Number.isNaN(y));
  const labels = shortNames(
    lanes.map(({ label }) => label),
    (text) => text.length <= LONGEST_AXIS_NAME,
  );
  const names = bands.map((band, lane) => labels[lane] + (isSafe(band) ? ": none" : "")).reverse();
  const frameMs = 1000 / (lanes[0]?.settings.fps ?? 60);
  const now = {
    label: "The frame length above",
    points: [-0.5, lanes.length - 0.5].map((y) => ({ x: frameMs, y })),
  };
  return {
    x: { label: "Frame length (ms); dashed is the one above", min: 0, max: 250 },
    y: {
      label: "Bars: frame lengths that fall through",
      min: -0.5,
      max: lanes.length - 0.5,
      names,
    },
    series: [...bands, now],
    legend: false,
  };
};

/** Whole rates, so that every run is a whole number of steps. */
const STEPS_MS = [1000, 500, 250, 120, 60, 30, 20, 10].map((hz) => 1000 / hz);
const STEP_AXIS = { label: `${STEP}, log scale`, log: true, min: 1, max: 100 };

export const errorByStep: Study = function* (simulation, tools) {
  const series = yield* sweepLanes(
    simulation,
    tools,
    "dt",
    STEPS_MS,
    ({ error }) => Math.abs(error) || NaN,
  );
  const label = `Error at the end (${SCENES[simulation.settings.scene].unit}), log scale`;
  return { x: STEP_AXIS, y: { label, log: true }, series, legend: false };
};

const COST_BODIES = 2000;

/** Three ticks of Firefox's 1 ms clock, and still a small part of a 16.7 ms frame. */
const COST_SAMPLE_MS = 3;

/** Other work only ever adds time, so the best of a few tries is the truest. */
const COST_TRIES = 4;

/** Real ms for each simulated second, timed from one tick of the clock to a later one. */
function costOf(lane: Lane): number {
  const before = performance.now();
  let start = before;
  while (start === before) start = performance.now();
  let spentMs = 0;
  for (
    let hasMore = true;
    hasMore && spentMs < COST_SAMPLE_MS;
    spentMs = performance.now() - start
  ) {
    for (let frame = 0; frame < 20; frame++) hasMore = lane.nextFrame();
  }
  return spentMs / lane.read().simulatedSeconds || Infinity;
}

export const costByStep: Study = function* (simulation, tools) {
  const bodies = matters("bodies", simulation.settings) ? COST_BODIES : 1;
  const series = simulation.lanes.map(({ label, index }) => ({
    label,
    lane: index,
    points: STEPS_MS.map((x) => ({ x, y: Infinity })),
  }));
  for (let tries = 0; tries < COST_TRIES; tries++) {
    for (const [index, options] of offStage(simulation).entries()) {
      for (const point of series[index]?.points ?? []) {
        const timed = {
          ...options,
          bodies,
          loop: "variable",
          fps: 1000 / point.x,
          seconds: 600,
        } as const;
        const lane = new tools.Lane(tools.sharedCore(), timed);
        point.y = Math.min(point.y, costOf(lane));
        lane.destroy();
        yield (tries + index / series.length) / COST_TRIES;
      }
    }
  }
  const label = `Measured cost (ms per second, ${counted(bodies, "body", "bodies")})`;
  return { x: STEP_AXIS, y: { label, log: true }, series, legend: false };
};

/** Studies share the page's frames, so they work in short turns. */
const TURN_MS = 3;

export function studyChart(
  plot: Plot,
  container: HTMLElement,
  tools: Tools,
  study: Study,
): LiveChart {
  const status = container.appendChild(h("span", { className: "status" }));
  let studied = "";
  let job: AbortController | undefined;
  const rest = () => {
    if (job) studied = "";
    job?.abort();
    job = undefined;
  };
  return {
    update(simulation) {
      // The scan draws a line at the lanes' frame rate. The other studies set their own rates, so
      // a change of `fps` need not run them again.
      const inputs = JSON.stringify(
        [offStage(simulation), simulation.lanes.map(({ label }) => label)],
        (key, value) => (key === "fps" && study !== scan ? undefined : value),
      );
      if (inputs === studied) return undefined;
      rest();
      studied = inputs;
      job = new AbortController();
      const { signal } = job;
      const onProgress = (share: number) =>
        status.replaceChildren(`Trying many step lengths: ${Math.round(100 * share)}%`);
      return finish(study(simulation, tools), { signal, onProgress }, TURN_MS).then(
        (data) => {
          if (signal.aborted) return;
          job = undefined;
          status.replaceChildren();
          plot.update(data);
        },
        (error) => signal.aborted || status.replaceChildren(messageOf(error)),
      );
    },
    rest,
    destroy() {
      rest();
      plot.destroy();
    },
  };
}
