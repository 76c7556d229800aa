// One requestAnimationFrame for every figure on the page, timed by the paced loop.
import { type Frame, type Loop, startLoop } from "../loop/index.js";

export type Tick = (frame: Frame, hasTime: () => boolean) => void;

/** How long all the figures together may simulate in one frame before they fall behind instead. */
const WORK_MS = 9;

const ticks = new Set<Tick>();
let loop: Loop | undefined;

function render(_alpha: number, frame: Frame): void {
  const deadline = performance.now() + WORK_MS;
  const hasTime = () => performance.now() < deadline;
  for (const tick of ticks) {
    try {
      tick(frame, hasTime);
    } catch (error) {
      // One figure's fault must not stop the others.
      setTicking(tick, false);
      reportError(error);
    }
  }
}

/** The loop runs only while something is ticking. */
export function setTicking(tick: Tick, isOn: boolean): void {
  if (isOn) ticks.add(tick);
  else ticks.delete(tick);
  if (ticks.size > 0) {
    // No cap: a long frame is for each lane's own loop to deal with.
    loop ??= startLoop({ maxFrameMs: Infinity, render });
  } else {
    loop?.stop();
    loop = undefined;
  }
}
