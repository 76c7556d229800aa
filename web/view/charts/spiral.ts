// Frame length against time and, on request, the same loop on real work and real frames.
import type { Lane, Point } from "../../core/lane.js";
import type { Simulation } from "../../experiment/simulation.js";
import { h } from "../dom.js";
import { formatNumber } from "../format.js";
import type { Plot } from "./plot.js";
import { timeData } from "./time.js";
import type { LiveChart, Tools } from "./types.js";

/** The trial stops by itself at whichever comes first. */
const LONGEST_TRIAL_SECONDS = 4;
const LONGEST_FRAME_MS = 250;

const LABEL = "Try it for real";

/** The button sits beside the x axis's title, and is this many px taller than it. */
const ROOM_FOR_BUTTON = 12;

/** Each trial under the settings that it ran with, so that a saved picture of the run has it too. */
const trials = new WeakMap<object, { label: string; points: Point[] }>();

/** Steps a real crowd until the clock has moved on by `ms`, and returns the time that took. */
function work(crowd: Lane, ms: number): number {
  const start = performance.now();
  while (performance.now() - start < ms) if (!crowd.nextFrame()) crowd.rewind();
  return performance.now() - start;
}

export function spiralChart(
  plot: Plot,
  container: HTMLElement,
  { Lane, sharedCore }: Tools,
): LiveChart {
  const button = container.appendChild(
    h("button", { type: "button", className: "overlay", hidden: true }, LABEL),
  );
  let simulation: Simulation | undefined;
  let stop: (() => void) | undefined;

  function show(): void {
    if (!simulation) return;
    const real = trials.get(simulation.experiment.settings);
    const extra = real ? [{ ...real, lane: simulation.lanes.length }] : [];
    plot.update({ ...timeData(simulation, "frameMs", extra), roomBelow: ROOM_FOR_BUTTON });
  }

  function start({ settings, experiment }: Simulation): void {
    const { stepHz, stepCostMs, renderCostMs } = settings;
    const seconds = LONGEST_TRIAL_SECONDS;
    const loop = new Lane(
      sharedCore(),
      { scene: "race", display: "screen", loop: "accumulator", maxFrameMs: "off", stepHz, seconds },
      true,
    );
    const crowd = new Lane(sharedCore(), { scene: "swarm", bodies: 5000, seconds: 600 });
    let [first, last, spentMs] = [NaN, NaN, 0];
    let request = requestAnimationFrame(function onFrame(now) {
      if (now > last) loop.offerFrame(now - last);
      [first, last] = [first || now, now];
      const before = loop.read().steps;
      loop.advance((now - first) / 1000);
      const { steps, status } = loop.read();
      const dueMs = (steps - before) * stepCostMs + renderCostMs;
      const isOver = status !== "running" || dueMs > LONGEST_FRAME_MS;
      if (!isOver) spentMs += work(crowd, (steps - before) * stepCostMs);
      const measured = formatNumber(spentMs / (isOver ? before : steps) || 0);
      trials.set(experiment.settings, {
        label: `This machine, ${measured} ms a step`,
        points: loop.series("frameMs").slice(1),
      });
      if (isOver) return stop?.();
      work(crowd, renderCostMs);
      request = requestAnimationFrame(onFrame);
    });
    button.textContent = "Stop";
    stop = () => {
      cancelAnimationFrame(request);
      loop.destroy();
      crowd.destroy();
      stop = undefined;
      button.textContent = LABEL;
      show();
    };
  }

  button.onclick = () => (stop ? stop() : simulation && start(simulation));
  return {
    update(latest) {
      simulation = latest;
      button.hidden = false;
      show();
    },
    rest: () => stop?.(),
    destroy() {
      stop?.();
      plot.destroy();
    },
  };
}
