// Reads an experiment from text: an element's attributes, a link's keys and a preset are all this.

import { InputError, quote } from "../core/errors.js";
import { FIELD_KEYS } from "../core/reading.js";
import {
  camel,
  isKey,
  KEYS,
  type Key,
  kebab,
  oneOf,
  parseNumber,
  parseValue,
  unknownKey,
  type Value,
} from "../core/settings.js";
import { FIELDS, PARAMS } from "../generated/schema.js";
import { unpackFrames } from "../text/frame-text.js";
import {
  type ControlSpec,
  checkLaneCount,
  type Experiment,
  type KeyChange,
  type LaneOptions,
  LONGEST_LABEL,
  SHARED_ONLY,
  withSetting,
} from "./experiment.js";
import { PRESETS } from "./presets.js";
import { BUTTONS, SPECIAL_CHARTS } from "./vocabulary.js";

export type Attributes = Record<string, string>;

const OWN_NAMES = ["preset", "lanes", "charts", "controls", "rate", "lap", "input"];
const SETTING_NAMES = KEYS.map(kebab);

export const ATTRIBUTE_NAMES: string[] = [...OWN_NAMES, ...SETTING_NAMES];

export const CHART_NAMES: string[] = [
  ...SPECIAL_CHARTS,
  ...FIELD_KEYS.filter((key) => ["NUMBER", "MAYBE"].includes(FIELDS[key].shape)).map(kebab),
];

export const LONGEST_TEXT = 1_000_000;

function numberIn(key: string, text: string, min: number, max: number): number {
  const value = parseNumber(text);
  if (value >= min && value <= max) return value;
  throw new InputError(`${key} must be a number from ${min} to ${max}, not ${quote(text)}`);
}

function list(text: string, separator: string | RegExp = /[\s,]+/): string[] {
  const items = text.split(separator).map((item) => item.trim());
  return items.filter((item) => item && item !== "none");
}

function splitPair(text: string): [name: string, value: string] {
  const [name = "", ...rest] = text.split(":");
  return [name.trim(), rest.join(":").trim()];
}

/** Only the separators and the percent sign are escaped in a label, so any other text is itself. */
const unescapeLabel = (text: string): string =>
  text.replace(/%(25|2C|3B)/gi, decodeURIComponent).slice(0, LONGEST_LABEL);

type Pair = ReturnType<typeof splitPair>;

/** Each lane's pairs. A lane cannot have two frame rates, so `fps:30, fps:60` is two lanes. */
function pairsByLane(text: string): Pair[][] {
  return list(text, ";").flatMap((part) => {
    let lane: Pair[] = [];
    const lanes = [lane];
    for (const pair of list(part === "default" ? "" : part, ",").map(splitPair)) {
      const key = camel(pair[0]);
      if (!isKey(key) && key !== "label" && key !== "frames") {
        throw unknownKey(pair[0], ["label", "frames", ...SETTING_NAMES]);
      }
      if (lane.some(([name]) => camel(name) === key)) {
        lane = [];
        lanes.push(lane);
      }
      lane.push(pair);
    }
    return lanes;
  });
}

function parseLane(pairs: Pair[]): LaneOptions {
  const lane: Record<string, unknown> = {};
  for (const [name, value] of pairs) {
    const key = camel(name);
    if (!isKey(key)) lane[key] = key === "label" ? unescapeLabel(value) : unpackFrames(value);
    else if (SHARED_ONLY.includes(key)) throw new InputError(`${key} cannot differ between lanes`);
    else lane[key] = parseValue(key, value);
  }
  return lane;
}

function parseLanes(text: string): LaneOptions[] {
  const lanes = pairsByLane(text);
  checkLaneCount(lanes.length);
  return lanes.map(parseLane);
}

/**
 * The attributes that change when a reader uses a setting's control. A lane keeps a value of its
 * own, unless every lane has one: the control would then do nothing.
 */
export function changedByControl({ lanes = "" }: Attributes, key: Key, value: Value): Attributes {
  const changed = { [kebab(key)]: `${value}` };
  const all = pairsByLane(lanes);
  const isOwn = ([name]: Pair) => camel(name) === key;
  if (all.length === 0 || !all.every((pairs) => pairs.some(isOwn))) return changed;
  const textOf = (pairs: Pair[]) => pairs.flatMap((it) => (isOwn(it) ? [] : it.join(":"))).join();
  return { ...changed, lanes: all.map((pairs) => textOf(pairs) || "default").join(";") };
}

function parseControl(text: string): ControlSpec {
  const [given, offer] = splitPair(text);
  const name = oneOf("each of controls", given, [...BUTTONS, ...SETTING_NAMES]);
  const key = camel(name);
  if (!offer || !isKey(key)) return { name };
  const { options, min = 0, max = 0 } = PARAMS[key];
  if (options) return { name, options: list(offer, "|").map((it) => `${parseValue(key, it)}`) };
  const [from = "", to = ""] = offer.split("..");
  const start = numberIn(`the start of ${name}'s range`, from, min, max);
  return { name, range: [start, numberIn(`the end of ${name}'s range`, to, start, max)] };
}

/** Each change is the ms since the one before, a dot, and the keys held. */
function parseInput(text: string): KeyChange[] {
  let ms = 0;
  return list(text, "_").map((change) => {
    if (!/^\d{1,8}\.[0-7]$/.test(change)) {
      throw new InputError(`input must list ms.keys pairs such as 0.2_350.6, not ${quote(change)}`);
    }
    ms += Number.parseInt(change, 10);
    return [ms, Number(change.at(-1))];
  });
}

const withoutRepeats = <T>(items: T[], nameOf: (item: T) => string): T[] => [
  ...new Map(items.map((item) => [nameOf(item), item])).values(),
];

function applyAttributes(base: Experiment, attributes: Attributes): Experiment {
  let experiment = { ...base };
  for (const [name, text] of Object.entries(attributes)) {
    if (!ATTRIBUTE_NAMES.includes(name)) throw unknownKey(name, ATTRIBUTE_NAMES);
    if (text.length > LONGEST_TEXT) {
      throw new InputError(`${name} is longer than the limit of ${LONGEST_TEXT} characters`);
    }
    const key = camel(name);
    if (isKey(key)) experiment = withSetting(experiment, key, parseValue(key, text));
  }
  const { lanes, charts, controls, rate, lap, input } = attributes;
  if (lanes !== undefined) experiment.lanes = parseLanes(lanes);
  if (charts !== undefined) {
    const names = list(charts).map((name) => oneOf("each of charts", name, CHART_NAMES));
    experiment.charts = withoutRepeats(names, String);
  }
  if (controls !== undefined) {
    experiment.controls = withoutRepeats(list(controls).map(parseControl), ({ name }) => name);
  }
  if (rate !== undefined) experiment.rate = numberIn("rate", rate, 0.001, 100);
  if (lap !== undefined) experiment.lap = numberIn("lap", lap, 0, 86400);
  if (input !== undefined) experiment.input = parseInput(input);
  return experiment;
}

const BLANK: Experiment = {
  settings: {},
  lanes: [{}],
  controls: ["play", "restart", "scrub"].map((name) => ({ name })),
};

/** A setting replaces the preset's in every lane; `lanes` given beside it may replace it again. */
export function fromAttributes(attributes: Attributes): Experiment {
  if (attributes.preset === undefined) return applyAttributes(BLANK, attributes);
  const preset = oneOf("preset", attributes.preset, Object.keys(PRESETS));
  return applyAttributes(
    applyAttributes({ ...BLANK, preset }, PRESETS[preset] as Attributes),
    attributes,
  );
}
