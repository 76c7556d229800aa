// Adds a lane that replays frames from a file.

import { resolve } from "../../core/settings.js";
import { type Experiment, LONGEST_LABEL } from "../../experiment/experiment.js";
import { h, messageOf } from "../../view/dom.js";
import { framesPicker } from "./frames-picker.js";
import type { Store } from "./store.js";
import { tool } from "./tool.js";

/** A link holds lengths to the microsecond, and must replay to the same bits. */
const asInLink = (ms: number): number => Math.round(1000 * ms) / 1000;

/** A capture of hours is watched in part: the run's length can then be raised by hand. */
const LONGEST_SECONDS = 120;

const secondsOf = (frames: Float64Array): number =>
  Math.floor(resolve({ frames }).seconds * 1000) / 1000;

/** The run grows to show the capture, and is never cut short for it. */
function withFrames(experiment: Experiment, frames: Float64Array, label: string): Experiment {
  const wanted = Math.min(secondsOf(frames), LONGEST_SECONDS);
  const seconds = Math.max(resolve(experiment.settings).seconds, wanted);
  const lanes = [...experiment.lanes, { frames, label: label.slice(0, LONGEST_LABEL) }];
  return { ...experiment, settings: { ...experiment.settings, seconds }, lanes };
}

export const framesTool = (store: Store): HTMLElement =>
  tool("Add a lane from your own game's frames", () => {
    const status = h("p", { role: "status", className: "note" });
    const picker = framesPicker((lengthsMs, label) => {
      try {
        const frames = lengthsMs.map(asInLink);
        store.change(withFrames(store.experiment, frames, label));
        const { lanes, settings } = store.experiment;
        status.textContent = `Added as lane ${lanes.length}. Its frames last ${secondsOf(frames)} s, and the run ${settings.seconds} s.`;
      } catch (error) {
        status.textContent = `Not added: ${messageOf(error)}.`;
      }
    });
    return [picker, status];
  });
