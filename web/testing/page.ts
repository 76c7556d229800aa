// The fake page: virtual time on the window, and a document that can be hidden.
import { enter, patchDate, patchFrames, patchNow, patchTimers } from "../time/globals.js";
import { Patches } from "../time/patches.js";
import type { VirtualTime } from "../time/virtual-time.js";

let isInstalled = false;

/** A test runner's fake Date is left to the runner, since the test sets and advances that one. */
const hasRealDate = (scope: typeof globalThis) => /\[native code]/.test(`${scope.Date?.now}`);

export class Page {
  readonly #patches = new Patches();
  readonly #time: VirtualTime;
  #hidden = false;

  constructor(time: VirtualTime) {
    if (isInstalled) {
      throw new Error("A fake browser is already installed: call its restore() first");
    }
    isInstalled = true;
    this.#time = time;
    const patches = this.#patches;
    if (!globalThis.window) patches.set(globalThis, "window", globalThis);
    if (!globalThis.document) patches.set(globalThis, "document", new EventTarget());
    // A DOM emulator's window may be another object than the global one.
    for (const scope of new Set([globalThis, window])) {
      for (const patch of [patchFrames, patchNow, patchTimers]) patch(patches, scope);
      if (hasRealDate(scope)) patchDate(patches, scope);
    }
    patches.define(document, "hidden", { get: () => this.#hidden });
    patches.define(document, "visibilityState", {
      get: () => (this.#hidden ? "hidden" : "visible"),
    });
    enter(time);
  }

  get hidden(): boolean {
    return this.#hidden;
  }

  set hidden(hidden: boolean) {
    if (this.#hidden === hidden) return;
    this.#hidden = hidden;
    // A DOM emulator takes only its own kind of event.
    const PageEvent = document.defaultView?.Event ?? Event;
    document.dispatchEvent(new PageEvent("visibilitychange", { bubbles: true }));
  }

  restore(): void {
    isInstalled = false;
    this.#time.stopRealTimers();
    this.#time.timers.clear();
    this.#time.frames.clear();
    enter(undefined);
    this.#patches.restore();
  }
}
