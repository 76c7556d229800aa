// Measures this machine: its frames, its timer, its speed and the battery's hash.
import { BATTERY, batteryHash } from "../../cards/battery.js";
import { CARD_LIMITS, type Card } from "../../cards/card.js";
import { FALL_SECONDS } from "../../cards/machine.js";
import { platformOf } from "../../cards/platform.js";
import { run } from "../../core/run.js";
import { packFrames } from "../../text/frame-text.js";

/** The click that started the recording, or the return to the tab, disturbs the first frames. */
const SETTLING_MS = 250;
/** A frame this long means that the computer slept, so the recording starts again. */
const SLEEP_MS = 5000;
const SPEED_TRIAL_MS = 100;
const SPEED_RUN = { scene: "bounce", bodies: 10_000, seconds: 10 } as const;

export interface Watcher {
  signal: AbortSignal;
  onProgress(share: number): void;
  onRestart(): void;
}

function recordFrames({ signal, onProgress, onRestart }: Watcher): Promise<number[]> {
  return new Promise((resolve, reject) => {
    let lengthsMs: number[] = [];
    let recordedUs = 0;
    let [startMs, lastMs] = [NaN, NaN];
    const restart = () => {
      [lengthsMs, recordedUs, startMs, lastMs] = [[], 0, NaN, NaN];
      onRestart();
    };
    const onFrame = (nowMs: number) => {
      if (nowMs - lastMs > SLEEP_MS) restart();
      // Firefox goes on handing a hidden tab slow frames.
      if (document.hidden || Number.isNaN(startMs)) startMs = nowMs;
      if (lastMs - startMs >= SETTLING_MS) {
        const us = Math.max(0, Math.round(1000 * (nowMs - lastMs)));
        lengthsMs.push(us / 1000);
        recordedUs += us;
      }
      lastMs = nowMs;
      const share = recordedUs / (1e6 * FALL_SECONDS);
      onProgress(Math.min(1, share));
      if (share < 1 && lengthsMs.length < CARD_LIMITS.frames)
        request = requestAnimationFrame(onFrame);
      else end(() => resolve(lengthsMs));
    };
    const end = (settle: () => void) => {
      cancelAnimationFrame(request);
      document.removeEventListener("visibilitychange", restart);
      settle();
    };
    let request = requestAnimationFrame(onFrame);
    document.addEventListener("visibilitychange", restart);
    signal.addEventListener("abort", () => end(() => reject(signal.reason)));
  });
}

/** The smallest step that `performance.now()` is seen to take. */
function timerTickMs(): number {
  const steps: number[] = [];
  for (let last = performance.now(), reads = 0; steps.length < 6 && reads < 1e7; reads++) {
    const now = performance.now();
    if (now > last) steps.push(now - last);
    last = now;
  }
  return steps.length > 0 ? Number(Math.min(...steps).toPrecision(3)) : 0;
}

/** The best of a few trials, as the first also pays for compiling. */
async function stepsPerSecond(): Promise<number> {
  let best = 0;
  for (let trial = 0; trial < 3; trial++) {
    const start = performance.now();
    let steps = 0;
    while (performance.now() - start < SPEED_TRIAL_MS) steps += (await run(SPEED_RUN)).steps;
    best = Math.max(best, (1000 * steps * SPEED_RUN.bodies) / (performance.now() - start));
  }
  return Math.round(best);
}

export async function measure(watcher: Watcher): Promise<Card> {
  const frames = packFrames(await recordFrames(watcher));
  return {
    label: "",
    ...platformOf(navigator),
    timerTickMs: timerTickMs(),
    stepsPerSecond: await stepsPerSecond(),
    battery: BATTERY,
    hash: await batteryHash(),
    frames,
  };
}
