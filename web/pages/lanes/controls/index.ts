// Takes all the real input on the lanes' screens. No game ever gets it directly.
import type { Uses } from "../../../probe/lane-messages.js";
import { Gamepads } from "./gamepads.js";
import { Held, isGameFocused, isScreen, type OnInput } from "./held.js";
import { takeKeys } from "./keys.js";
import { PointerLock } from "./lock.js";
import { takePointers, takeWheel } from "./pointers.js";

export class Controls {
  readonly #held: Held;
  readonly #lock: PointerLock;
  readonly #gamepads: Gamepads;
  #wantsWheel = false;

  /** Listens on `area` for all the screens in it. */
  constructor(area: HTMLElement, onInput: OnInput) {
    const held = new Held(onInput);
    this.#held = held;
    this.#lock = new PointerLock(area, held);
    this.#gamepads = new Gamepads(held);
    takeKeys(area, held);
    takePointers(area, held);
    takeWheel(area, held, () => this.#wantsWheel);
    area.addEventListener("focusout", ({ relatedTarget }) => {
      if (!isScreen(relatedTarget)) held.releaseAll();
    });
  }

  /** Call it in every frame, with what the game uses in each lane that is being played. */
  tick(uses: Uses[]): void {
    this.#wantsWheel = uses.some(({ wheel }) => wheel);
    this.#lock.isWanted = isScreen(document.activeElement) && uses.some(({ lock }) => lock);
    if (isGameFocused()) this.#gamepads.read();
  }

  releaseAll(): void {
    this.#held.releaseAll();
  }
}
