// What passes between a game's page and whoever plays it: the check, or a lane of the watch view.
import type { InputEvent } from "./input.js";

/** Reaches the page as JSON in `window.name`, which is there before its first script runs. */
export interface Setup {
  seed: number;
  /** Whether to draw. Skipping that makes a run several times as fast. */
  draws: boolean;
  hasSound: boolean;
  /** The rate to run it at under the pacing script, if any. */
  pacedHz?: number;
  /** How long one callback may loop before it is ended. */
  patienceMs: number;
  /** What an earlier life of this page left behind. */
  legacy?: Legacy;
}

/** A game that reloads its page lives again. This is what goes on into its next life. */
export interface Legacy {
  storage: [local: Record<string, string>, session: Record<string, string>];
  ms: number;
  frames: number;
}

/** One stretch of play. Times are in ms from the start of the game's first life. */
export interface Stretch {
  framesMs: number[];
  events: InputEvent[];
  /** A site whose value is wanted after each frame. */
  plotted?: number;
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
  /** What it used that the probe cannot see into. */
  unseen: ("WebAssembly" | "a worker")[];
  values: [ms: number, value: number][];
  tallies?: Tallies;
  /** Real ms that the game's callbacks took. */
  workMs: number;
}

/** The page's side. `resume` is called once, before any stretch. */
export interface Player {
  resume(tallies: Tallies): Promise<void>;
  play(stretch: Stretch): Promise<Outcome>;
}
