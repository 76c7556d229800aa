// Adds a lane that replays frames from a file.

import { resolve } from "../../core/settings.js";
import { type Experiment, LONGEST_LABEL } from "../../experiment/experiment.js";
import { explainByLabel } from "../../experiment/explain.js";
import { h } from "../../view/dom.js";
import { framesPicker } from "./frames-picker.js";
import { RECORDING_SECONDS, type Store } from "./store.js";
import { tool } from "./tool.js";

/** A link holds lengths to the microsecond. The lane gets the same, so both give one result. */
const asInLink = (ms: number): number => Math.round(1000 * ms) / 1000;

const secondsOf = (frames: Float64Array): number =>
  Math.floor(resolve({ frames }).seconds * 1000) / 1000;

/** A longer capture lengthens the run, up to 120 s. A shorter one leaves its length alone. */
function withFrames(experiment: Experiment, frames: Float64Array, label: string): Experiment {
  const wanted = Math.min(secondsOf(frames), RECORDING_SECONDS);
  const seconds = Math.max(resolve(experiment.settings).seconds, wanted);
  const lanes = [...experiment.lanes, { frames, label: label.slice(0, LONGEST_LABEL) }];
  return { ...experiment, settings: { ...experiment.settings, seconds }, lanes };
}

export const framesTool = (store: Store): HTMLElement =>
  tool("Add a lane from your own game's frames", () => {
    const status = h("p", { role: "status", className: "note" });
    store.onReplaced(() => status.replaceChildren());
    const picker = framesPicker((lengthsMs, label) => {
      try {
        const frames = lengthsMs.map(asInLink);
        store.change(withFrames(store.experiment, frames, label));
        const { lanes, settings } = store.experiment;
        status.textContent = `Added as lane ${lanes.length}. Its frames last ${secondsOf(frames)} s, and the run ${settings.seconds} s.`;
      } catch (error) {
        status.textContent = `Not added: ${explainByLabel(error)}.`;
      }
    });
    return [picker, status];
  });
