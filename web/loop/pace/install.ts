import { Pacer } from "./pacer.js";
import { replaceClocks } from "./page-clocks.js";

/** Gives this page `hz` animation frames a second from now on, and clocks that agree with them. */
export function pace(hz: number): void {
  const pacer = new Pacer(hz, {
    requestFrame: requestAnimationFrame.bind(globalThis),
    now: performance.now.bind(performance),
  });

  replaceClocks(() => pacer.now());

  // Games from before 2013 try the prefixed names first, and Chromium still has them.
  const request = (callback: FrameRequestCallback) => pacer.request(callback);
  const cancel = (id: number) => pacer.cancel(id);
  Object.assign(globalThis, { requestAnimationFrame: request, cancelAnimationFrame: cancel });
  if ("webkitRequestAnimationFrame" in globalThis) {
    Object.assign(globalThis, {
      webkitRequestAnimationFrame: request,
      webkitCancelAnimationFrame: cancel,
    });
  }
}
