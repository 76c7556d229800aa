// The three switches of a game loop, for all lanes at once.

import { defaultsFor, type Key, matters } from "../../core/settings.js";
import {
  commonValue,
  type Experiment,
  type LaneOptions,
  laneSettings,
  withSetting,
} from "../../experiment/experiment.js";
import type { Settings } from "../../generated/schema.js";
import { h } from "../../view/dom.js";
import { form } from "./form.js";
import { type Store, withoutNames } from "./store.js";

interface Mechanism {
  name: string;
  help: string;
  keys: Key[];
  isOn(lane: Settings): boolean;
  /** What a lane becomes when the switch is thrown. */
  turn(isOn: boolean, lane: Settings): Partial<Settings>;
}

const hasAccumulator = (lane: Settings): boolean => matters("maxSteps", lane);

const hasCap = (lane: Settings): boolean =>
  hasAccumulator(lane) ? lane.maxFrameMs !== "off" : lane.loop === "capped";

const MECHANISMS: Mechanism[] = [
  {
    name: "Cap dt",
    help: "A long frame is cut short, and the rest of it dropped. Inject a hitch to see.",
    keys: ["dtCapMs", "maxFrameMs"],
    isOn: hasCap,
    turn: (isOn, lane) =>
      hasAccumulator(lane)
        ? { maxFrameMs: isOn ? defaultsFor().maxFrameMs : "off" }
        : { loop: isOn ? "capped" : lane.loop === "capped" ? "variable" : lane.loop },
  },
  {
    name: "Accumulator",
    help: "Frames pour time in, and fixed steps drain it. Slow motion shows it best.",
    keys: ["stepHz", "maxSteps", "presentation"],
    isOn: hasAccumulator,
    turn: (isOn, lane) =>
      isOn === hasAccumulator(lane) ? {} : { loop: isOn ? "accumulator" : "variable" },
  },
  {
    name: "Pause on visibilitychange",
    help: "Without it, the time you spend in another tab comes back as one frame.",
    keys: [],
    isOn: (lane) => lane.whenHidden === "pause",
    turn: (isOn) => ({ whenHidden: isOn ? "pause" : "run" }),
  },
];

/** Applies each lane's change, as one shared setting where they all end up the same. */
function turned(experiment: Experiment, change: (lane: Settings) => Partial<Settings>): Experiment {
  const changes = laneSettings(experiment).map(change);
  const lanes = experiment.lanes.map(
    (lane, index): LaneOptions => ({ ...lane, ...changes[index] }),
  );
  let result = { ...experiment, lanes };
  for (const key of new Set(changes.flatMap(Object.keys) as Key[])) {
    const value = commonValue(result, key);
    if (value !== undefined) result = withSetting(result, key, value);
  }
  return withoutNames(result);
}

export function mechanisms(store: Store): HTMLElement[] {
  return MECHANISMS.map(({ name, help, keys, isOn, turn }) => {
    const box = h("input", { type: "checkbox" });
    box.onchange = () => store.attempt(turned(store.experiment, (lane) => turn(box.checked, lane)));
    const fields = form(keys, (key, value) => store.setForAll(key, value));
    store.watch((experiment) => {
      const lanes = laneSettings(experiment);
      box.checked = lanes.every(isOn);
      box.indeterminate = !box.checked && lanes.some(isOn);
      fields.element.hidden = keys.length === 0 || !lanes.some(isOn);
      fields.show(lanes.filter(isOn));
    });
    const note = h("p", { className: "note" }, help);
    return h(
      "div",
      { className: "mechanism stack" },
      h("label", {}, box, name),
      note,
      fields.element,
    );
  });
}
