// What each diagnosis means, what to do about it, and the guide's figure on it.
import type { FORMS, SYMPTOMS } from "../generated/records.js";
import type { Agreement, Diagnosis, Verdict } from "./types.js";

// Not from probe/site.ts, whose types need the parser's, which users do not install.
type Form = (typeof FORMS)[number];

/** What is known of a game, so that it is not told to do what it already does. */
export interface Clues {
  designFps: number;
  /** As much of its code as can be seen. */
  source: string;
  /** The quantity moves in fixed steps of the game's own. */
  hasFixedStep?: boolean;
  /** It changes now and then, as a count does, and not in every frame. */
  isStepped?: boolean;
  isByChance?: boolean;
  /** For one line of a page: what its code looks like, and what it does to the game. */
  form?: Form;
  symptom?: (typeof SYMPTOMS)[number];
  isCounter?: boolean;
}

interface Advice {
  title: string;
  explanation: string;
  preset: string;
  /** Every cure that suits the clues, best first. */
  cures(clues: Clues): (string | false | undefined)[];
}

const EXACT_DECAY = /Math\.(exp|pow)\b|\*\*/;
const HALF_STEP = /(\*|\/) ?(2|0?\.5)\b|0?\.5 ?\*/;

const fixedStep = ({ hasFixedStep }: Clues) => !hasFixedStep && "take fixed steps";

function curesForIgnoringDt({
  designFps,
  hasFixedStep,
  isByChance,
  isStepped,
  form,
  isCounter,
}: Clues) {
  const frames = `(dt * ${designFps})`;
  const mayBe = (...forms: Form[]) => (form ? forms.includes(form) : !isStepped);
  if (isByChance || form === "chance")
    return [`turn a chance p in each frame into 1 - (1 - p) ** ${frames}`];
  if (hasFixedStep)
    return ["move what is done once a frame, such as adding a force, inside the fixed step"];
  if (form === "repeat" && !isCounter)
    return [`add each frame's dt to a total, and do this once for every 1 / ${designFps} s in it`];
  if (isCounter)
    return [`count in steps of ${frames}, and test the count with >= or <=, not with === or %`];
  return [
    (!form || mayBe("step", "round")) && `multiply what each frame adds or counts by ${frames}`,
    mayBe("scale") && `turn v *= k into v *= k ** ${frames}`,
    mayBe("ease", "follow") && `turn a lerp by k into a lerp by 1 - (1 - k) ** ${frames}`,
  ];
}

function curesForFirstOrder(clues: Clues) {
  const { source, isStepped, symptom } = clues;
  if (symptom === "pace")
    return ["keep the time left over: subtract the period, and do not start again from now"];
  if (symptom === "height")
    return ["move by the mean of the speed before and after gravity", fixedStep(clues)];
  return [
    "keep the time or distance left over when a timer fires or a body bounces",
    !isStepped &&
      !HALF_STEP.test(source) &&
      "move by the mean of the old and new speed, which is (v + a * dt / 2) * dt before v += a * dt",
    !isStepped && !EXACT_DECAY.test(source) && "decay by Math.exp(-k * dt)",
    fixedStep(clues),
  ].slice(isStepped || /\bif\b|\?|\bwhile\b/.test(source) ? 0 : 1);
}

export const ADVICE: Record<Diagnosis, Advice> = {
  independent: {
    title: "independent",
    explanation: "It takes the same course on every display.",
    preset: "accumulator",
    cures: () => [],
  },
  "ignores-dt": {
    title: "ignores dt",
    explanation: "Something happens once a frame, however long the frame is.",
    preset: "per-frame",
    cures: curesForIgnoringDt,
  },
  "extra-dt": {
    title: "one dt too many",
    explanation: "Something is multiplied by dt once too often, so it shrinks on fast displays.",
    preset: "per-frame",
    cures: ({ designFps }) => [
      `replace the extra dt with 1 / ${designFps}: an impulse, a mouse movement or a speed needs none`,
    ],
  },
  "first-order": {
    title: "first-order error",
    explanation: "It uses dt, but each frame leaves an error that shrinks only in step with dt.",
    preset: "drift",
    cures: curesForFirstOrder,
  },
  "higher-order": {
    title: "higher-order error",
    explanation: "The method is sound but not exact: its error shrinks faster than dt does.",
    preset: "step-size",
    cures: (clues) => [fixedStep(clues), "give it a tolerance, if this is too small to matter"],
  },
  unstable: {
    title: "unstable",
    explanation: "Each frame's error feeds the next, so it grows, and fastest on slow displays.",
    preset: "energy",
    cures: ({ designFps }) => [
      `take fixed steps of 1 / ${designFps} s, or shorter ones if it swings wildly there too`,
    ],
  },
  "long-frames": {
    title: "breaks on long frames",
    explanation: "A long frame steps over something, or holds more than the code handles.",
    preset: "tunnelling",
    cures: (clues) =>
      clues.hasFixedStep || clues.symptom === "pace"
        ? ["take every step that has fallen due in a frame, up to a quarter of a second's worth"]
        : [
            "test the whole path of a step for contact, and handle every event that fell due in it",
            `split a long frame into steps of at most 1 / ${clues.designFps} s`,
          ],
  },
  "short-frames": {
    title: "breaks on short frames",
    explanation: "What a short frame adds is so small that it is rounded away, ignored or missed.",
    preset: "accumulator",
    cures: ({ symptom }) => [
      symptom !== "rate" &&
        "carry each frame's fraction over to the next, in 64 bits, and round only when drawing",
      symptom !== "rounding" && "apply a threshold only while nothing is pushing",
      !symptom && "keep a key press until a step has used it",
    ],
  },
  "empty-frames": {
    title: "breaks when dt is 0",
    explanation: "A coarse clock gives two frames the same timestamp, and the second goes wrong.",
    preset: "clocks",
    cures: () => ["return from update() at once when dt is 0"],
  },
  "not-deterministic": {
    title: "not deterministic",
    explanation: "Two runs on the very same frames differ, so frame rates cannot be compared.",
    preset: "clocks",
    cures: () => ["have init() build everything afresh, and take chance from Math.random alone"],
  },
  "not-finite": {
    title: "not a finite number",
    explanation: "It became NaN or infinite in one frame, without growing first.",
    preset: "clocks",
    cures: () => ["set every field before it is used, and never divide by something that can be 0"],
  },
};

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export function advise(
  diagnosis: Diagnosis,
  clues: Clues,
): Pick<Verdict, "diagnosis" | "explanation" | "fix" | "figure"> {
  const { explanation, preset, cures } = ADVICE[diagnosis];
  const fix = cures(clues).filter(Boolean).join("; or ");
  const figure = `guide.html#${preset}`;
  return { diagnosis, explanation, fix: fix ? `${capitalised(fix)}.` : null, figure };
}

export const AGREEMENT_NOTES: Partial<Record<Agreement, string>> = {
  "within-a-frame": "It takes the same values, up to about one step or frame early or late.",
  "loses-time": "It falls behind on long frames, as a dt cap makes it, and keeps to its course.",
};

export const NEVER_CHANGED = "It never changed, so it tests nothing.";
export const byChance = (seeds: number): string =>
  `It depends on chance, so it was judged on its average over ${seeds} seeds.`;
