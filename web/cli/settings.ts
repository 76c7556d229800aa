// A lane's settings as flags.
import {
  camel,
  isKey,
  KEYS,
  type Key,
  kebab,
  matters,
  type Options,
  parseValue,
  resolve,
  type Value,
} from "../core/settings.js";
import { PARAM_HELP, PARAMS } from "../generated/schema.js";
import { type Arguments, choiceIn, type Flags } from "./flags.js";
import { note } from "./output.js";

export const SETTING_FLAGS: Flags = Object.fromEntries(
  KEYS.map((key) => [
    kebab(key),
    { help: PARAM_HELP[key], value: PARAMS[key].options ? "NAME" : "N" },
  ]),
);

export function settingValue(key: Key, text: string): Value {
  const { options } = PARAMS[key];
  return parseValue(key, options ? choiceIn(text, Object.keys(options), `--${kebab(key)}`) : text);
}

/** The settings that were typed, in that order, as text. */
export const typedSettings = (args: Arguments): [Key, string][] =>
  [...args.given].flatMap<[Key, string]>(([flag, [text = ""]]) => {
    const key = camel(flag);
    return isKey(key) ? [[key, text]] : [];
  });

export const settingsIn = (args: Arguments): Options =>
  Object.fromEntries(typedSettings(args).map(([key, text]) => [key, settingValue(key, text)]));

/** Says so when a setting changes nothing in any of the lanes, as that is seldom what was meant. */
export function noteIdleSettings(keys: Key[], lanes: Options[]): void {
  const resolved = lanes.map(resolve);
  for (const key of keys.filter((it) => !resolved.some((settings) => matters(it, settings)))) {
    const { group, when } = PARAMS[key];
    const where = when ? `unless --${group} is ${when.join(" or ")}` : "in this scene";
    note(`--${kebab(key)} makes no difference ${where}`);
  }
}

/** Rewrites a message that begins with a setting's name so that it names the flag. */
export const inFlagTerms = (message: string): string =>
  message.replace(/^\w+(?= must be)/, (word) =>
    isKey(word) || word === "designFps" ? `--${kebab(word)}` : word,
  );
