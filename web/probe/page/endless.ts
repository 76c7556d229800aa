// Ends a loop that never would, and tells which loop that is.
import { realNow, settle } from "./real.js";

/** Reading the clock costs as much as a short turn of a loop, so it is read once in this many. */
const TURNS_A_LOOK = 256;

/**
 * One loop may run for the whole patience. Many that each end, as when a level is built on a slow
 * machine, may together run for this many times as long.
 */
const MANY_LOOPS = 5;

export class EndlessLoop extends Error {
  constructor(readonly site: number) {
    super("this loop never ends");
  }
}

let patienceMs = Infinity;
let turnsLeft = TURNS_A_LOOK;
let firstLookMs: number | undefined;
let isResetDue = false;
/** How long the page had been looping at the last look, and by site, when each loop last started. */
let spentMs = 0;
const startedMs: number[] = [];
let culprit: number | undefined;

/** Starts the wait for an endless loop afresh. */
export function bePatient(ms = patienceMs): void {
  [patienceMs, spentMs] = [ms, 0];
  firstLookMs = culprit = undefined;
}

/** Once another task has run, the page was not stuck. This covers real events, such as `load`. */
async function resetInNextTask(): Promise<void> {
  isResetDue = true;
  await settle();
  isResetDue = false;
  bePatient();
}

function look(): void {
  if (!isResetDue) void resetInNextTask();
  firstLookMs ??= realNow();
  spentMs = realNow() - firstLookMs;
  turnsLeft = TURNS_A_LOOK;
}

export function startLoop(site: number): void {
  startedMs[site] = spentMs;
}

export function turnLoop(site: number): void {
  if (--turnsLeft <= 0) look();
  if (spentMs <= patienceMs) return;
  // In `while (true) draw()`, most turns are of the loops in draw. But those also start again.
  const isOverdue = spentMs - (startedMs[site] ?? 0) > patienceMs;
  if (isOverdue || spentMs > MANY_LOOPS * patienceMs) culprit ??= site;
  // From then on every turn throws, so a `catch` inside the loop cannot keep it going.
  if (culprit !== undefined) throw new EndlessLoop(culprit);
}
