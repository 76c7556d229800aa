// Tells what kind of change a write is: a rounding, an easing, a scaling or a plain step.
import type { Site, Write } from "../site.js";
import { compounded, compoundedDivisor, timesFrames, toThePower } from "./cures.js";
import { isDt, isLerp, isRandom } from "./names.js";
import type { Quoter } from "./quoter.js";
import { definitionOf, pathOf, trailTo } from "./scope.js";
import {
  argumentsOf,
  calleeOf,
  isBinary,
  type Node,
  nameOf,
  numberIn,
  type Of,
  operandsOf,
} from "./syntax.js";

/** A number that changes: what is written, the code that does it, and the value or step given. */
export interface Change {
  node: Node;
  target: Node;
  value: Node;
  write: Write;
  /** From `value` down to where it mentions the target, if it does. */
  trail: Node[] | undefined;
}

interface Shape extends Pick<Site, "form" | "factor" | "cure"> {
  /** The part whose value is the site's factor. */
  factorNode?: Node;
  rounding?: Node;
}

const otherSide = (pair: Of<"BinaryExpression">, side: Node | undefined): Node =>
  pair.left === side ? pair.right : pair.left;

const isText = (node: Node) => node.type === "Literal" && typeof node.value === "string";

/** What a rounding such as `Math.floor(x)`, `x | 0` or `~~x` rounds. */
function roundedBy(node: Node): Node | undefined {
  if (node.type === "CallExpression" && /^(round|floor|ceil|trunc)$/.test(calleeOf(node))) {
    return argumentsOf(node)[0];
  }
  if (isBinary(node, "|", ">>") && numberIn(node.right) === 0) return node.left;
  const inner = node.type === "UnaryExpression" && node.operator === "~" && node.argument;
  return inner && inner.type === "UnaryExpression" ? inner.argument : undefined;
}

function asRounding({ value, trail }: Change): Shape | undefined {
  const toRounding = trailTo(value, roundedBy);
  // In `x += v * dt / Math.ceil(dt / h)`, what is rounded is the number of steps.
  const rounding = toRounding?.some((it) => isBinary(it, "/")) ? undefined : toRounding?.at(-1);
  const raw = rounding && roundedBy(rounding);
  // `Math.floor(owed)` of a total that is kept carries its fraction over, which is the cure.
  if (!raw || !trailTo(raw, (it) => isBinary(it, "*", "/")) || trailTo(raw, isRandom))
    return undefined;
  return {
    form: "round",
    factor: trail?.includes(rounding) ? "total" : "part",
    factorNode: raw,
    rounding,
  };
}

function asEasing(quoter: Quoter, { node, value, write, trail = [] }: Change): Shape | undefined {
  const [mention, above] = [trail.at(-1), trail.at(-2)];
  if (above?.type === "CallExpression" && isLerp(above) && above.arguments[0] === mention) {
    const share = argumentsOf(above)[2];
    return (
      share && {
        form: "ease",
        factor: "share",
        factorNode: share,
        cure: compounded(quoter, node, share),
      }
    );
  }
  // In `x = x + (to - x) * k` the first mention is the old value, and the second is in the gap.
  const step =
    write === "=" || write === "copy"
      ? isBinary(above, "+", "-") && otherSide(above, mention)
      : value;
  const product = step && definitionOf(step);
  if (!mention || !product || !isBinary(product, "*", "/")) return undefined;
  const isTarget = (it: Node) => pathOf(it) === pathOf(mention);
  const gap = [product.left, product.right].find((side) => {
    const defined = definitionOf(side);
    return (
      isTarget(side) || (isBinary(defined, "-") && [defined.left, defined.right].some(isTarget))
    );
  });
  if (!gap || (product.operator === "/" && gap === product.right)) return undefined;
  const share = otherSide(product, gap);
  const cure = (product.operator === "*" ? compounded : compoundedDivisor)(quoter, node, share);
  return { form: isTarget(gap) ? "scale" : "ease", factor: "gap", factorNode: gap, cure };
}

