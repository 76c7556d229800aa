// The gallery as a list of changes, so that a page asks only for those that it has not seen.
import { randomUUID } from "node:crypto";
import type { Change, News } from "../../cards/protocol.js";

/** One answer ends at about this size, so that a large gallery arrives in pieces. */
const ANSWER_CHARACTERS = 250_000;
/** Past this length the list starts afresh from the cards that remain, to bound its memory. */
const MOST_CHANGES = 100_000;

export class Feed {
  #changes: Change[] = [];
  /** Names this list in a cursor. A page with another list's cursor is sent everything again. */
  #list = randomUUID();
  #serials = 0;

  /** Adds a card's link, and returns a function that takes it out again. */
  publish(link: string): () => void {
    const change: Change = [++this.#serials, link];
    this.#changes.push(change);
    return () => {
      // A page that has not been sent this card yet never will be.
      change[1] = null;
      if (this.#changes.push(change) > MOST_CHANGES) this.#startAfresh();
    };
  }

  since(cursor: string): Omit<News, "takesLabels"> {
    const [list, place = ""] = cursor.split(".");
    const isKnown = list === this.#list && /^\d+$/.test(place) && +place <= this.#changes.length;
    const start = isKnown ? +place : 0;
    let end = start;
    for (let size = 0; end < this.#changes.length && size < ANSWER_CHARACTERS; end++) {
      size += String(this.#changes[end]?.[1]).length;
    }
    return {
      isFromStart: !isKnown,
      changes: this.#changes.slice(start, end),
      cursor: `${this.#list}.${end}`,
      hasMore: end < this.#changes.length,
    };
  }

  #startAfresh(): void {
    this.#changes = this.#changes.filter(([, link]) => link !== null);
    this.#list = randomUUID();
  }
}
