// Redrawing text or a chart can wait a frame, so no frame on the page need pay for two of them.

const FRAME_MS = 15;

let claimedAt = -Infinity;

/** Whether this frame is still free for a chore. If so, it no longer is. */
export function claimFrame(): boolean {
  const now = performance.now();
  if (now - claimedAt < FRAME_MS) return false;
  claimedAt = now;
  return true;
}
