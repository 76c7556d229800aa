// Turns the verdicts on a game's sites into findings: a line, what a player sees, and the cure.
import type { GameCode } from "../../probe/game-code.js";
import type { Form, Site } from "../../probe/site.js";
import { advise } from "../advice.js";
import { compared, percent, round } from "../effects.js";
import { worstFirst } from "../summary.js";
import type { SiteVerdict } from "./judge-sites.js";
import type { Finding } from "./types.js";

const OFTEN = ["more often", "less often", "often"] as const;
const STRONG = ["stronger", "weaker", "strong"] as const;

const RATE_WORDS: Partial<Record<Form, string>> = {
  scale: "grows or dies away",
  ease: "closes the gap",
  follow: "closes the gap",
};

/** What a body does matters more than what counts it, and both more than what eases behind. */
const MOST_SEEN_FIRST: Form[] = [
  "gate",
  "function",
  "step",
  "round",
  "impulse",
  "velocity",
  "scale",
  "chance",
];

function effectOf({ symptom, form, ratio, size }: SiteVerdict, site: Site): string {
  const subject = /^the /.test(site.subject) ? site.subject : `\`${site.subject || "this"}\``;
  if (symptom === "rate" && ratio === 0) return `${subject} never moves`;
  if (symptom === "rate" && form === "chance") return `this happens ${compared(ratio, [...OFTEN])}`;
  if (symptom === "rate" && form === "repeat")
    return `${subject} ${site.isPush ? "fills" : "runs"} ${compared(ratio)}`;
  if (symptom === "rate")
    return `${subject} ${RATE_WORDS[form] ?? (site.isCounter ? "counts" : "changes")} ${compared(ratio)}`;
  if (symptom === "strength")
    return `what this gives ${subject} is ${compared(ratio, [...STRONG])}`;
  if (symptom === "pace")
    return `${form === "gate" ? "what this lets through" : "this"} runs ${compared(ratio, [...OFTEN])}`;
  if (symptom === "height")
    return `the jump is ${round(size)} (${percent(ratio - 1)}) ${ratio < 1 ? "lower" : "higher"}`;
  if (symptom === "escape") return `${subject} goes ${round(size)} past where it otherwise stops`;
  if (ratio === 0) return `${subject} never moves`;
  const isBiased = Math.abs(ratio - 1) > size / 2;
  return isBiased
    ? `${subject} changes ${compared(ratio)}`
    : `rounding puts each step of ${subject} ${percent(size)} out`;
}

/** How to say "this frame, in frames of the design rate" there, from what the game's dt held. */
function framesAt(dt: Site | undefined, typical: number | undefined, designFps: number) {
  const units = [
    [1 / designFps, `${dt?.subject} * ${designFps}`],
    [1000 / designFps, `${dt?.subject} * ${designFps / 1000}`],
    [1, `${dt?.subject}`],
  ] as const;
  const [, frames] = units.find(([length]) => Math.abs(Number(typical) / length - 1) < 0.2) ?? [];
  return {
    frames: frames ?? `dt * ${designFps}`,
    needs: frames ? null : "dt is the frame's length in seconds",
  };
}

/** The author's line with the running code's text in it replaced, whatever the spaces are. */
function correctedLine(line: string, text: string, cured: string): string | null {
  const tokens = text.match(/\w+|\S/g) ?? [];
  const pattern = tokens.map((it) => it.replace(/\W/, "\\$&")).join("\\s*");
  const found = new RegExp(pattern).exec(line);
  return found && !cured.includes("\n") ? line.replace(found[0], () => cured) : null;
}

export function findingsIn(
  code: GameCode,
  verdicts: SiteVerdict[],
  designFps: number,
): (Finding & { isIgnored: boolean })[] {
  const typicals = new Map(verdicts.map(({ id, typical }) => [id, typical]));
  const seenFirst = ({ form }: SiteVerdict) => (MOST_SEEN_FIRST.indexOf(form) >>> 0) % 99;
  const found = verdicts
    .filter(({ severity }) => severity !== "none")
    .sort((a, b) => seenFirst(a) - seenFirst(b) || b.framesMoved - a.framesMoved)
    .map((verdict) => {
      const { id, severity, diagnosis, fps, symptom, form } = verdict;
      const site = code.site(id);
      const { frames, needs } = framesAt(
        site.dt,
        typicals.get(code.idOf(site.dt) ?? -1),
        designFps,
      );
      const isCurable =
        diagnosis === "ignores-dt" || (form === "gate" && diagnosis === "first-order");
      // A count may be compared with ===, which a fraction would step over.
      const cure =
        diagnosis === "extra-dt"
          ? site.extraDtCure
          : isCurable && !site.isCounter
            ? site.cure
            : undefined;
      const cured = cure?.(frames, designFps);
      const suggestion = cured ? correctedLine(site.place.code, site.text, cured) : null;
      const clues = { designFps, source: site.text, form, symptom, isCounter: site.isCounter };
      const advice = advise(diagnosis, clues);
      return {
        ...site.place,
        severity,
        effect: `At ${round(fps, 3)} fps, ${effectOf(verdict, site)}.`,
        ...advice,
        fix: suggestion ?? advice.fix,
        suggestion,
        needs: suggestion && diagnosis === "ignores-dt" ? needs : null,
        site: id,
      };
    })
    .sort(worstFirst);
  // Minified code has many statements on a line, and then `code` tells them apart.
  const keyOf = ({ file, line, code }: Finding) => `${file}:${line}:${code}`;
  return found.filter((it, at) => found.findIndex((other) => keyOf(other) === keyOf(it)) === at);
}
