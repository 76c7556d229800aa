// Draws an experiment: its labels, and each lane by its scene's art.
import type { Simulation } from "../experiment/simulation.js";
import { ARTS } from "../generated/arts.js";
import { Cameras } from "./cameras.js";
import { prefersStillness } from "./device.js";
import { ledgerNotes } from "./ledger-text.js";
import type { Box, Pen } from "./pen.js";
import { drawLabels, drawNotes, type Layout } from "./stage-labels.js";

const KEEP_TEXT_MS = 160;

export function describeStage(simulation: Simulation): string {
  const { readout, key } = ARTS[simulation.settings.scene];
  const results = simulation.lanes.map(
    (live) => `${live.label}: ${[readout(live), ...ledgerNotes(live)].join(", ")}.`,
  );
  return [...results, key(simulation)].join(" ");
}

export class Stage {
  readonly cameras = new Cameras();
  readonly #pen: Pen;
  #layout: Layout = { boxes: [], needsNotes: false };

  constructor(pen: Pen) {
    this.#pen = pen;
  }

  /** `isFleeting` says that another frame follows at once, so the text may be a little old. */
  draw(simulation: Simulation, footnote: string, isFleeting: boolean): void {
    const pen = this.#pen;
    const art = ARTS[simulation.settings.scene];
    if (pen.begin(isFleeting ? KEEP_TEXT_MS : 0))
      this.#layout = drawLabels(pen, simulation, art, footnote);
    // A large crowd takes many frames to reach the moment asked for, which would show as fast motion.
    if (simulation.isBehind && !isFleeting && prefersStillness()) return;
    this.cameras.move(performance.now());
    const easel = { pen, simulation, reach: this.cameras.reach };
    const isTogether = art.layout === "together";
    for (const group of isTogether ? [simulation.lanes] : simulation.lanes.map((live) => [live])) {
      const box = this.#layout.boxes[group[0]?.index ?? 0] as Box;
      if (box.width < 8 || box.height < 8) continue;
      pen.panel(box, () => {
        for (const live of group) art.draw(easel, live, box);
        for (const live of this.#layout.needsNotes ? group : [])
          drawNotes(pen, live, box, isTogether);
      });
    }
  }
}
