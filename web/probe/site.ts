// A site is one place in a game's code that the probe listens to.

import type { FORMS } from "../generated/records.js";
import type { Node } from "./rewrite/syntax.js";

/** The global that rewritten code calls. Each of its hooks returns the value that it is given. */
export const HOOKS = "$timestepLab";

export type Hook =
  | "write"
  | "operand"
  | "factor"
  | "rounded"
  | "tick"
  | "before"
  | "after"
  | "list"
  | "start"
  | "loop";

/** Every insertion stands between these, so the original text can always be had back. */
export const OPEN = " /*<*/";
export const CLOSE = "/*>*/";

/** The end of a wrap has its mark in front, as the text of `() => x++` ends at its last bracket. */
export const WRAP_END = "/*)*/))";

export const withoutInsertions = (code: string): string =>
  code.replace(/ \/\*<\*\/.*?\/\*>\*\/|\/\*\)\*\/\)\)/g, "");

export type Form = (typeof FORMS)[number];

/**
 * How a write's old value is found. For an operator, from its result and its operand. For "=", it
 * is read where the right side mentions it. "copy" is the same for a value that goes into a new
 * object or a setter. "call" is a method such as `position.add`, whose receiver is looked at.
 * "renew" is one that returns a new object, as in `p = p.plus(v)`.
 * "by" is a step given to a helper, which is added to a total that the probe keeps.
 */
export type Write =
  | "+"
  | "-"
  | "*"
  | "/"
  | "%"
  | "x++"
  | "++x"
  | "x--"
  | "--x"
  | "="
  | "copy"
  | "call"
  | "renew"
  | "by";

/**
 * What the `factor` hook is given: an easing's gap or its share, the part of a value that is kept,
 * what is about to be rounded, or a chance that something happens or does not. With "stored", the
 * `list` hook is given an array instead, which rounds what it stores if it is one of integers.
 */
export type Factor = "gap" | "share" | "kept" | "part" | "total" | "stored" | "likely" | "unlikely";

/** What the page needs to know of a site. */
export interface Listener {
  form: Form;
  write?: Write;
  /** The name of what is written. Writes to one name are followed from frame to frame. */
  slot?: string;
  factor?: Factor;
  /** For "repeat": the list must already hold something, or it is rebuilt in each frame. */
  isPush?: boolean;
}

/** The same code with its cure. `frames` is the frame's length in frames of the design rate. */
export type Cure = (frames: string, designFps: number) => string;

export interface Site extends Listener {
  id: number;
  /** Where it is in its script. */
  start: number;
  end: number;
  /** What it changes, as the code names it. */
  subject: string;
  /** The names through which it could reach the game; see influence.ts. */
  outlets?: string[];
  isCounter?: boolean;
  /** It keeps what `requestAnimationFrame` returns, which most games use only to cancel it. */
  isRequest?: boolean;
  /** It moves by as much as something else has, so any fault may be that other's. */
  isEcho?: boolean;
  /** The `if` whose opening this site marks. */
  guard?: Node;
  /** The engine's count of frames that this site reads. */
  read?: Node;
  cure?: Cure;
  /** Its cure if it turns out to have one dt too many. */
  extraDtCure?: Cure;
  /** The dt that `extraDtCure` takes out. */
  usedDt?: Node;
  /** The site that measures that dt, or else the one that is in scope here. */
  dt?: Site;
}
