// How long work shares its thread. A test runner's fake timers replace setTimeout and setImmediate,
// and work that waited for one of those would never end. So neither is used here.

/** How long work may hold the thread before others have a turn. */
export const TURN_MS = 30;

/**
 * The clock in ms, as it was before any test could freeze it. If it was frozen even earlier, no turn
 * ever seems to be over, and work runs to its end without a pause.
 */
export const realNow: () => number = performance.now.bind(performance);

/** Lets the page or process do whatever else is waiting: timers, input and drawing. */
export function nextTurn(): Promise<void> {
  // Jest's jsdom has no MessageChannel, and so no real task to wait for. There the work goes on.
  if (typeof MessageChannel === "undefined") return Promise.resolve();
  return new Promise((resume) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      // An open port would keep Node from exiting.
      port1.close();
      resume();
    };
    port2.postMessage(null);
  });
}