/** What each of some operators on the trail joins to the value: `a` and `b` in `x + a - b`. */
const joinedBy = (trail: Node[], ...operators: string[]): Node[] =>
  trail.flatMap((it, at) => (isBinary(it, ...operators) ? [otherSide(it, trail[at + 1])] : []));

/** In `x = 400 - x` or `x = 1 / x`, no step or factor can be scaled. */
const isMirrored = (trail: Node[]) =>
  trail.some((it, at) => isBinary(it, "-", "/") && it.right === trail[at + 1]);

function asScaling(quoter: Quoter, { node, value, write, trail = [] }: Change): Shape | undefined {
  if (write === "*" || write === "/")
    return { form: "scale", cure: toThePower(quoter, node, value) };
  const above = trail.at(-2);
  if ((write !== "=" && write !== "copy") || !isBinary(above, "*", "/")) return undefined;
  const isAlone = !trail.some((it) => isBinary(it, "+", "-"));
  const factors = isAlone && !isMirrored(trail) ? joinedBy(trail, "*", "/") : [];
  const cure = toThePower(quoter, node, ...factors);
  return { form: isAlone ? "scale" : "ease", factor: "kept", factorNode: above, cure };
}

/** The steps that a cure must scale, or none if scaling them would not be right. */
function stepsIn({ value, write, trail = [] }: Change): Node[] {
  if (write === "+" || write === "-") return [value];
  // These cut off the fraction that a short frame would add.
  const isCut = trail.some((it) =>
    /^(parseInt|round|floor|ceil|trunc|offset(Left|Top))$/.test(calleeOf(it) || nameOf(it)),
  );
  if (isCut || isMirrored(trail)) return [];
  // The unit in `left + 5 + "px"` is no step, and nor is the width in `(x + v + width) % width`.
  const terms = joinedBy(trail, "+", "-").filter((it) => !isText(it));
  return trail.some((it) => isBinary(it, "%")) ? terms.slice(-1) : terms;
}

function asStep(quoter: Quoter, change: Change): Shape {
  const { node, value, write, trail = [] } = change;
  const isCompound = write === "+" || write === "-";
  const isSum = trail.some((it) => isBinary(it, "+", "-"));
  // A clamp or a wrap only keeps the value in bounds. `approach(x, to, step)` moves it.
  const moves = trail.some((it) => /approach|toward|move|damp|smooth/i.test(calleeOf(it)));
  if (!isCompound && !isSum && !moves) return { form: "neutral" };
  const isFollowing = isCompound && trail.length > 0 && !trailTo(value, isDt);
  return {
    form: isFollowing ? "follow" : "step",
    cure: isText(value) ? undefined : timesFrames(quoter, node, ...stepsIn(change)),
  };
}

/** `smooth += (dt - smooth) * 0.1` averages dt itself, as engines do, and loses no time. */
function asAverageOfDt({ value, trail }: Change): Shape | undefined {
  const isGap = (it: Node) => isBinary(it, "-") && isDt(it.left) && trail?.includes(it.right);
  // As `smooth = smooth * 0.9 + dt * 0.1`, it is a sum of two products whose numbers add up to 1.
  const shares = isBinary(value, "+") ? [value.left, value.right].flatMap(operandsOf) : [];
  const isBlend =
    shares.some(isDt) &&
    Math.abs(shares.reduce((sum, it) => sum + (numberIn(it) ?? 0), 0) - 1) < 1e-9;
  return trailTo(value, isGap) || isBlend ? { form: "neutral" } : undefined;
}

export const shapeOf = (quoter: Quoter, change: Change): Shape =>
  asAverageOfDt(change) ??
  asRounding(change) ??
  asEasing(quoter, change) ??
  asScaling(quoter, change) ??
  asStep(quoter, change);
