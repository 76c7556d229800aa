// Ends a loop that never would, and tells which loop that is.
import { realNow, settle } from "./real.js";

/** Reading the clock costs as much as a short turn of a loop, so it is read once in this many. */
const TURNS_A_LOOK = 256;

/** The last part of the patience, in which each loop's starts and turns are noted. */
const WATCHED_SHARE = 0.25;

export class EndlessLoop extends Error {
  constructor(readonly site: number) {
    super("this loop never ends");
  }
}

let patienceMs = Infinity;
let turnsLeft = TURNS_A_LOOK;
let firstLookMs: number | undefined;
let isResetDue = false;
let watched: { started: Set<number>; turned: Set<number> } | undefined;
let culprit: number | undefined;

/** Starts the wait for an endless loop afresh. */
export function bePatient(ms = patienceMs): void {
  patienceMs = ms;
  firstLookMs = watched = culprit = undefined;
}

/** Once another task has run, the page was not stuck. This covers real events, such as `load`. */
async function resetInNextTask(): Promise<void> {
  isResetDue = true;
  await settle();
  isResetDue = false;
  bePatient();
}

function look(site: number): void {
  if (!isResetDue) void resetInNextTask();
  firstLookMs ??= realNow();
  const spent = (realNow() - firstLookMs) / patienceMs;
  if (watched && spent > 1) {
    // In `while (true) draw()`, most turns are of the loops in draw. But those also start again.
    const { started, turned } = watched;
    culprit ??= [...turned].find((it) => !started.has(it)) ?? site;
    // From now on every turn throws, so a `catch` inside the loop cannot keep it going.
    turnsLeft = 0;
    throw new EndlessLoop(culprit);
  }
  if (spent > 1 - WATCHED_SHARE) watched ??= { started: new Set(), turned: new Set() };
  turnsLeft = TURNS_A_LOOK;
}

export function startLoop(site: number): void {
  watched?.started.add(site);
}

export function turnLoop(site: number): void {
  watched?.turned.add(site);
  if (--turnsLeft <= 0) look(site);
}
