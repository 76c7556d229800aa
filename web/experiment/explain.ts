// The core's errors name a setting as JavaScript does: stepHz. These name it as its reader knows it.
import { isKey, type Key, kebab } from "../core/settings.js";
import { PARAMS } from "../generated/schema.js";

/** Each word, except in the quoted text that a user typed and in phrases such as "this scene". */
const WORDS = /"(\\.|[^"\\])*"|\b(this|number of) \w+|[\w-]+/g;

/** An error's message, with settings spelt as links and attributes spell them: step-hz. */
export function explain(error: unknown, nameOf: (key: Key) => string = kebab): string {
  const message = error instanceof Error ? error.message : String(error);
  return message.replace(WORDS, (word) => (isKey(word) ? nameOf(word) : word));
}

/** The same, with settings named as their boxes are labelled: Step rate. */
export const explainByLabel = (error: unknown): string =>
  explain(error, (key) => PARAMS[key].label);
