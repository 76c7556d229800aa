import type { Control } from "../core/run.js";

/** A game's rules, without its loop or its drawing. A module with these exports is one. */
// biome-ignore lint/suspicious/noExplicitAny: a game loaded at run time has a state of any type.
export interface Game<State = any> {
  /** A fresh state. It is called once for each display. */
  init(): State | Promise<State>;
  /** Moves the game on by `dt` seconds. It changes `state`, or returns the next. */
  // biome-ignore lint/suspicious/noConfusingVoidType: a function that returns nothing must fit.
  update(state: State, dt: number): State | void;
  /** What to compare: numbers, booleans and text, alone or in objects and arrays. */
  observe(state: State): unknown;
}

export interface CheckOptions extends Control {
  /** How long each display runs. Default: 10, or the longest recording up to 600. */
  seconds?: number;
  /** The difference that counts as none, as a share of each quantity's range. Default 1e-6. */
  tolerance?: number;
  /** "variable", the default, passes each frame's length as dt. "paced" takes fixed steps. */
  loop?: "variable" | "paced";
  /** The paced loop's steps a second. Default 60. */
  stepHz?: number;
  /** More displays: frame lengths in ms, or several such recordings by name. */
  frames?: ArrayLike<number> | Record<string, ArrayLike<number>>;
}

export type Diagnosis =
  | "independent"
  | "ignores-dt"
  | "first-order"
  | "higher-order"
  | "unstable"
  | "long-frames"
  | "empty-frames"
  | "not-deterministic"
  | "not-finite";

/** How a display compares with the finest, from best to worst. */
export type Agreement = "tight" | "within-a-frame" | "loses-time" | "differs";

/** NaN and the infinities are given as text, so that a report survives JSON. */
export type Observed = number | boolean | string | null;

export interface DisplayReport {
  display: string;
  agreement: Agreement;
  /** The largest difference from the finest display, or null if that is not a number. */
  difference: number | null;
  /** When it was. */
  seconds: number;
}

export interface QuantityReport {
  /** Its path in what `observe` returned, such as "player.y". */
  name: string;
  independent: boolean;
  diagnosis: Diagnosis;
  agreement: Agreement;
  /** Highest minus lowest across the displays at the worst moment, or null if not a number. */
  spread: number | null;
  /** Highest minus lowest over the run on the finest display. */
  range: number;
  /** Where it was furthest from the finest display, which had `expected`. */
  worst: { display: string; seconds: number; value: Observed; expected: Observed };
  /** The power of dt that an integration error follows, where there is a clear one. */
  order: number | null;
  /** The diagnosis in words, what to do about it, and the guide's figure on it. */
  explanation: string;
  fix: string | null;
  figure: string;
  notes: string[];
  displays: DisplayReport[];
}

export interface CheckReport {
  /** Whether every quantity is independent of the frame rate. */
  independent: boolean;
  /** The report as text, fit for a failed assertion's message. */
  summary: string;
  seconds: number;
  tolerance: number;
  loop: "variable" | "paced";
  /** Their names. The first is the finest, which the others are compared with. */
  displays: string[];
  quantities: QuantityReport[];
}
