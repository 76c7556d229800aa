/** Something that the user gave is wrong, and the message says what. Any other error is a bug. */
export class InputError extends Error {
  override name = "InputError";
}

/** A user's value as it should appear in a message: short, quoted if text, and on one line. */
export function quote(value: unknown): string {
  if (typeof value !== "string") return String(value).slice(0, 40);
  return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}…` : value);
}

export const mustBeOneOf = (what: string, names: readonly string[], value: unknown): string =>
  `${what} must be one of ${names.join(", ")}, not ${quote(value)}`;

export function checkObject(name: string, value: unknown, example: string): void {
  if (typeof value !== "object" || value === null || Array.isArray(value)) {
    throw new InputError(`${name} must be an object, such as ${example}`);
  }
}
