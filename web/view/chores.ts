// A chore is a redraw of a stage's text or of a chart, which takes up to 8 ms. Two in one frame
// would make the page stutter, so each frame allows one and the rest wait.

const FRAME_MS = 15;

let claimedAt = -Infinity;

/** Books this frame for a chore. False if another chore already has it. */
export function claimFrame(): boolean {
  const now = performance.now();
  if (now - claimedAt < FRAME_MS) return false;
  claimedAt = now;
  return true;
}
