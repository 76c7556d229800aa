import { nextTurn } from "../../core/run.js";
import { loadCharts, type Plot, type PlotData } from "../../view/chart.js";
import { h, messageOf } from "../../view/dom.js";

/** A chart's place on the page, held from the start and filled once Chart.js has loaded. */
export class ChartBox {
  readonly element = h("div", { className: "chart" });
  #plot: Plot | undefined;

  async show(data: PlotData): Promise<void> {
    try {
      const { Plot } = await loadCharts();
      // Each chart is drawn in its own task, so that the page can paint between them.
      await nextTurn();
      if (!this.element.isConnected) return;
      this.#plot ??= new Plot(this.element);
      this.#plot.update(data);
    } catch (error) {
      this.element.replaceChildren(h("p", { className: "problem" }, messageOf(error)));
    }
  }

  destroy(): void {
    this.#plot?.destroy();
  }
}
