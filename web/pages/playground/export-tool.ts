// Every frame of every lane as CSV, and the charts as pictures.

import { InputError } from "../../core/errors.js";
import { type Control, finish } from "../../core/run.js";
import { resolve } from "../../core/settings.js";
import type { LiveLane, Simulation } from "../../experiment/simulation.js";
import { csvLines } from "../../text/csv.js";
import { h } from "../../view/dom.js";
import type { Figure } from "../../view/figure.js";
import { download, downloadCanvas } from "../parts/download.js";
import { drawChart } from "./chart-picture.js";
import type { Store } from "./store.js";
import { jobButton, tool } from "./tool.js";

/** What a spreadsheet can open. */
const MOST_ROWS = 1_000_000;

/** The page has a turn this often while an export is worked out. */
const TURN_MS = 8;

function framesIn({ options: { frames }, settings: { fps, seconds } }: LiveLane): number {
  return frames
    ? frames.length * Math.min(seconds / resolve({ frames }).seconds, 1)
    : fps * seconds;
}

function* samplesCsv({ lanes, settings }: Simulation): Generator<number, Blob[]> {
  const frames = lanes.reduce((sum, live) => sum + framesIn(live), 0);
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

function* runToEnd(run: Simulation): Generator<number, void> {
  run.seek(Infinity);
  while (run.isBehind) {
    run.work(() => false);
    const done = run.lanes.reduce((sum, { reading }) => sum + reading.seconds, 0);
    yield done / run.lanes.length / run.seconds;
  }
}

export const exportTool = (store: Store, figure: Figure): HTMLElement =>
  tool("Export samples and charts", () => {
    /** Each export replays a copy, so the run on the stage goes on undisturbed. */
    const exporter = (label: string, save: (run: Simulation, control: Control) => Promise<void>) =>
      jobButton(label, async (control) => {
        const run = figure.player.simulation?.copy();
        if (run) await save(run, control).finally(() => run.destroy());
      }).element;
    const csv = exporter("Save every frame as CSV", async (run, control) => {
      download("samples.csv", await finish(samplesCsv(run), control, TURN_MS), "text/csv");
    });
    const picture = (name: string) =>
      exporter(`Save the ${name.replaceAll("-", " ")} chart as PNG`, async (run, control) => {
        await finish(runToEnd(run), control, TURN_MS);
        await drawChart(name, run, (canvas) => {
          control.signal?.throwIfAborted();
          downloadCanvas(`${name}.png`, canvas);
        });
      });
    const pictures = h("span", { className: "row" });
    store.watch(() => pictures.replaceChildren(...figure.charts.map(({ name }) => picture(name))));
    const note =
      "Each holds the whole run. Where this screen has not yet got, its usual frame stands in.";
    return [h("div", { className: "row" }, csv, pictures), h("p", { className: "note" }, note)];
  });
