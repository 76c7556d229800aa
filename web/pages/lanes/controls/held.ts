// What the player is holding down, so that all of it can be let go when the game loses the focus.
import type { Input } from "../../../probe/input.js";

/** `atMs` is the real time of the input. */
export type OnInput = (input: Input, atMs: number) => void;

export const isScreen = (target: EventTarget | null): target is HTMLElement =>
  target instanceof HTMLElement && target.classList.contains("screen");

/** The player is playing while one of the lanes' screens has the focus. */
export const isGameFocused = (): boolean => isScreen(document.activeElement) && document.hasFocus();

export class Held {
  /** By the name of a key, button or finger: the input that lets go of it. */
  readonly #releases = new Map<string, Input>();

  constructor(readonly send: OnInput) {}

  has(name: string): boolean {
    return this.#releases.has(name);
  }

  hold(name: string, release: Input): void {
    this.#releases.set(name, release);
  }

  release(name: string, atMs: number): void {
    const release = this.#releases.get(name);
    if (release && this.#releases.delete(name)) this.send(release, atMs);
  }

  releaseAll(): void {
    for (const name of this.#releases.keys()) this.release(name, performance.now());
  }
}
