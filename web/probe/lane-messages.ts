// What passes between the lane view and the page in one of its lanes.
import type { Layout, Mishap, Outcome, Stretch, Tallies } from "./messages.js";

/** A lane's page posts `{ [HELLO]: its address }` to its parent, with a port for the rest. */
export const HELLO = "timestepLabLane";

/** `resume` and `play` are each answered once, and the next is sent only after that. */
export type ToLane =
  { resume: Tallies } | { play: Stretch; wantsLayout: boolean } | { isAudible: boolean };

/** What a game uses that the lane view must provide for. */
export interface Uses {
  /** It listens for the wheel, which then must not scroll the page. */
  wheel: boolean;
  /** It has the pointer locked now. */
  lock: boolean;
}

export interface Answer {
  /** Absent in the answer to `resume`. */
  outcome?: Outcome;
  layout?: Layout;
  uses: Uses;
}

/** An endless loop in a page that is still loading is told at once, unasked. */
export type FromLane = Answer | { endless: Mishap };
