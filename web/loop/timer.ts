/**
 * Calls back every `periodMs` with `performance.now()`, until the function that it returns is called.
 * Each call aims at a whole number of periods from the first, so a late one does not delay the rest.
 */
export function startTimer(periodMs: number, callback: (nowMs: number) => void): () => void {
  let dueMs: number | undefined;
  let timeout = setTimeout(onTimeout);

  function onTimeout() {
    const nowMs = performance.now();
    dueMs ??= nowMs;
    dueMs += periodMs * Math.max(1, Math.ceil((nowMs - dueMs) / periodMs));
    timeout = setTimeout(onTimeout, Math.ceil(dueMs - nowMs));
    callback(nowMs);
  }

  return () => clearTimeout(timeout);
}
