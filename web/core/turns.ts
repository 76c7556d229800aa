// How long work shares its thread. A test runner's fake timers replace setTimeout, setImmediate,
// Date and performance.now(), and work that waited for those would never end. So none is used here.

/** How long work may hold the thread before others have a turn. */
export const TURN_MS = 30;

/** Real time in ms. The platform stamps each new event from a clock that a script cannot replace. */
export const realNow = (): number => new Event("").timeStamp;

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
