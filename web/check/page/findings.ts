// Turns the verdicts on a game's sites into findings: a line, what a player sees, and the cure.
import type { GameCode } from "../../probe/game-code.js";
import type { Form, Site } from "../../probe/site.js";
import { advise } from "../advice.js";
import { compared, percent, round } from "../effects.js";
import { worstFirst } from "../summary.js";
import { correctedLine } from "./corrected-line.js";
import type { SiteVerdict } from "./judge-sites.js";
import type { Finding } from "./types.js";

const OFTEN = ["more often", "less often", "often"] as const;
const STRONG = ["stronger", "weaker", "strong"] as const;

const RATE_WORDS: Partial<Record<Form, string>> = {
  scale: "decays",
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

function effectOf(
  { symptom, form, ratio, size }: SiteVerdict,
  site: Site & { text: string },
): string {
  const subject = /^the /.test(site.subject) ? site.subject : `\`${site.subject || "this"}\``;
  if (symptom === "rate" && ratio === 0) return `${subject} never moves`;
  if (symptom === "rate" && form === "chance") return `this happens ${compared(ratio, [...OFTEN])}`;
  if (symptom === "rate" && form === "repeat")
    return `${subject} ${site.isPush ? "fills" : site.isCounter ? "counts" : "runs"} ${compared(ratio)}`;
  if (symptom === "rate")
    return `${subject} ${(/\*=?\s*1\.\d/.test(site.text) ? "grows" : RATE_WORDS[form]) ?? (site.isCounter ? "counts" : "changes")} ${compared(ratio)}`;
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

/** The site's own text with its cure, if its form makes that clear. */
function curedText(
  { diagnosis, form }: SiteVerdict,
  site: Site,
  frames: string,
  designFps: number,
) {
  if (diagnosis === "extra-dt") return site.extraDtCure?.(frames, designFps);
  const isCurable = diagnosis === "ignores-dt" || (form === "gate" && diagnosis === "first-order");
  // A count may be compared with ===, which a fraction would step over.
  return isCurable && !site.isCounter ? site.cure?.(frames, designFps) : undefined;
}

const rankOf = ({ form }: SiteVerdict) =>
  MOST_SEEN_FIRST.includes(form) ? MOST_SEEN_FIRST.indexOf(form) : MOST_SEEN_FIRST.length;

/** One finding for each faulty line, worst first. */
export function findingsIn(
  code: GameCode,
  verdicts: SiteVerdict[],
  designFps: number,
): (Finding & { isIgnored: boolean })[] {
  const typicals = new Map(verdicts.map(({ id, typical }) => [id, typical]));
  const faulty = verdicts
    .filter(({ severity }) => severity !== "none")
    .sort((a, b) => worstFirst(a, b) || rankOf(a) - rankOf(b) || b.framesMoved - a.framesMoved)
    .map((verdict) => ({ verdict, site: code.site(verdict.id) }));
  const hasCause = faulty.some(({ verdict, site }) => verdict.symptom === "rate" && !site.isEcho);
  const byLine = new Map<string, Finding & { isIgnored: boolean }>();
  const done = new Set<string>();
  for (const { verdict, site } of faulty.filter((it) => !(hasCause && it.site.isEcho))) {
    const { id, severity, diagnosis, fps, symptom, form } = verdict;
    const { place, text, isCounter } = site;
    const { frames, needs } = framesAt(site.dt, typicals.get(code.idOf(site.dt) ?? -1), designFps);
    const advice = advise(diagnosis, { designFps, source: text, form, symptom, isCounter });
    const effect = `At ${round(fps, 3)} fps, ${effectOf(verdict, site)}.`;
    // Minified code has many statements on a line, and shows each alone.
    const key = `${place.file}:${place.line}:${place.code === text ? place.column : ""}`;
    // A line that says the same thing twice has had both cured.
    if (done.has(key + text)) continue;
    done.add(key + text);
    const finding = byLine.get(key) ?? {
      ...place,
      severity,
      effect,
      ...advice,
      suggestion: null,
      needs: null,
      site: id,
    };
    byLine.set(key, finding);
    const cured = curedText(verdict, site, frames, designFps);
    const suggestion = cured && correctedLine(finding.suggestion ?? place.code, text, cured);
    if (suggestion)
      Object.assign(finding, {
        suggestion,
        fix: suggestion,
        needs: diagnosis === "ignores-dt" ? needs : null,
      });
  }
  // Equal faults are mended a file at a time, from the top down.
  const files = [...byLine.values()].map(({ file }) => file);
  return [...byLine.values()].sort(
    (a, b) =>
      worstFirst(a, b) ||
      files.indexOf(a.file) - files.indexOf(b.file) ||
      a.line - b.line ||
      a.column - b.column,
  );
}
