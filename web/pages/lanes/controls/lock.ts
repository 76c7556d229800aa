// Locks the real pointer while the game has locked its own.
import { type Held, isGameFocused, isScreen } from "./held.js";

export class PointerLock {
  #isWanted = false;

  constructor(area: HTMLElement, held: Held) {
    // A browser refuses a lock that follows no press, as after a replay. The next press then gets it.
    area.addEventListener("pointerup", ({ pointerType }) => {
      if (this.#isWanted && pointerType === "mouse") this.#lock();
    });
    // The browser keeps the Esc that ends a lock to itself, so the lanes are sent one of ours.
    document.addEventListener("pointerlockchange", ({ timeStamp }) => {
      if (document.pointerLockElement || !this.#isWanted) return;
      for (const type of ["keydown", "keyup"] as const)
        held.send({ type, code: "Escape" }, timeStamp);
    });
  }

  set isWanted(isWanted: boolean) {
    if (isWanted === this.#isWanted) return;
    this.#isWanted = isWanted;
    if (isWanted) this.#lock();
    else if (isScreen(document.pointerLockElement)) document.exitPointerLock();
  }

  #lock(): void {
    // If it is refused, the game still gets the mouse's movement, as far as the lane's edge.
    if (isGameFocused() && !document.pointerLockElement)
      document.activeElement?.requestPointerLock?.()?.catch(() => {});
  }
}
