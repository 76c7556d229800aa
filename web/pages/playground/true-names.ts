// Keeps lanes' labels true as their settings are edited.
import { KEYS, type Key, matters } from "../../core/settings.js";
import { fromAttributes } from "../../experiment/attributes.js";
import {
  type Experiment,
  LONGEST_LABEL,
  laneSettings,
  settingInWords,
} from "../../experiment/experiment.js";
import type { Settings } from "../../generated/schema.js";

const inForce = (key: Key, lane: Settings) => (matters(key, lane) ? lane[key] : undefined);

/** A label such as "No cap" may stand for the loop, or for anything that lanes set for themselves. */
function keysThatLabelsMayName(before: Experiment, after: Experiment): Key[] {
  const presetLanes = before.preset ? fromAttributes({ preset: before.preset }).lanes : [];
  const lanes = [...presetLanes, ...before.lanes, ...after.lanes];
  return KEYS.filter((key) => key === "loop" || lanes.some((lane) => key in lane));
}

/** "Firefox recording, paced" becomes "Firefox recording, Capped dt". */
function reworded(label: string, changed: Key[], was: Settings, is: Settings): string {
  const parts = label.split(", ").map((part) => {
    const key = changed.find((it) => settingInWords(it, was).toLowerCase() === part.toLowerCase());
    return key ? settingInWords(key, is) : part;
  });
  return parts.join(", ").slice(0, LONGEST_LABEL);
}

/**
 * `after` is `before` with the same lanes, edited. A lane whose label may have become false loses
 * it, and is then named by its settings. A recording keeps the part that says where it came from.
 */
export function withTrueNames(before: Experiment, after: Experiment): Experiment {
  const keys = keysThatLabelsMayName(before, after);
  const [old, now] = [laneSettings(before), laneSettings(after)];
  const lanes = after.lanes.map((lane, index) => {
    const [was, is] = [old[index] as Settings, now[index] as Settings];
    const changed = keys.filter((key) => inForce(key, was) !== inForce(key, is));
    const { label, ...unnamed } = lane;
    if (!label || changed.length === 0) return lane;
    return lane.frames ? { ...lane, label: reworded(label, changed, was, is) } : unnamed;
  });
  return { ...after, lanes };
}
