// Every frame of every lane as CSV, and the charts as pictures.

import { InputError } from "../../core/errors.js";
import { finish } from "../../core/run.js";
import type { Simulation } from "../../experiment/simulation.js";
import { csvLines } from "../../text/csv.js";
import { h } from "../../view/dom.js";
import type { Figure } from "../../view/figure.js";
import { download, downloadCanvas } from "../parts/download.js";
import type { Store } from "./store.js";
import { jobButton, tool } from "./tool.js";

/** What a spreadsheet can open. */
const MOST_ROWS = 1_000_000;

/** Replays what is on the stage, with its hitches and this screen's frames, without touching it. */
function* samplesCsv(onStage: Simulation): Generator<number, Blob[]> {
  const { lanes, settings } = onStage.copy();
  const frames = lanes.reduce(
    (sum, one) => sum + (one.options.frames?.length ?? one.settings.fps * settings.seconds),
    0,
  );
  if (frames > MOST_ROWS) {
    throw new InputError(
      `These lanes have ${Math.round(frames)} frames and the limit is ${MOST_ROWS}. timestep-lab run --csv has none.`,
    );
  }
  let share = 0;
  function* rows() {
    for (const { lane, label, index } of lanes) {
      do {
        const reading = lane.read();
        share = (index + reading.seconds / settings.seconds) / lanes.length;
        yield { lane: label, ...reading };
      } while (lane.nextFrame());
    }
  }
  const [parts, batch]: [Blob[], string[]] = [[], []];
  for (const line of csvLines(rows())) {
    if (batch.push(line) === 5000) parts.push(new Blob(batch.splice(0)));
    yield share;
  }
  return [...parts, new Blob(batch)];
}

export const exportTool = (store: Store, figure: Figure): HTMLElement =>
  tool("Export samples and charts", () => {
    const csv = jobButton("Save every frame as CSV", async (control) => {
      const { simulation } = figure.player;
      if (simulation)
        download("samples.csv", await finish(samplesCsv(simulation), control, 8), "text/csv");
    });
    const pictures = h("span", { className: "row" });
    store.watch(() => {
      const buttons = figure.charts.map((chart) =>
        jobButton(`Save the ${chart.name.replaceAll("-", " ")} chart as PNG`, async () => {
          downloadCanvas(`${chart.name}.png`, await chart.freshCanvas());
        }),
      );
      pictures.replaceChildren(...buttons);
    });
    const note =
      "Modelled lanes are exported to the end of the run, and this screen as far as it has got.";
    return [h("div", { className: "row" }, csv, pictures), h("p", { className: "note" }, note)];
  });
