// Charts that run the lanes again, off stage, at many step lengths.
import type { Result } from "../../core/run.js";
import { matters, type Options } from "../../core/settings.js";
import type { Simulation } from "../../core/simulation.js";
import type { Sweep } from "../../core/sweep.js";
import { SCENES } from "../../generated/schema.js";
import type { Tools } from "../chart-slot.js";
import { h, messageOf } from "../dom.js";
import type { LiveChart } from "./live.js";
import type { Plot, PlotData, Series } from "./plot.js";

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
  tools: Tools,
  plan: Sweep,
  height: (result: Result, lane: number) => number,
): Generator<number, Series[]> {
  const rows = yield* tools.sweepInSlices({}, { ...plan, lanes: offStage(simulation) });
  return simulation.lanes.map(({ label, index }) => ({
    label,
    lane: index,
    points: rows.map(({ value, results }) => ({
      x: 1000 * (plan.key === "fps" ? 1 / (value as number) : (value as number)),
      y: height(results[index] as Result, index),
    })),
  }));
}

/** The frame lengths at which each lane tunnels. */
export const scan: Study = function* (simulation, tools) {
  const { lanes } = simulation;
  const row = (lane: number) => lanes.length - 1 - lane;
  const values = Array.from({ length: 490 }, (_, index) => 1000 / (5.5 + index / 2));
  const bands = yield* sweepLanes(simulation, tools, { key: "fps", values }, (result, lane) =>
    result.tunnelled ? row(lane) : NaN,
  );
  const names = lanes.map(({ label }) => label.slice(0, 16)).reverse();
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
    series: [...bands.map((band): Series => ({ ...band, style: "band" })), now],
    legend: false,
  };
};

/** Whole rates, so that every run is a whole number of steps. */
const STEP_LENGTHS = [10, 15, 20, 30, 45, 60, 90, 120, 180, 240, 360, 500, 750, 1000].map(
  (hz) => 1 / hz,
);
const STEP_AXIS = { label: `${STEP}, log scale`, log: true, min: 1, max: 100 };

export const errorByStep: Study = function* (simulation, tools) {
  const plan: Sweep = { key: "dt", values: STEP_LENGTHS };
  const series = yield* sweepLanes(simulation, tools, plan, ({ error }) => Math.abs(error) || NaN);
  const label = `Error at the end (${SCENES[simulation.settings.scene].unit}), log scale`;
  return { x: STEP_AXIS, y: { label, log: true }, series, legend: false };
};

const COST_BODIES = 2000;

/** Long enough for a clock that ticks once a millisecond. */
const COST_SAMPLE_MS = 5;

export const costByStep: Study = function* (simulation, { Lane, sharedCore }) {
  const bodies = matters("bodies", simulation.settings) ? COST_BODIES : 1;
  const series = simulation.lanes.map(
    ({ label, index }): Series => ({ label, lane: index, points: [] }),
  );
  const steps = STEP_LENGTHS.filter((_, index) => index % 2 === 1);
  for (const [done, dt] of steps.entries()) {
    for (const [index, options] of offStage(simulation).entries()) {
      const lane = new Lane(sharedCore(), {
        ...options,
        bodies,
        loop: "variable",
        fps: 1 / dt,
        seconds: 600,
      });
      const start = performance.now();
      let spentMs = 0;
      for (
        let hasMore = true;
        hasMore && spentMs < COST_SAMPLE_MS;
        spentMs = performance.now() - start
      ) {
        for (let frame = 0; frame < 50; frame++) hasMore = lane.nextFrame();
      }
      series[index]?.points.push({
        x: 1000 * dt,
        y: spentMs / lane.read().simulatedSeconds || NaN,
      });
      lane.destroy();
      yield done / steps.length;
    }
  }
  const label = `Cost here of a simulated second, ${bodies} bodies (ms), log scale`;
  return { x: STEP_AXIS, y: { label, log: true }, series, legend: false };
};

/** Studies share the page's frames, so they work in short turns. */
const TURN_MS = 4;

export function studyChart(
  plot: Plot,
  container: HTMLElement,
  tools: Tools,
  study: Study,
): LiveChart {
  const status = container.appendChild(h("span", { className: "overlay" }));
  let studied = "";
  let job: AbortController | undefined;
  const rest = () => {
    if (job) studied = "";
    job?.abort();
    job = undefined;
  };
  return {
    update(simulation) {
      // Only the scan marks the frame rate; the others replace it.
      const inputs = JSON.stringify(
        [offStage(simulation), simulation.lanes.map(({ label }) => label)],
        (key, value) => (key === "fps" && study !== scan ? undefined : value),
      );
      if (inputs === studied) return undefined;
      rest();
      studied = inputs;
      job = new AbortController();
      const { signal } = job;
      const onProgress = (share: number) => status.replaceChildren(`${Math.round(100 * share)}%`);
      return tools.finish(study(simulation, tools), { signal, onProgress }, TURN_MS).then(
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
