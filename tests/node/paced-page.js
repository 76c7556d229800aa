// A page of its own that has loaded timestep-lab-pace.js, with frames and a clock that a test moves.
import { readFileSync } from "node:fs";
import { createContext, runInContext } from "node:vm";

const SCRIPT = readFileSync("dist/site/timestep-lab-pace.js", "utf8");
export const EPOCH_MS = 1.8e12;

/** `dataset` is that of the script's tag. Without one, the script was injected and has no tag. */
export function pacedPage(dataset) {
  const page = { nowMs: 0, epochMs: EPOCH_MS, waiting: [], errors: [] };
  const window = createContext({
    atob,
    document: { currentScript: dataset ? { dataset } : null },
    performance: { now: () => page.nowMs },
    requestAnimationFrame: (callback) => page.waiting.push(callback),
    webkitRequestAnimationFrame: (callback) => page.waiting.push(callback),
    reportError: (error) => page.errors.push(error.message),
  });
  const run = (code) => runInContext(code, window);
  run("Date").now = () => Math.floor(page.epochMs + page.nowMs);
  run(SCRIPT);
  return Object.assign(page, {
    window,
    run,
    frame(timestampMs) {
      page.nowMs = Math.max(page.nowMs, timestampMs);
      for (const callback of page.waiting.splice(0)) callback(timestampMs);
    },
  });
}
