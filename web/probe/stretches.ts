// Cuts one display's frames, and the input that falls among them, into stretches for a page to play.
import type { InputEvent } from "./input.js";
import type { Stretch } from "./messages.js";

export class Stretches {
  /** Frames that have been taken from the display and not yet played. */
  #framesMs: number[] = [];
  #nextEvent = 0;

  /** `events` are in order of time. More may be added later, after the last frame played. */
  constructor(
    private readonly frames: Iterator<number, never>,
    private readonly events: readonly InputEvent[],
  ) {}

  /** The first frame still to play that is no earlier than `ms`. */
  frameFrom(ms: number): number {
    while ((this.#framesMs.at(-1) ?? -Infinity) < ms) this.#framesMs.push(this.frames.next().value);
    return this.#framesMs.find((it) => it >= ms) as number;
  }

  /** What is still to play up to `ms`. An event waits for the frame that follows it. */
  upTo(ms: number): Stretch {
    this.frameFrom(ms);
    const framesMs = this.#framesMs.filter((it) => it <= ms);
    const end = this.#firstEventAfter(framesMs.at(-1) ?? -Infinity);
    return { framesMs, events: this.events.slice(this.#nextEvent, end) };
  }

  /** A page that reloads itself stops short, and its next life gets the rest of the stretch. */
  markPlayed(ms: number): void {
    this.#framesMs = this.#framesMs.filter((it) => it > ms);
    this.#nextEvent = this.#firstEventAfter(ms);
  }

  #firstEventAfter(ms: number): number {
    let at = this.#nextEvent;
    while ((this.events[at]?.ms ?? Infinity) <= ms) at++;
    return at;
  }
}
