import { nextTurn } from "../../core/run.js";
import { loadCharts, type Plot, type PlotData } from "../../view/chart.js";
import { h, messageOf } from "../../view/dom.js";

/** A chart's place on the page, held from the start and filled once Chart.js has loaded. */
export class ChartBox {
  readonly element = h("div", { className: "chart" });
  #plot: Plot | undefined;
  /** What is still to be drawn. Two calls' timers can fire out of order, and the later data must win. */
  #waiting: PlotData | undefined;

  async show(data: PlotData): Promise<void> {
    this.#waiting = data;
    try {
      const { Plot } = await loadCharts();
      // Each chart is drawn in its own task, so that the page can paint between them.
      await nextTurn();
      if (!this.element.isConnected || !this.#waiting) return;
      this.#plot ??= new Plot(this.element);
      this.#plot.update(this.#waiting);
      this.#waiting = undefined;
    } catch (error) {
      this.element.replaceChildren(h("p", { className: "problem" }, messageOf(error)));
    }
  }

  destroy(): void {
    this.#plot?.destroy();
  }
}
