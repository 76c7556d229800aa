// The three switches of a game loop, for all lanes at once.

import { type Key, matters } from "../../core/settings.js";
import {
  commonValue,
  type Experiment,
  type LaneOptions,
  laneSettings,
  withSetting,
} from "../../experiment/experiment.js";
import type { Settings } from "../../generated/schema.js";
import { h } from "../../view/dom.js";
import type { Player } from "../../view/player.js";
import { form } from "./form.js";
import { longFrames } from "./long-frames.js";
import type { Store } from "./store.js";
import { withTrueNames } from "./true-names.js";

interface Mechanism {
  name: string;
  help: string;
  keys: Key[];
  isOn(lane: Settings): boolean;
  /** The changes to a lane that has it off. They must leave the other two switches as they are. */
  turnOn(lane: Settings): Partial<Settings>;
  turnOff(lane: Settings): Partial<Settings>;
}

const hasAccumulator = (lane: Settings): boolean => matters("maxSteps", lane);

const hasCap = (lane: Settings): boolean =>
  hasAccumulator(lane) ? lane.maxFrameMs !== "off" : lane.loop === "capped";

// A lane has two caps: `dtCapMs` without an accumulator, and `maxFrameMs` with one. The switches
// treat them as one. Its value rests in `dtCapMs` whenever `maxFrameMs` is not in use.
const restingCap = ({ maxFrameMs }: Settings) =>
  maxFrameMs === "off" ? {} : { dtCapMs: maxFrameMs };

const CAP: Mechanism = {
  name: "Cap dt",
  help: "Cuts a long frame short, and drops the rest.",
  keys: ["dtCapMs", "maxFrameMs"],
  isOn: hasCap,
  turnOn: (lane) => (hasAccumulator(lane) ? { maxFrameMs: lane.dtCapMs } : { loop: "capped" }),
  turnOff: (lane) =>
    hasAccumulator(lane) ? { maxFrameMs: "off", ...restingCap(lane) } : { loop: "variable" },
};

const ACCUMULATOR: Mechanism = {
  name: "Accumulator",
  help: "Frames pour time in, and fixed steps drain it. Slow motion shows it best.",
  keys: ["stepHz", "maxSteps", "presentation"],
  isOn: hasAccumulator,
  turnOn: (lane) => ({ loop: "accumulator", maxFrameMs: hasCap(lane) ? lane.dtCapMs : "off" }),
  turnOff: (lane) => ({ loop: hasCap(lane) ? "capped" : "variable", ...restingCap(lane) }),
};

const PAUSE: Mechanism = {
  name: "Pause on visibilitychange",
  help: "Without it, the time you spend in another tab comes back as one frame.",
  keys: [],
  isOn: (lane) => lane.whenHidden === "pause",
  turnOn: () => ({ whenHidden: "pause" }),
  turnOff: () => ({ whenHidden: "run" }),
};

/** Whether a lane's loop does more with a frame than pass its length on. */
export const reshapesFrames = (lane: Settings): boolean => hasCap(lane) || hasAccumulator(lane);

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
  return withTrueNames(experiment, result);
}

function switchFor(store: Store, mechanism: Mechanism, ...more: HTMLElement[]): HTMLElement {
  const { name, help, keys, isOn, turnOn, turnOff } = mechanism;
  const box = h("input", { type: "checkbox" });
  const turn = (lane: Settings) =>
    isOn(lane) === box.checked ? {} : (box.checked ? turnOn : turnOff)(lane);
  box.onchange = () => store.attempt(turned(store.experiment, turn));
  const fields = form(keys, (key, value) => store.setForAll(key, value));
  store.watch((experiment) => {
    const lanes = laneSettings(experiment);
    box.checked = lanes.every(isOn);
    box.indeterminate = !box.checked && lanes.some(isOn);
    fields.element.hidden = keys.length === 0 || !lanes.some(isOn);
    fields.show(lanes.filter(isOn));
  });
  const [label, note] = [h("label", {}, box, name), h("p", { className: "note" }, help)];
  return h("div", { className: "mechanism stack" }, label, note, fields.element, ...more);
}

export const mechanisms = (store: Store, player: Player): HTMLElement[] => [
  switchFor(store, CAP, longFrames(store, player)),
  switchFor(store, ACCUMULATOR),
  switchFor(store, PAUSE),
];
