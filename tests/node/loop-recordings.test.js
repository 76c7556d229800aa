// The paced loop's rhythm on frames recorded in real browsers, from every starting point.
import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { createClock } from "../../dist/lib/loop.js";
import {
  isUneven,
  LOOPS,
  near,
  RECORDINGS,
  replay,
  STEP_MS,
  startsIn,
  timestampsOf,
  unevenShare,
  unevenStarts,
} from "./scoring.js";
import { SEEDED } from "./seeded.js";

for (const [name, { stepsPerFrame, mostUneven }] of Object.entries(RECORDINGS)) {
  test(`${name} keeps an even rhythm and ends within a step`, () => {
    // Starting later leaves too few frames for a share to mean much.
    for (let skip = 0; skip < 150; skip++) {
      const { frames } = replay(name, skip);
      near(unevenShare(frames, stepsPerFrame), 0, mostUneven);
      const last = frames.at(-1);
      const shownMs = (last.tick + last.steps + last.alpha) * STEP_MS;
      near(shownMs, last.timestampMs - frames[0].timestampMs, STEP_MS);
    }
  });
}

/** Plays a recording with a gap before frame `at`, and counts the uneven frames of the next 2 s. */
function unevenAfterGap(timestamps, { at, gapMs, isPause }) {
  const clock = createClock({ onDrop() {} });
  for (const timestampMs of timestamps.slice(0, at)) clock.frame(timestampMs);
  if (isPause) {
    clock.pause();
    clock.resume();
  }
  const [, ...frames] = timestamps
    .slice(at)
    .filter((timestampMs) => timestampMs <= timestamps[at] + 2000)
    .map((timestampMs) => clock.frame(timestampMs + gapMs));
  return frames.filter(({ steps, rawMs }) => isUneven(steps, rawMs)).length;
}

for (const [name, { atStart }] of Object.entries(RECORDINGS)) {
  if (!atStart) continue;

  test(`${name} has at most ${atStart} uneven in its first 2 s, from any frame`, async () => {
    near(Math.max(...(await unevenStarts(LOOPS.paced, name))), 0, atStart);
  });

  const timestamps = timestampsOf(name);
  const holdsAfter = (gap) => near(unevenAfterGap(timestamps, gap), 0, atStart);
  const anyGap = (isPause) =>
    fc.record({
      at: fc.constantFrom(...startsIn(timestamps)),
      // A gap of under a refresh makes a late frame, and not a hitch.
      gapMs: fc.integer({ min: 17_000, max: 900_000 }).map((microseconds) => microseconds / 1000),
      isPause: fc.constant(isPause),
    });

  test(`${name} has at most ${atStart} uneven in the 2 s after any pause`, () => {
    fc.assert(fc.property(anyGap(true), holdsAfter), SEEDED);
  });

  test(`${name} has at most ${atStart} uneven after a hitch of 0.1 or 0.5 s at any frame`, () => {
    for (const at of startsIn(timestamps)) {
      for (const gapMs of [100, 108, 500]) holdsAfter({ at, gapMs });
    }
  });

  test(`${name} has at most ${atStart} uneven in the 2 s after any hitch`, () => {
    fc.assert(fc.property(anyGap(false), holdsAfter), SEEDED);
  });

  // WebKitGTK's noise can hide this shift, and leave the grid 5 ms out.
  test(`${name} has at most ${atStart} uneven after a missed refresh shifts its timer`, () => {
    for (const at of startsIn(timestamps)) {
      for (const gapMs of [17.5, 22, 23, 39]) holdsAfter({ at, gapMs });
    }
  });
}

test("the count of uneven frames finds the textbook loop's", async () => {
  assert.ok(Math.max(...(await unevenStarts(LOOPS.Textbook, "chromium-default"))) > 60);
});
