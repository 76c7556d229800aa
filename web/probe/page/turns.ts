// Lets a game's promises settle between two of its callbacks, without a new task for each.
//
// A task costs about 30 µs, and at its end the browser paints every canvas that was drawn on, which
// costs milliseconds. But a browser also settles promises after each listener of an event. So one
// message with many listeners gives many turns in one task, and only the last picture is painted.
import { realNow } from "./real.js";

const TURNS_A_TASK = 512;

/** A task ends after this long, so that the page still answers. */
const LONGEST_TASK_MS = 40;

const { port1, port2 } = new MessageChannel();
const beginTask = port2.postMessage.bind(port2, null);
const waiting: (() => void)[] = [];
let hasTask = false;
let taskEndMs = 0;

for (let turn = 0; turn <= TURNS_A_TASK; turn++) {
  port1.addEventListener("message", (event) => {
    if (turn === 0) taskEndMs = realNow() + LONGEST_TASK_MS;
    if (waiting.length > 0 && turn < TURNS_A_TASK && realNow() < taskEndMs) {
      waiting.shift()?.();
      return;
    }
    event.stopImmediatePropagation();
    hasTask = waiting.length > 0;
    if (hasTask) beginTask();
  });
}
port1.start();

/** Call it when the game queues a task of its own, as React does. That then runs before the next turn. */
export function endTask(): void {
  taskEndMs = 0;
}

/** Resolves once every promise that can settle has. */
export function nextTurn(): Promise<void> {
  if (!hasTask) beginTask();
  hasTask = true;
  return new Promise((resume) => waiting.push(resume));
}
