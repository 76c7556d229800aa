// An experiment is a few lanes side by side, with how to show them. It is plain data.

import { InputError } from "../core/errors.js";
import {
  KEYS,
  type Key,
  matters,
  type Options,
  resolve,
  unitIn,
  type Value,
} from "../core/settings.js";
import { PARAMS, type Settings } from "../generated/schema.js";

export interface LaneOptions extends Options {
  /** Replaces the name made from what sets this lane apart. */
  label?: string;
}

/** A button or a setting under the stage. A setting may narrow what it offers. */
export interface ControlSpec {
  name: string;
  options?: string[];
  range?: [min: number, max: number];
}

export interface View {
  charts: string[];
  controls: ControlSpec[];
  /** Playback speed: 0.1 is slow motion. */
  rate: number;
  /** A race wraps round after this many seconds, to spread its frames out. 0 shows it whole. */
  lap: number;
}

/** From this ms on, these keys are held: 1 left, 2 right, 4 jump. */
export type KeyChange = [ms: number, keys: number];

export interface Experiment extends Partial<View> {
  preset?: string;
  /** What all lanes share. */
  settings: Partial<Settings>;
  /** What each lane has instead. */
  lanes: LaneOptions[];
  input?: KeyChange[];
}

export const MOST_LANES = 8;
export const LONGEST_LABEL = 80;

export function checkLaneCount(count: number): void {
  if (count < 1 || count > MOST_LANES) {
    throw new InputError(`lanes must list 1 to ${MOST_LANES} lanes, not ${count}`);
  }
}

/** Lanes share one stage and one timeline, so these cannot differ between them. */
export const SHARED_ONLY: Key[] = ["scene", "seconds"];

export function laneOptions({ settings, lanes }: Experiment): Options[] {
  const { seconds } = resolve(settings);
  return lanes.map(({ label: _, ...own }) => ({
    ...settings,
    ...(own.frames && { display: "recorded" }),
    ...own,
    seconds,
  }));
}

export const laneSettings = (experiment: Experiment): Settings[] =>
  laneOptions(experiment).map(resolve);

/** The value that every lane has, if they agree. */
export function commonValue(experiment: Experiment, key: Key): Value | undefined {
  const values = new Set(laneSettings(experiment).map((settings) => settings[key]));
  return values.size === 1 ? [...values][0] : undefined;
}

/** Gives every lane this value. */
export function withSetting(experiment: Experiment, key: Key, value: Value): Experiment {
  return {
    ...experiment,
    settings: { ...experiment.settings, [key]: value },
    lanes: experiment.lanes.map(({ [key]: _, ...rest }) => rest),
  };
}

/** A setting's value as a lane's name gives it: "30 fps", "Paced" or "Gravity 1 m/s²". */
export function settingInWords(key: Key, settings: Settings): string {
  const { options, label, unit } = PARAMS[key];
  const value = settings[key];
  if (options) return value === "modelled" ? "" : (options[value] as string);
  const amount =
    typeof value === "number" ? `${+value.toPrecision(6)} ${unitIn(settings.scene, unit)}` : value;
  return key === "fps" ? amount : `${label} ${amount}`.trim();
}

const keysThatDiffer = (lanes: Settings[]): Key[] =>
  KEYS.filter(
    (key) => new Set(lanes.filter((it) => matters(key, it)).map((it) => it[key])).size > 1,
  );

const wordsFor = (keys: Key[], lane: Settings): string[] =>
  keys
    .filter((key) => matters(key, lane))
    .map((key) => settingInWords(key, lane))
    .filter(Boolean);

/** Namesakes gain the settings that tell them apart or, if there are none, a number. */
function distinct(names: string[], lanes: Settings[]): string[] {
  const taken = new Set<string>();
  return names.map((name, index) => {
    const namesakes = lanes.filter((_, other) => names[other] === name);
    const words = wordsFor(keysThatDiffer(namesakes), lanes[index] as Settings);
    const full = [name, ...words.filter((word) => !name.includes(word))].join(", ");
    let unique = full;
    for (let count = 2; taken.has(unique); count++) unique = `${full} (${count})`;
    taken.add(unique);
    return unique;
  });
}

/** Names each lane by its label, or else by what sets it apart. No two names are the same. */
export function laneLabels(experiment: Experiment): string[] {
  const all = laneSettings(experiment);
  const differing = keysThatDiffer(all);
  const keys = new Set<Key>(differing.length > 0 ? differing : ["display"]);
  if (keys.has("display")) keys.add("fps");
  const names = all.map((settings, index) => {
    const { label, frames } = experiment.lanes[index] as LaneOptions;
    // A recording's name is not shown while its lane is set to another display.
    const isLabelled = label && (!frames || settings.display === "recorded");
    return isLabelled ? label : wordsFor([...keys], settings).join(", ") || `Lane ${index + 1}`;
  });
  return distinct(names, all);
}
