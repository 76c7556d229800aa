// The corrected code for each form whose cure is clear. Each keeps what it did at the design rate.
// A cure is given `frames`, the code for this frame's length in frames of that rate: `dt * 60`.
import type { Cure } from "../site.js";
import type { Quoter } from "./quoter.js";
import { isBinary, isInside, type Node, numberIn } from "./syntax.js";

const SIMPLE = /^(Identifier|MemberExpression|CallExpression|Literal)$/;

const isBracketed = ({ source }: Quoter, { start, end, parent }: Node) =>
  source[start - 1] === "(" && source[end] === ")" && parent?.type !== "CallExpression";

/** Its text, in brackets unless it is one word or call. */
export const atom = (quoter: Quoter, node: Node): string =>
  SIMPLE.test(node.type) ? quoter.text(node) : `(${quoter.text(node)})`;

const bracketed = (frames: string) => (/^[\w.]+$/.test(frames) ? frames : `(${frames})`);

/** The cure that replaces each of some parts of `whole`. There is none if one lies on another line. */
function replacing(
  quoter: Quoter,
  whole: Node,
  parts: Node[],
  write: (part: Node, frames: string, designFps: number) => string,
): Cure | undefined {
  if (parts.length === 0 || !parts.every((part) => isInside(part, whole))) return undefined;
  return (frames, designFps) =>
    quoter.edited(
      whole,
      parts.map((part) => {
        // The brackets in `x + (a - b)` are not part of the node, and `atom` adds its own.
        const margin = Number(part.start > whole.start && isBracketed(quoter, part));
        const span = { start: part.start - margin, end: part.end + margin };
        return [span, write(part, frames, designFps)];
      }),
    );
}

/** `x += v` becomes `x += v * dt * 60`. */
export const timesFrames = (quoter: Quoter, whole: Node, ...steps: Node[]): Cure | undefined =>
  replacing(quoter, whole, steps, (step, frames) => {
    const isProduct = isBinary(step, "*", "/") || step.type === "UnaryExpression";
    return `${isProduct ? quoter.text(step) : atom(quoter, step)} * ${frames}`;
  });

/** `v *= 0.9` becomes `v *= 0.9 ** (dt * 60)`. */
export const toThePower = (quoter: Quoter, whole: Node, ...factors: Node[]): Cure | undefined =>
  replacing(
    quoter,
    whole,
    factors,
    (factor, frames) => `${atom(quoter, factor)} ** ${bracketed(frames)}`,
  );

/** For a lerp's share or a chance, k: what is left over, 1 - k, is what compounds. */
export const compounded = (quoter: Quoter, whole: Node, share: Node): Cure | undefined =>
  replacing(quoter, whole, [share], (_, frames) => {
    // A minifier puts a constant's number where the author wrote its name.
    const number = /^[\d.]/.test(quoter.text(share)) ? numberIn(share) : undefined;
    const rest =
      number === undefined ? `(1 - ${atom(quoter, share)})` : +(1 - number).toPrecision(12);
    const text = `1 - ${rest} ** ${bracketed(frames)}`;
    return isBinary(share.parent, "*") ? `(${text})` : text;
  });

/** The same for a share that is written as a division, as in `(to - x) / 10`. */
export const compoundedDivisor = (quoter: Quoter, whole: Node, divisor: Node): Cure | undefined =>
  replacing(
    quoter,
    whole,
    [divisor],
    (_, frames) => `(1 / (1 - (1 - 1 / ${atom(quoter, divisor)}) ** ${bracketed(frames)}))`,
  );

/** `dt` becomes the length that it has at the design rate. */
export const withoutDt = (quoter: Quoter, whole: Node, dt: Node): Cure | undefined =>
  replacing(quoter, whole, [dt], (_, frames, designFps) => {
    if (frames.endsWith(` * ${designFps}`)) return `(1 / ${designFps})`;
    return frames.includes("*") ? `(1000 / ${designFps})` : "1";
  });

/** A timer that starts again from 0, or a limiter that starts again from `now`, keeps what was over. */
export const keepingRemainder =
  (quoter: Quoter, target: Node, value: Node, period: Node): Cure =>
  () => {
    const [timer, now, length] = [quoter.text(target), quoter.text(value), atom(quoter, period)];
    // With `-=`, a weapon that had been ready for a while would fire all the shots that it was owed.
    return numberIn(value) === 0
      ? `${timer} %= ${length}`
      : `${timer} = ${now} - ((${now} - ${timer}) % ${length})`;
  };
