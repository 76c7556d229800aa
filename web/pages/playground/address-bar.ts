// Keeps the address bar and the Back button in step with edits.

/** Safari 17 allows 100 changes of address in 30 s, so a drag or a game is written this seldom. */
const DELAY_MS = 400;

export class AddressBar {
  readonly #onRefusal: (error: unknown) => void;
  #gesture: string | undefined;
  #needsNewEntry = false;
  #unwritten: (() => string) | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(onRefusal: (error: unknown) => void) {
    this.#onRefusal = onRefusal;
  }

  /** One `gesture`, such as a drag, is one step back. `link` is called only when it is written. */
  record(link: () => string, gesture?: string): void {
    const goesOn = gesture !== undefined && gesture === this.#gesture;
    if (!goesOn) {
      this.#write();
      this.#needsNewEntry = true;
    }
    this.#gesture = gesture;
    this.#unwritten = link;
    if (goesOn) this.#timer ??= setTimeout(() => this.#write(), DELAY_MS);
    else this.#write();
  }

  /** The visitor has gone to another address, which must not be written over. */
  forget(): void {
    this.#gesture = this.#unwritten = undefined;
  }

  #write(): void {
    const link = this.#unwritten;
    clearTimeout(this.#timer);
    this.#timer = this.#unwritten = undefined;
    if (!link) return;
    try {
      history[this.#needsNewEntry ? "pushState" : "replaceState"](null, "", link());
      this.#needsNewEntry = false;
    } catch (error) {
      this.#onRefusal(error);
    }
  }
}
