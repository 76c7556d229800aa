// Settings between their three forms: objects, text, and the core's array of numbers.
import { DEFAULTS, PARAMS, SCENES, type Settings } from "../generated/schema.js";
import { InputError, mustBeOneOf, quote } from "./errors.js";

export type Key = keyof Settings;
export type Value = Settings[Key];

/** Any settings, each optional, and the frames of a recorded display. */
export interface Options extends Partial<Settings> {
  /** Frame lengths in ms. With them `display` is "recorded", and `seconds` defaults to their sum. */
  frames?: ArrayLike<number>;
}

export const KEYS = Object.keys(PARAMS) as Key[];

export const isKey = (name: string): name is Key => Object.hasOwn(PARAMS, name);

export const kebab = (name: string): string =>
  name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

export const camel = (name: string): string =>
  name.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase());

/**
 * The name that `text` spells, in any letter case, with hyphens or in camelCase. Other text gets an
 * error that lists the names, followed by `hint`.
 */
export function oneOf<Name extends string>(
  what: string,
  text: string,
  names: readonly Name[],
  hint?: (text: string, names: string[]) => string,
): Name {
  const bare = (name: string) => name.trim().toLowerCase().replaceAll("-", "");
  const found = names.find((name) => bare(name) === bare(text));
  if (found) return found;
  const spelt = names.map(kebab);
  throw new InputError(mustBeOneOf(what, spelt, text) + (hint?.(text, spelt) ?? ""));
}

export const unitIn = (scene: Settings["scene"], unit = ""): string =>
  unit.replace(/^L/, SCENES[scene].unit);

export function allowed(key: Key): string {
  const { options, min, max, whole, canBeOff } = PARAMS[key];
  if (options) return `one of ${Object.keys(options).join(", ")}`;
  return `a ${whole ? "whole " : ""}number from ${min} to ${max}${canBeOff ? ", or off" : ""}`;
}

const badValue = (key: Key, value: unknown): InputError =>
  new InputError(`${key} must be ${allowed(key)}, not ${quote(value)}`);

export const unknownKey = (name: string, known: readonly string[] = KEYS): InputError =>
  new InputError(`${quote(name)} is not a setting; the settings are ${known.join(", ")}`);

/** Whether a setting makes any difference, given the others. */
export function matters(key: Key, settings: Settings): boolean {
  const { group, when } = PARAMS[key];
  if (group === "scene") return SCENES[settings.scene].uses.includes(key);
  return when?.includes(settings[group as "loop" | "display"]) ?? true;
}

/** A value as the core takes it. The core checks the range. */
export function toNumber(key: Key, value: unknown): number {
  const { options, canBeOff } = PARAMS[key];
  const index = options ? Object.keys(options).indexOf(value as string) : -1;
  if (index >= 0) return index;
  if (canBeOff && value === "off") return Infinity;
  if (options || typeof value !== "number") throw badValue(key, value);
  return value + 0; // Turns -0 into 0. A link would write it as 0, and must give the same hash.
}

/** Reads a decimal or a fraction such as 1/60. NaN for anything else, the empty text included. */
export function parseNumber(text: string): number {
  const [, top, bottom = "1"] = /^\s*([\d.e+-]+)(?:\/([\d.e+]+))?\s*$/i.exec(text) ?? [];
  return Number(top) / Number(bottom);
}

/** A value as it was typed in a link, attribute, field or flag. */
export function parseValue(key: Key, text: string): Value {
  const word = text.trim().toLowerCase();
  const value = PARAMS[key].options || word === "off" ? word : parseNumber(word);
  if (typeof value === "number" && !Number.isFinite(value)) throw badValue(key, text);
  toNumber(key, value);
  return value as Value;
}

export function defaultsFor(scene: Settings["scene"] = DEFAULTS.scene): Settings {
  toNumber("scene", scene);
  return { ...DEFAULTS, ...SCENES[scene].defaults };
}

function lengthInSeconds(frames: ArrayLike<number>): number {
  let ms = 0;
  for (let i = 0; i < frames.length; i++) {
    const frame = frames[i];
    if (typeof frame !== "number") {
      throw new InputError(`frames[${i}] must be a number of ms, not ${quote(frame)}`);
    }
    ms += frame;
  }
  // `seconds` cannot be under 1 ms. Any length will do then: the run ends with its last frame.
  return ms >= 1 && ms < Infinity ? ms / 1000 : DEFAULTS.seconds;
}

/** Fills in the defaults. */
export function resolve(options: Options): Settings {
  const settings = defaultsFor(options.scene);
  if (options.frames !== undefined) {
    if (typeof options.frames !== "object" || !(options.frames?.length > 0)) {
      throw new InputError("frames must be an array of frame lengths in ms, and not empty");
    }
    settings.display = "recorded";
    settings.seconds = lengthInSeconds(options.frames);
  }
  for (const [name, value] of Object.entries(options)) {
    if (name === "frames" || value === undefined) continue;
    if (!isKey(name)) throw unknownKey(name);
    (settings as Record<Key, unknown>)[name] = value;
  }
  return settings;
}
