// Twins are two displays that give the same timestamps. A loop answers both alike, so its judder on
// the two adds up to at least the RMS difference between their true frame lengths. Where that is
// more than their two targets allow, no loop meets both. docs/loop-scores.md lists these pairs.
import assert from "node:assert/strict";
import { test } from "node:test";
import { displayFrames } from "../../dist/lib/index.js";
import { cadence, near } from "./scoring.js";

const FRAMES = 2000;
const STEADY_TARGET_MS = 0.03;
const BEYOND_TEXTBOOK_MS = 0.1;

const rms = (values) => Math.hypot(...values) / Math.sqrt(values.length);
const minus = (as, bs) => as.map((a, i) => a - bs[i]);

/** The frames' true lengths, and their lengths by the timestamps. */
function lengthsOf(display) {
  const frames = [...displayFrames({ ...display, seconds: 120 })].slice(0, FRAMES + 1);
  const lengths = (key) => frames.slice(1).map((frame, i) => frame[key] - frames[i][key]);
  return { real: lengths("trueMs"), measured: lengths("timestampMs") };
}

const TWINS = {
  "60 Hz on a 10 ms clock, and 60 fps on a 100 Hz display": {
    steady: { fps: 60, clockTickMs: 10, phaseMs: 9 },
    uneven: { frames: cadence(60, 100) },
  },
  "19.98 Hz on a 1 ms clock, and 20 Hz with a 1 ms hitch in every 20 frames": {
    steady: { fps: 1000 / 50.05, clockTickMs: 1, phaseMs: 0.025 },
    uneven: { frames: Array.from({ length: 2500 }, (_, i) => (i % 20 === 19 ? 51 : 50)) },
  },
};

for (const [name, twins] of Object.entries(TWINS)) {
  test(`no loop is right for both ${name}`, () => {
    const [steady, uneven] = [twins.steady, twins.uneven].map(lengthsOf);
    near(rms(minus(steady.measured, uneven.measured)), 0, 1e-6);
    const textbookMs = rms(minus(uneven.measured, uneven.real));
    const allowedMs = STEADY_TARGET_MS + textbookMs + BEYOND_TEXTBOOK_MS;
    assert.ok(rms(minus(steady.real, uneven.real)) > allowedMs);
  });
}
