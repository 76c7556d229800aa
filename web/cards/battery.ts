// A list of fixed-step runs whose bits are the same on every machine, and their joint hash.
import { run } from "../core/run.js";
import type { Options } from "../core/settings.js";
import type { Card } from "./card.js";

/** The right hash for each version of RUNS. Changing RUNS, or their results, needs a new version. */
const PINNED: Record<number, string> = { 1: "4ff7f311fd21663c" };

export const BATTERY = 1;

/** Every step is exactly 1/60 s, so the machine's clock and screen cannot change the result. */
const FIXED_STEP: Options = { loop: "per-frame", stepHz: 60, fps: 60, seconds: 10, seed: 1 };

const RUNS: Options[] = [
  { scene: "fall", integrator: "semi-implicit" },
  { scene: "spring", integrator: "explicit", bodies: 101 },
  { scene: "bounce", integrator: "verlet", contact: "swept", bodies: 101, height: 2 },
  { scene: "orbit", integrator: "rk4" },
  { scene: "swarm", integrator: "semi-implicit", contact: "overlap", bodies: 101 },
  { scene: "follow", smoothing: "exponential", seconds: 1 },
];

export async function batteryHash(): Promise<string> {
  let joint = 0n;
  for (const options of RUNS)
    joint ^= BigInt(`0x${(await run({ ...FIXED_STEP, ...options })).hash}`);
  return joint.toString(16).padStart(16, "0");
}

export const VERDICTS = { agrees: "Agrees", differs: "Differs", other: "Other version" };
export type Verdict = keyof typeof VERDICTS;

/** A battery that this release does not know cannot be judged, and is no mismatch. */
export function verdictOn({ battery, hash }: Card): Verdict {
  const expected = PINNED[battery];
  if (!expected) return "other";
  return hash === expected ? "agrees" : "differs";
}
