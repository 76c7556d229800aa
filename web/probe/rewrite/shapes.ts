// Tells what kind of change a write is: a rounding, an easing, a scaling or a plain step.
import type { Site, Write } from "../site.js";
import { compounded, timesFrames, toThePower } from "./cures.js";
import type { Marks } from "./marks.js";
import { isDt, isLerp, isRandom } from "./names.js";
import { definitionOf, pathOf, trailTo } from "./scope.js";
import {
  argumentsOf,
  calleeOf,
  isBinary,
  type Node,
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

type Shape = Pick<Site, "form" | "factor" | "cure"> & { hooked?: Node; rounding?: Node };

const otherSide = (pair: Of<"BinaryExpression">, side: Node | undefined): Node =>
  pair.left === side ? pair.right : pair.left;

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
    hooked: raw,
    rounding,
  };
}

function asEasing(marks: Marks, { node, value, write, trail = [] }: Change): Shape | undefined {
  const [mention, above] = [trail.at(-1), trail.at(-2)];
  if (above?.type === "CallExpression" && isLerp(above) && above.arguments[0] === mention) {
    const share = argumentsOf(above)[2];
    return (
      share && {
        form: "ease",
        factor: "share",
        hooked: share,
        cure: compounded(marks, node, share),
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
  const divisor = marks.text(share);
  const cure =
    product.operator === "*"
      ? compounded(marks, node, share)
      : product === step
        ? (frames: string) =>
            marks.replaced(
              node,
              product,
              `(${marks.text(gap)}) * (1 - (1 - 1 / (${divisor})) ** (${frames}))`,
            )
        : undefined;
  return { form: isTarget(gap) ? "scale" : "ease", factor: "gap", hooked: gap, cure };
}

function asScaling(marks: Marks, { node, value, write, trail = [] }: Change): Shape | undefined {
  if (write === "*" || write === "/")
    return { form: "scale", cure: toThePower(marks, node, value) };
  const [mention, above] = [trail.at(-1), trail.at(-2)];
  if ((write !== "=" && write !== "copy") || !isBinary(above, "*", "/")) return undefined;
  const isAlone = !trail.some((it) => isBinary(it, "+", "-"));
  const cure = isAlone ? toThePower(marks, node, otherSide(above, mention)) : undefined;
  return { form: isAlone ? "scale" : "ease", factor: "kept", hooked: above, cure };
}

function asStep(marks: Marks, { node, value, write, trail = [] }: Change): Shape {
  const isCompound = write === "+" || write === "-";
  const sumAt = trail.findLastIndex((it) => isBinary(it, "+", "-"));
  const sum = trail[sumAt] as Of<"BinaryExpression"> | undefined;
  // A clamp or a wrap only keeps the value in bounds. `approach(x, to, step)` moves it.
  const moves = trail.some((it) => /approach|toward|move|damp|smooth/i.test(calleeOf(it)));
  if (!isCompound && !sum && !moves) return { form: "neutral" };
  const step = isCompound ? value : sum && otherSide(sum, trail[sumAt + 1]);
  const isFollowing = isCompound && trail.length > 0 && !trailTo(value, isDt);
  const isText = step?.type === "Literal" && typeof step.value === "string";
  return {
    form: isFollowing ? "follow" : "step",
    cure: step && !isText ? timesFrames(marks, node, step) : undefined,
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

export const shapeOf = (marks: Marks, change: Change): Shape =>
  asAverageOfDt(change) ??
  asRounding(change) ??
  asEasing(marks, change) ??
  asScaling(marks, change) ??
  asStep(marks, change);
