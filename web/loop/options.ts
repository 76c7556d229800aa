/** Throws for an option that would otherwise be ignored, such as `fps` for `stepHz`. */
export function refuseUnknown(options: object, known: readonly string[]): void {
  const choices = `the options are ${known.join(", ")}`;
  if (Object(options) !== options) throw new TypeError(`${options} is not an object: ${choices}`);
  for (const name of Object.keys(options)) {
    if (!known.includes(name)) throw new TypeError(`${name} is not an option: ${choices}`);
  }
}
