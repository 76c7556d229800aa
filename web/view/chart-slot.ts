// The space for one chart. Chart.js is fetched, and the chart kept fresh, only while it is in view.
import { Lane } from "../core/lane.js";
import { finish, run } from "../core/run.js";
import type { Simulation } from "../core/simulation.js";
import { sweepInSlices } from "../core/sweep.js";
import { sharedCore } from "../core/wasm.js";
import { createClock, type Frame } from "../loop/index.js";
import { loadCharts } from "./chart.js";
import type { LiveChart } from "./charts/live.js";
import { h, messageOf } from "./dom.js";

/** The chart script has no core of its own, and borrows this one. */
const TOOLS = { Lane, run, finish, sweepInSlices, sharedCore, createClock };

export type Tools = typeof TOOLS;

/** One chart on the whole page is redrawn this often, so no frame pays for two. */
const TURN_MS = 125;

const waiting = new Set<ChartSlot>();
let timer: ReturnType<typeof setTimeout> | undefined;

export class ChartSlot {
  readonly element = h("div", { className: "chart", part: "chart" });
  readonly name: string;
  readonly #sightings = new IntersectionObserver((entries) => {
    this.#isInView = entries.at(-1)?.isIntersecting ?? false;
    if (!this.#isInView) this.#chart?.rest?.();
    if (this.#isInView && !this.#chart) void this.#mount();
    this.invalidate();
  });
  #chart: LiveChart | undefined;
  #simulation: Simulation | undefined;
  #isInView = false;

  constructor(name: string) {
    this.name = name;
    this.#sightings.observe(this.element);
  }

  get canvas(): HTMLCanvasElement | null {
    return this.element.querySelector("canvas");
  }

  show(simulation: Simulation): void {
    this.#simulation = simulation;
    this.invalidate();
  }

  tick(frame: Frame): void {
    this.#chart?.tick?.(frame);
    this.invalidate();
  }

  invalidate(): void {
    if (!this.#isInView || !this.#chart) return;
    waiting.add(this);
    timer ??= setTimeout(ChartSlot.#takeTurn);
  }

  destroy(): void {
    this.#sightings.disconnect();
    this.#isInView = false;
    this.#chart?.destroy();
    this.element.remove();
    waiting.delete(this);
  }

  static #takeTurn(): void {
    const [slot] = waiting;
    timer = slot && setTimeout(ChartSlot.#takeTurn, TURN_MS);
    if (!slot) return;
    waiting.delete(slot);
    if (slot.#simulation && slot.#isInView) slot.#chart?.update(slot.#simulation);
  }

  async #mount(): Promise<void> {
    try {
      const { liveChart } = await loadCharts();
      if (!this.#isInView || this.#chart) return;
      this.element.replaceChildren();
      this.#chart = liveChart(this.name, this.element, TOOLS);
      this.invalidate();
    } catch (error) {
      this.element.replaceChildren(h("p", { className: "problem" }, messageOf(error)));
    }
  }
}
