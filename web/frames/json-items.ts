// Cuts the objects out of a JSON list as its text arrives, so that a long list is never held whole.
import { FRAME_LIMITS, overLimit } from "./types.js";

const [QUOTE, BACKSLASH, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = [
  34, 92, 91, 93, 123, 125,
];

/** Finds the objects in [{}, {}] and in {"key": [{}, {}]}. It checks no syntax: JSON.parse does. */
export class JsonItemCutter {
  readonly #onItem: (json: string) => void;
  /** The text so far of an item that began in an earlier chunk. */
  #held: string | undefined;
  #depth = 0;
  /** The depth inside the list whose items are being cut, or -1 outside one. */
  #listDepth = -1;
  #isInString = false;
  #isEscaped = false;

  constructor(onItem: (json: string) => void) {
    this.#onItem = onItem;
  }

  /** Whether every bracket so far has been closed. */
  get isComplete(): boolean {
    return this.#depth === 0;
  }

  push(chunk: string): void {
    let start = 0;
    for (let at = this.#isInString ? this.#skipString(chunk, 0) : 0; at < chunk.length; ) {
      const code = chunk.charCodeAt(at++);
      if (code === QUOTE) {
        at = this.#skipString(chunk, at);
      } else if (code === OPEN_OBJECT || code === OPEN_LIST) {
        if (code === OPEN_OBJECT && this.#depth === this.#listDepth)
          [this.#held, start] = ["", at - 1];
        this.#depth++;
        if (code === OPEN_LIST && this.#listDepth < 0 && this.#depth <= 2)
          this.#listDepth = this.#depth;
      } else if (code === CLOSE_OBJECT || code === CLOSE_LIST) {
        if (--this.#depth < this.#listDepth) this.#listDepth = -1;
        if (this.#depth !== this.#listDepth || this.#held === undefined) continue;
        this.#onItem(this.#held + chunk.slice(start, at));
        this.#held = undefined;
      }
    }
    if (this.#held === undefined) return;
    this.#held += chunk.slice(start);
    if (this.#held.length > FRAME_LIMITS.unbrokenCharacters) {
      throw overLimit(FRAME_LIMITS.unbrokenCharacters, "characters in one event");
    }
  }

  /** From inside a string, to just after its end, or else to the end of the chunk. */
  #skipString(chunk: string, from: number): number {
    let at = this.#isEscaped ? from + 1 : from;
    for (; at < chunk.length; at++) {
      const code = chunk.charCodeAt(at);
      if (code === QUOTE) break;
      if (code === BACKSLASH) at++;
    }
    this.#isInString = at >= chunk.length;
    this.#isEscaped = at > chunk.length;
    return at + 1;
  }
}
