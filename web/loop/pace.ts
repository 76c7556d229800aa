// timestep-lab-pace.js. Placed before a game that counts frames, it gives that game 60 frames a
// second (or `data-hz`) on any display. docs/pace.md is its manual.

import { Pacer } from "./pace/pacer.js";
import { replaceClocks } from "./pace/page-clocks.js";

const hzText = document.currentScript?.dataset.hz ?? "60";
const hz = Number(hzText);
if (!(hz >= 1 && hz <= 1000)) {
  throw new RangeError(`timestep-lab-pace: data-hz must be from 1 to 1000, not "${hzText}"`);
}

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
