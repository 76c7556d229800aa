// The page's real clock and timers, taken before virtual time replaces them.

/** A lane is a frame in the watch view, and keeps about to real time. The check's pages race ahead. */
export const isLane = parent !== window;

export const realNow = performance.now.bind(performance);

const realTimeout = setTimeout.bind(globalThis);
export const realWait = (ms: number): Promise<void> =>
  new Promise((resume) => realTimeout(resume, ms));

const realFrame = requestAnimationFrame.bind(globalThis);

/** A lane that is out of sight gets no frames, so it waits no longer than this for one. */
const LONGEST_FRAME_MS = 250;

/** Resolves once the browser has laid the page out, and told the game's observers. */
export const realLayout = (): Promise<void> =>
  new Promise((resume) => {
    realFrame(() => realTimeout(resume));
    realTimeout(resume, LONGEST_FRAME_MS);
  });

const { port1, port2 } = new MessageChannel();
const waiting: (() => void)[] = [];
port1.onmessage = () => waiting.shift()?.();

/** Resolves once every promise that can settle has. It keeps one channel, as it runs in each frame. */
export function settle(): Promise<void> {
  return new Promise((resume) => {
    waiting.push(resume);
    port2.postMessage(null);
  });
}
