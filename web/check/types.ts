import type { Control } from "../core/run.js";
import type { AGREEMENTS, DIAGNOSES, SEVERITIES } from "../generated/records.js";

/** A game's rules, without its loop or its drawing. A module with these exports is one. */
// biome-ignore lint/suspicious/noExplicitAny: a game loaded at run time has a state of any type.
export interface Game<State = any> {
  /** A fresh state. It is called once for each display. */
  init(): State | Promise<State>;
  /**
   * Moves the game on by `dt`, in seconds unless `dtUnit` says otherwise.
   * It changes `state`, or returns the next.
   */
  // biome-ignore lint/suspicious/noConfusingVoidType: a function that returns nothing must fit.
  update(state: State, dt: number): State | void;
  /** What to compare: numbers, booleans and text, alone or in objects and arrays. */
  observe(state: State): unknown;
}

/** What checking a module and checking a page have in common. */
export interface VerdictOptions extends Control {
  /** The frame rate that the game was tuned at, which the others are compared with. Default 60. */
  designFps?: number;
  /** Whether a slight difference fails too. */
  strict?: boolean;
}

export interface CheckOptions extends VerdictOptions {
  /** How long each display runs. Default: 10, or the longest recording up to 600. */
  seconds?: number;
  /** The difference that counts as none, as a share of each quantity's range. Default 1e-6. */
  tolerance?: number;
  /** The same in a quantity's own units, by name: `{ y: 0.5 }`. "hero" covers "hero.x" too. */
  tolerances?: Record<string, number>;
  /** What `update` takes: seconds, milliseconds (Phaser), or frames of the design rate (PixiJS). */
  dtUnit?: "s" | "ms" | "frames";
  /** "variable", the default, passes each frame's length as dt. "paced" takes fixed steps. */
  loop?: "variable" | "paced";
  /** The paced loop's steps a second. Default 60. */
  stepHz?: number;
  /** More displays: frame lengths in ms, or several such recordings by name. */
  frames?: ArrayLike<number> | Record<string, ArrayLike<number>>;
}

export type Diagnosis = (typeof DIAGNOSES)[number];

/** From best to worst: "none", "slight" or "noticeable". */
export type Severity = (typeof SEVERITIES)[number];

/** How a display keeps to the game's course, from best to worst. */
export type Agreement = (typeof AGREEMENTS)[number];

/** What is said of any difference, in a module or in a page. */
export interface Verdict {
  severity: Severity;
  diagnosis: Diagnosis;
  /** What a player would see, such as "At 144 fps, `shots` rises 11% faster." */
  effect: string | null;
  /** The diagnosis in words, what to do about it, and the guide's figure on it. */
  explanation: string;
  fix: string | null;
  figure: string;
}

/** NaN and the infinities are given as text, so that a report survives JSON. */
export type Observed = number | boolean | string | null;

export interface DisplayReport {
  display: string;
  severity: Severity;
  agreement: Agreement;
  /** The largest difference from the design display, or null if that is not a number. */
  difference: number | null;
  /** When it was. */
  seconds: number;
}

export interface QuantityReport extends Verdict {
  /** Its path in what `observe` returned, such as "player.y". */
  name: string;
  /** Whether its severity is "none". */
  independent: boolean;
  agreement: Agreement;
  /** Highest minus lowest across the displays at the worst moment, or null if not a number. */
  spread: number | null;
  /** Highest minus lowest over the run on the design display. */
  range: number;
  /** Where it was furthest from the design display, which had `expected`. */
  worst: { display: string; seconds: number; value: Observed; expected: Observed };
  /** The power of dt that an integration error follows, where there is a clear one. */
  order: number | null;
  notes: string[];
  displays: DisplayReport[];
}

export interface CheckReport {
  /** False if anything is noticeable or, with `strict`, slight. */
  passed: boolean;
  /** Whether every quantity is independent of the frame rate. */
  independent: boolean;
  /** The report as text, fit for a failed assertion's message. */
  summary: string;
  seconds: number;
  tolerance: number;
  loop: "variable" | "paced";
  designFps: number;
  /** Their names. */
  displays: string[];
  quantities: QuantityReport[];
}
