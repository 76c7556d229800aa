// Writes an experiment as attributes or as a link's query, and reads a query back.

import { InputError, quote } from "../core/errors.js";
import { defaultsFor, KEYS, kebab, resolve, unknownKey } from "../core/settings.js";
import { packFrames } from "../text/frame-text.js";
import { ATTRIBUTE_NAMES, type Attributes, fromAttributes, LONGEST_TEXT } from "./attributes.js";
import type { ControlSpec, Experiment, KeyChange, LaneOptions } from "./experiment.js";

const VERSION = "1";

/** Mail programs, feeds and social sites add these to links. */
const TRACKING = /^(utm_|mc_|ref$|[a-z]+clid$)/;

/** A recording may be hours long, so a link carries only its start. */
function framesWithin(frames: ArrayLike<number>, seconds: number): number[] {
  const kept: number[] = [];
  for (
    let ms = 0;
    kept.length < frames.length && ms <= 1000 * seconds;
    ms += kept.at(-1) as number
  ) {
    kept.push(frames[kept.length] as number);
  }
  return kept;
}

function laneText({ label, frames, ...own }: LaneOptions, seconds: number): string {
  const pairs = KEYS.filter((key) => own[key] !== undefined).map(
    (key) => `${kebab(key)}:${own[key]}`,
  );
  if (label) pairs.push(`label:${label.replace(/[%,;]/g, encodeURIComponent)}`);
  if (frames) pairs.push(`frames:${packFrames(framesWithin(frames, seconds))}`);
  return pairs.join(",") || "default";
}

function controlText({ name, options, range }: ControlSpec): string {
  const offer = options?.join("|") ?? range?.join("..");
  return offer ? `${name}:${offer}` : name;
}

const inputText = (input: KeyChange[]): string =>
  input.map(([ms, keys], index) => `${ms - (input[index - 1]?.[0] ?? 0)}.${keys}`).join("_");

function ownAttributes(experiment: Experiment, leastSeconds: number): Partial<Attributes> {
  const { lanes, charts, controls, rate, lap, input } = experiment;
  const seconds = Math.max(resolve(experiment.settings).seconds, leastSeconds);
  return {
    lanes: lanes.map((lane) => laneText(lane, seconds)).join(";"),
    charts: charts && (charts.join(",") || "none"),
    controls: controls && (controls.map(controlText).join(",") || "none"),
    rate: rate?.toString(),
    lap: lap?.toString(),
    input: input && (inputText(input) || "none"),
  };
}

/**
 * The preset, and only what differs from it. Of a recording it keeps the part that the run plays,
 * or `leastSeconds` if that is more. Throws an InputError if it would be too long to read back.
 */
export function toAttributes(experiment: Experiment, leastSeconds = 0): Attributes {
  const attributes: Attributes = experiment.preset ? { preset: experiment.preset } : {};
  const settings = resolve(experiment.settings);
  const preset = fromAttributes(attributes).settings;
  const inherited = { ...defaultsFor(settings.scene), ...preset, scene: resolve(preset).scene };
  for (const key of KEYS) {
    if (settings[key] !== inherited[key]) attributes[kebab(key)] = `${settings[key]}`;
  }
  const implied = ownAttributes(fromAttributes(attributes), leastSeconds);
  for (const [name, text] of Object.entries(ownAttributes(experiment, leastSeconds))) {
    if (text === undefined || text === implied[name]) continue;
    if (text.length > LONGEST_TEXT) {
      throw new InputError(
        `a link could not hold these ${name}: they need ${text.length} characters, and the limit is ${LONGEST_TEXT}`,
      );
    }
    attributes[name] = text;
  }
  return attributes;
}

/** Goes after `index.html#` or `embed.html?`. */
export function experimentToQuery(
  experiment: Experiment,
  extra: Attributes = {},
  leastSeconds = 0,
): string {
  const query = new URLSearchParams({
    v: VERSION,
    ...toAttributes(experiment, leastSeconds),
    ...extra,
  });
  // These are safe in a URL, and leave it readable. An escaped percent sign is not touched.
  return `${query}`.replace(/%(3A|2C|3B)/g, decodeURIComponent);
}

/** The attributes in a query, which may also hold the `extra` names. */
export function attributesInQuery(query: string, extra: string[] = []): Attributes {
  const pairs = [...new URLSearchParams(query)].filter(([name]) => !TRACKING.test(name));
  const { v = VERSION, ...attributes } = Object.fromEntries(pairs);
  if (v !== VERSION) {
    throw new InputError(
      `v must be ${VERSION}, not ${quote(v)}: this link needs a newer Timestep Lab`,
    );
  }
  const names = [...ATTRIBUTE_NAMES, ...extra];
  const unknown = Object.keys(attributes).find((name) => !names.includes(name));
  if (unknown !== undefined) throw unknownKey(unknown, names);
  return attributes;
}
