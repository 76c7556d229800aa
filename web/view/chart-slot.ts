// The space for one chart. Chart.js is fetched, and the chart kept fresh, only while it is in view.
import { Lane } from "../core/lane.js";
import { runInSlices } from "../core/run.js";
import { sharedCore } from "../core/wasm.js";
import type { Simulation } from "../experiment/simulation.js";
import { createClock, type Frame } from "../loop/index.js";
import { loadCharts } from "./chart.js";
import type { LiveChart, Tools } from "./charts/types.js";
import { claimFrame } from "./chores.js";
import { h, messageOf, type View } from "./dom.js";

const TOOLS: Tools = { Lane, runInSlices, sharedCore, createClock };

/** A redraw costs 4 to 8 ms, so all the charts on a page take turns, one every 180 ms. */
const TURN_MS = 180;
const RETRY_MS = 6;

const waiting = new Set<ChartSlot>();
let isTakingTurns = false;

export class ChartSlot {
  readonly element = h("div", { className: "chart", part: "chart" });
  readonly name: string;
  readonly #sightings: IntersectionObserver;
  #chart: LiveChart | undefined;
  #simulation: Simulation | undefined;
  #isInView = false;

  /** `view` is the window that the chart will be in. */
  constructor(name: string, view: View = window) {
    this.name = name;
    this.#sightings = new view.IntersectionObserver((entries) => {
      this.#isInView = entries.at(-1)?.isIntersecting ?? false;
      if (!this.#isInView) {
        this.#chart?.rest?.();
        waiting.delete(this);
      }
      if (this.#isInView && !this.#chart) void this.#mount();
      this.invalidate();
    });
    this.#sightings.observe(this.element);
  }

  /** The chart as it should be now, whether or not it is in view. */
  async freshCanvas(): Promise<HTMLCanvasElement> {
    await this.#mount();
    if (this.#simulation) await this.#chart?.update(this.#simulation);
    return this.element.querySelector("canvas") as HTMLCanvasElement;
  }

  show(simulation: Simulation): void {
    this.#chart?.rest?.();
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
    if (!isTakingTurns) setTimeout(ChartSlot.#takeTurn);
    isTakingTurns = true;
  }

  destroy(): void {
    this.#sightings.disconnect();
    this.#isInView = false;
    this.#simulation = undefined;
    this.#chart?.destroy();
    this.element.remove();
    waiting.delete(this);
  }

  static #takeTurn(): void {
    const [slot] = waiting;
    isTakingTurns = slot !== undefined;
    if (!slot) return;
    const isFree = claimFrame();
    setTimeout(ChartSlot.#takeTurn, isFree ? TURN_MS : RETRY_MS);
    if (!isFree) return;
    waiting.delete(slot);
    if (slot.#simulation) slot.#chart?.update(slot.#simulation);
  }

  async #mount(): Promise<void> {
    try {
      const { liveChart } = await loadCharts();
      if (!this.#simulation || this.#chart) return;
      this.element.replaceChildren();
      this.#chart = liveChart(this.name, this.element, TOOLS);
      this.invalidate();
    } catch (error) {
      this.element.replaceChildren(h("p", { className: "problem" }, messageOf(error)));
    }
  }
}
