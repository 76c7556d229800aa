// How browser tests wait. Each wait names the condition that ends it, so a slow machine only makes
// a test slower. The linter refuses timers in every other file of this folder.
import { setTimeout as sleep } from "node:timers/promises";

/** Long enough for a loaded machine. Only a failing test waits this long. */
const TIMEOUT_MS = 60_000;
const POLL_MS = 25;

/** Waits until `condition(...args)` is true in a page or frame, even one that is hidden. */
export const until = (frame, condition, ...args) =>
  frame.waitForFunction(condition, { polling: POLL_MS, timeout: TIMEOUT_MS }, ...args);

/** Calls `read` under Node until its value passes `check`, and returns that value. */
export async function eventually(read, check = Boolean) {
  for (const deadline = Date.now() + TIMEOUT_MS; ; await sleep(POLL_MS)) {
    const value = await read();
    if (check(value)) return value;
    if (Date.now() > deadline) {
      throw new Error(`${check} never held for ${read}, which last gave ${JSON.stringify(value)}`);
    }
  }
}

/** Waits for a page to draw `count` frames. Use it to show that something does not happen. */
export const frames = (page, count = 5) =>
  page.evaluate(async (left) => {
    while (left-- > 0) await new Promise(requestAnimationFrame);
  }, count);

/**
 * Waits until the page's own clock has moved on by at least `ms`. Use it only where that time is
 * the test's input, such as how long a tab stays hidden, and expect more than `ms` to pass.
 */
export async function clockPasses(page, ms) {
  const now = () => page.evaluate(() => performance.now());
  const end = (await now()) + ms;
  await eventually(now, (time) => time >= end);
}
