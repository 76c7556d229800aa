// Draws one of a figure's charts for a whole run, at a size that does not depend on the screen's.
import type { Simulation } from "../../experiment/simulation.js";
import { loadCharts } from "../../view/chart.js";
import { ChartSlot } from "../../view/chart-slot.js";
import { h } from "../../view/dom.js";
import { setTicking, type Tick } from "../../view/ticker.js";

/** The clocks chart plots the page's latest 60 frames, and needs two more to start from. */
const FRAMES_FOR_CLOCKS = 62;

function showFrames(slot: ChartSlot, count: number): Promise<void> {
  return new Promise((done) => {
    const tick: Tick = (frame) => {
      slot.tick(frame);
      if (--count > 0) return;
      setTicking(tick, false);
      done();
    };
    setTicking(tick, true);
  });
}

/** The canvas that `use` gets is gone once it returns. */
export async function drawChart(
  name: string,
  finished: Simulation,
  use: (canvas: HTMLCanvasElement) => void,
): Promise<void> {
  await loadCharts();
  const slot = new ChartSlot(name, window);
  const easel = document.body.appendChild(h("div", { className: "easel" }, slot.element));
  try {
    slot.show(finished);
    await slot.freshCanvas();
    if (name === "clocks") await showFrames(slot, FRAMES_FOR_CLOCKS);
    use(await slot.freshCanvas());
  } finally {
    slot.destroy();
    easel.remove();
  }
}
