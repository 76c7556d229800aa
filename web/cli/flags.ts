// Reads a command line against a table of flags.
import { parseArgs } from "node:util";
import { InputError, quote } from "../core/errors.js";
import { kebab, oneOf, parseNumber } from "../core/settings.js";
import { didYouMean } from "./suggest.js";

export interface Flag {
  help: string;
  /** What the help calls its value, such as "FILE". A flag without one is a switch. */
  value?: string;
  short?: string;
  /** Whether it may be given more than once. */
  repeats?: boolean;
}

/** By kebab-case name. */
export type Flags = Record<string, Flag>;

export class Arguments {
  readonly operands: string[] = [];
  /** Each flag's values, with the flags in the order that they were typed. */
  readonly given = new Map<string, string[]>();

  constructor(args: string[], flags: Flags) {
    const options = Object.fromEntries(
      Object.entries(flags).map(([name, { value, short }]) => [
        name,
        { type: value ? ("string" as const) : ("boolean" as const), ...(short && { short }) },
      ]),
    );
    // Strict parsing would refuse negative numbers, and could not suggest a name.
    for (const token of parseArgs({ args, options, strict: false, tokens: true }).tokens) {
      if (token.kind === "positional") this.operands.push(token.value);
      if (token.kind === "option") this.#add(token, flags);
    }
  }

  #add({ name, rawName, value }: { name: string; rawName: string; value?: string }, flags: Flags) {
    const flag = Object.hasOwn(flags, name) ? flags[name] : undefined;
    if (!flag) {
      const hint = didYouMean(kebab(name), Object.keys(flags), "--");
      throw new InputError(`${quote(rawName)} is not an option${hint || "; --help lists them"}`);
    }
    if (flag.value && (value === undefined || /^--[a-z]/.test(value))) {
      throw new InputError(`--${name} needs a value: --${name} ${flag.value}`);
    }
    if (!flag.value && value !== undefined) throw new InputError(`--${name} takes no value`);
    if (flag.value && !flag.repeats && this.has(name)) {
      throw new InputError(`--${name} is given twice`);
    }
    this.given.set(name, [...this.all(name), value ?? ""]);
  }

  has(name: string): boolean {
    return this.given.has(name);
  }

  all(name: string): string[] {
    return this.given.get(name) ?? [];
  }

  text(name: string): string | undefined {
    return this.all(name)[0];
  }

  /** A decimal, or a fraction such as 1/60. */
  number(name: string): number | undefined {
    const text = this.text(name);
    return text === undefined ? undefined : numberIn(text, `--${name}`);
  }

  choice<Name extends string>(name: string, names: readonly Name[]): Name | undefined {
    const text = this.text(name);
    return text === undefined ? undefined : choiceIn(text, names, `--${name}`);
  }
}

export function numberIn(text: string, what: string): number {
  const number = parseNumber(text);
  if (Number.isFinite(number)) return number;
  throw new InputError(`${what} must be a number such as 0.5 or 1/60, not ${quote(text)}`);
}

/** One of `names`. Any other text gets an error that suggests the nearest. */
export const choiceIn = <Name extends string>(
  text: string,
  names: readonly Name[],
  what: string,
): Name => oneOf(what, text, names, didYouMean);
