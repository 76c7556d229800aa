// The corrected code for each form whose cure is clear. Each keeps what it did at the design rate.
import type { Cure } from "../site.js";
import type { Marks } from "./marks.js";
import { isBinary, isInside, type Node, numberIn } from "./syntax.js";

const SIMPLE = /^(Identifier|MemberExpression|CallExpression|Literal)$/;

/** Its text, in brackets unless it is one word or call. */
export const atom = (marks: Marks, node: Node): string =>
  SIMPLE.test(node.type) ? marks.text(node) : `(${marks.text(node)})`;

const bracketed = (frames: string) => (/^[\w.]+$/.test(frames) ? frames : `(${frames})`);

function cure(marks: Marks, whole: Node, part: Node, write: Cure): Cure | undefined {
  if (!isInside(part, whole)) return undefined;
  return (frames, designFps) => marks.replaced(whole, part, write(frames, designFps));
}

export function timesFrames(marks: Marks, whole: Node, step: Node): Cure | undefined {
  const isProduct = isBinary(step, "*", "/") || step.type === "UnaryExpression";
  const text = isProduct ? marks.text(step) : atom(marks, step);
  return cure(marks, whole, step, (frames) => `${text} * ${frames}`);
}

export const toThePower = (marks: Marks, whole: Node, factor: Node): Cure | undefined =>
  cure(marks, whole, factor, (frames) => `${atom(marks, factor)} ** ${bracketed(frames)}`);

/** For a lerp's share or a chance: what is left over, 1 - k, is what compounds. */
export function compounded(marks: Marks, whole: Node, share: Node): Cure | undefined {
  const number = numberIn(share);
  const rest = number === undefined ? `(1 - ${atom(marks, share)})` : +(1 - number).toPrecision(12);
  return cure(marks, whole, share, (frames) => {
    const text = `1 - ${rest} ** ${bracketed(frames)}`;
    return isBinary(share.parent, "*") ? `(${text})` : text;
  });
}

/** `dt` becomes the length that it has at the design rate. */
export const withoutDt = (marks: Marks, whole: Node, dt: Node): Cure | undefined =>
  cure(marks, whole, dt, (frames, designFps) => {
    if (frames.endsWith(` * ${designFps}`)) return `(1 / ${designFps})`;
    return frames.includes("*") ? `(1000 / ${designFps})` : "1";
  });
