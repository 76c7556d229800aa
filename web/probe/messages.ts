// What passes between a game's page and whoever plays it: the check, or a lane of the watch view.
import type { InputEvent } from "./input.js";

/** The check and the lanes throw the same dice, so input saved from one plays alike in the other. */
export const SEED = 1;

/** Reaches the page as JSON in `window.name`, which is there before its first script runs. */
export interface Setup {
  seed: number;
  /** Whether to draw. Skipping that makes a run several times as fast. */
  draws: boolean;
  hasSound: boolean;
  /** The rate to run it at under the pacing script, if any. */
  pacedHz?: number;
  /** What its clocks round down to, if they are coarse. */
  clockTickMs?: number;
  /** How long one callback may loop before it is ended. */
  patienceMs: number;
  /** What an earlier life of this page left behind. */
  legacy?: Legacy;
}

type Items = Record<string, string>;

/** A game that reloads its page lives again. This is what goes on into its next life. */
export interface Legacy {
  storage: [local: Items, session: Items, cookies: Items];
  ms: number;
  frames: number;
}

/** One stretch of play. Times are in ms from the start of the game's first life. */
export interface Stretch {
  framesMs: number[];
  events: InputEvent[];
  /** Sites whose values are wanted after each frame. */
  plotted?: number[];
  wantsTallies?: boolean;
}

/** For each site that has run: its number, and its tally as an array. */
export type Tallies = [site: number, tally: number[]][];

export interface Mishap {
  message: string;
  /** The site of a loop that never ended, or else the stack of what was thrown. */
  site?: number;
  stack?: string;
}

export interface Outcome {
  /** Where the page has got to. It stops early if the game leaves it. */
  legacy: Legacy;
  /** The address that the game went to. */
  leftFor?: string;
  mishap?: Mishap;
  /** How many frames drew something else than the one before. */
  changedFrames: number;
  /** It has read back pixels whose drawing was skipped, so this run is not true to it. */
  needsDrawing: boolean;
  /** What it used that the probe cannot see into. */
  unseen: ("WebAssembly" | "a worker")[];
  /** A site that only happens, such as a spawn, has no value. It gives how much it happened. */
  values: [site: number, ms: number, value: number, isAmount: boolean][];
  tallies?: Tallies;
  /** Real ms that the game's callbacks took. */
  workMs: number;
}

/** The page's side. `resume` is called once, before any stretch. */
export interface Player {
  resume(tallies: Tallies): Promise<void>;
  play(stretch: Stretch): Promise<Outcome>;
}

/** In CSS px from the top left of the page's window. */
export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export interface Layout {
  /** Its largest canvas or, if it has none, the whole page. */
  game: Box;
  /** If it has a canvas: everything that can be seen, such as a score and buttons. */
  parts?: Box[];
}
