// The clocks that the browser itself runs. A check plays 16 s in about one, and would leave them behind.
import type { Patches } from "../../time/patches.js";
import { realLayout } from "./real.js";

/** A rhythm game takes its dt from the audio clock. */
export function patchAudioClock(patches: Patches): void {
  const startsMs = new WeakMap<object, number>();
  patches.define(AudioContext.prototype, "currentTime", {
    get(this: AudioContext) {
      if (!startsMs.has(this)) startsMs.set(this, performance.now());
      return (performance.now() - (startsMs.get(this) as number)) / 1000;
    },
  });
}

/** Moves CSS animations on, since a game may start only when its title has faded. */
export async function hurryAnimations(byMs: number): Promise<void> {
  const running = document.getAnimations().filter(({ playState }) => playState === "running");
  for (const it of running) it.currentTime = Number(it.currentTime) + byMs * it.playbackRate;
  // The browser tells the game of an ending only when it next lays the page out.
  if (running.some(({ playState }) => playState === "finished")) await realLayout();
}
