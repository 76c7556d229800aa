// What each diagnosis means, what to do about it, and the guide's figure on it.
import type { Agreement, Diagnosis } from "./types.js";

interface Advice {
  title: string;
  explanation: string;
  fix: string | null;
  preset: string;
}

export const ADVICE: Record<Diagnosis, Advice> = {
  independent: {
    title: "independent",
    explanation: "It takes the same course on every display.",
    fix: null,
    preset: "accumulator",
  },
  "ignores-dt": {
    title: "ignores dt",
    explanation:
      "Something happens once a frame, however long the frame is, so faster displays never come to agree.",
    fix: "Multiply what is added each frame by dt, turn x *= k into x *= k ** (60 * dt), and round only when drawing.",
    preset: "per-frame",
  },
  "first-order": {
    title: "first-order error",
    explanation:
      "It uses dt, but each frame leaves an error, and the total shrinks only in step with dt.",
    fix: "Use a fixed step. Or make each frame exact: x += (v + a * dt / 2) * dt before v += a * dt, decay with Math.exp(-k * dt), and carry over the time left after a timer or a bounce.",
    preset: "drift",
  },
  "higher-order": {
    title: "higher-order error",
    explanation: "The method is sound but not exact: its error shrinks faster than dt does.",
    fix: "Raise the tolerance if this spread is too small to matter, or use a fixed step.",
    preset: "step-size",
  },
  unstable: {
    title: "unstable",
    explanation: "Each frame's error feeds the next, so it grows, and fastest on slow displays.",
    fix: "Update velocity before position, decay with Math.exp(-k * dt), and take fixed steps that are short for the stiffest spring.",
    preset: "energy",
  },
  "long-frames": {
    title: "breaks only on long frames",
    explanation:
      "Fast displays agree, but a long frame steps over something or holds more than the code handles.",
    fix: "Test the whole path of a step for contact, handle every event that falls due in it, and cap dt at about 1/30 s. Or use a fixed step.",
    preset: "tunnelling",
  },
  "empty-frames": {
    title: "breaks only when dt is 0",
    explanation: "A coarse clock gives two frames the same timestamp, and the second goes wrong.",
    fix: "Return from update() at once when dt is 0, or use a fixed step.",
    preset: "clocks",
  },
  "not-deterministic": {
    title: "not deterministic",
    explanation: "Two runs on the very same frames differ, so frame rates cannot be compared.",
    fix: "Keep a seeded random generator and the game's time in the state, read no clock, and have init() build everything afresh.",
    preset: "clocks",
  },
  "not-finite": {
    title: "not a finite number",
    explanation: "It became NaN or infinite in one frame, without growing first.",
    fix: "Look for a field that was never set, or a division by something that can be 0.",
    preset: "clocks",
  },
};

export const AGREEMENT_NOTES: Partial<Record<Agreement, string>> = {
  "within-a-frame": "It takes the same values, up to about one step or frame early or late.",
  "loses-time": "It falls behind on long frames, as a dt cap makes it, and keeps to its course.",
};

export const NEVER_CHANGED = "It never changed, so it tests nothing.";
export const ESCAPES_ON_HITCH =
  "A hitch also throws it far off course: cap dt, or use a fixed step.";
