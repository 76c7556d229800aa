// Finds the writes that carry a number on from its last value, such as `x += v` and `x = x * 0.9`.
// A value that is worked out afresh, such as `x = r * cos(angle)`, is a consequence, and gets no site.
import type { Site, Write } from "../site.js";
import { compounded, timesFrames, toThePower, withoutDt } from "./cures.js";
import type { Marks } from "./marks.js";
import { isDrawn, isDt, isLerp, isRandom, isRelativeMethod } from "./names.js";
import { definitionOf, isTemporary, pathOf, trailTo } from "./scope.js";
import {
  argumentsOf,
  calleeOf,
  enclosing,
  find,
  functionName,
  isBinary,
  isFunction,
  isInside,
  type Node,
  nameOf,
  numberIn,
  type Of,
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
  const rounding = trailTo(value, roundedBy)?.at(-1);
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

/** A generator of random numbers moves its seed on at each call, however often that is. */
const isScrambling = ({ value, trail = [] }: Change) =>
  (numberIn(value) ?? 0) > 1e6 ||
  trail.some((it) => isBinary(it, "^", "&", "<<", ">>>") || calleeOf(it) === "imul") ||
  trail.some(
    (it, at) => isBinary(it, "*") && trail.slice(0, at).some((above) => isBinary(above, "%")),
  );

/** `wheel.angle - lastAngle` is how far something else has moved, by whatever rule that has. */
const isMovementOfOther = (node: Node) =>
  isBinary(node, "-") &&
  (/^_?(last|prev|old|before)/i.test(nameOf(node.right)) ||
    (pathOf(node.left) !== "" && pathOf(node.left) === pathOf(node.right)));

export function listenToChange(marks: Marks, written: Change): void {
  const { target, value, write, trail } = written;
  // In `const next = x + v; x = next`, the line to name and to cure is the first.
  const mention = write === "=" ? trail?.at(-1) : undefined;
  const isElsewhere = mention && !isInside(mention, written.node);
  const node = (isElsewhere && trail?.find((it) => isInside(mention, it))) || written.node;
  const change = { ...written, node };
  if (isScrambling(change)) return;
  const { hooked, rounding, ...shape } =
    asRounding(change) ??
    asEasing(marks, change) ??
    asScaling(marks, change) ??
    asStep(marks, change);
  const slot = target.type === "MemberExpression" && target.computed ? "[]" : nameOf(target);
  const site = marks.add(node, {
    ...shape,
    write,
    slot: write === "copy" ? (pathOf(target).split(".").at(-1) as string) : slot.replace(/^_/, ""),
    subject: marks.text(target),
    outlets: write === "copy" ? undefined : [nameOf(target)],
    isCounter: shape.form === "step" && numberIn(value) === 1 && !isDrawn(nameOf(target)),
    isEcho: !trail?.some(isMovementOfOther) && !!trailTo(value, isMovementOfOther),
  });
  const dt = find(value, isDt);
  if (dt) site.extraDtCure = withoutDt(marks, node, dt);
  const operand = write === "=" || write === "copy" ? trail?.at(-1) : value;
  if (operand) marks.wrap(operand, "operand", site);
  if (hooked) marks.wrap(hooked, "factor", site);
  if (rounding) marks.wrap(rounding, "rounded", site);
  marks.wrap(write === "copy" ? value : written.node, "write", site);
}

/** `add(v) { this.x += v.x }` serves right and wrong callers alike, so its callers are the sites. */
function isInRelativeMethod(node: Node, value: Node): boolean {
  const func = enclosing(node, isFunction);
  if (!func || !isRelativeMethod(functionName(func)) || trailTo(value, isDt)) return false;
  const isParameter = (it: Node) =>
    func.params.some((param) => nameOf(param) === pathOf(it).split(/[.[]/)[0]);
  const isOwnState = (it: Node) => it.type === "MemberExpression" && !isParameter(it);
  return (
    !!trailTo(value, isParameter) &&
    !(
      node.type === "AssignmentExpression" &&
      node.operator !== "=" &&
      trailTo(value, isOwnState) &&
      !/lerp/i.test(functionName(func))
    )
  );
}

/** A loop's index starts again in each frame, unless the loop awaits its frames. */
function isLoopIndex(node: Node): boolean {
  const statement = node.parent?.type === "SequenceExpression" ? node.parent : node;
  const loop = statement.parent;
  return (
    loop?.type === "ForStatement" &&
    loop.update === statement &&
    !find(loop, (it) => it.type === "AwaitExpression")
  );
}

/** `v = 600 * dt` starts something off by an amount that depends on the frame. */
export function listenToImpulse(
  marks: Marks,
  node: Node,
  value: Node,
  subject: string,
  isVelocity: boolean,
): void {
  const trail = trailTo(value, isDt);
  const dt = trail?.at(-1);
  if (!dt || !isBinary(trail?.at(-2), "*") || trail?.some((it) => isBinary(it, "+", "-"))) return;
  const form = isVelocity ? "velocity" : "impulse";
  marks.wrap(
    value,
    "tick",
    marks.add(node, { form, subject, extraDtCure: withoutDt(marks, node, dt) }),
  );
}

export function listenToAssignment(marks: Marks, node: Of<"AssignmentExpression">): void {
  const { left: target, right: value, operator } = node;
  const path = pathOf(target);
  if (
    !nameOf(target) ||
    isTemporary(target) ||
    isLoopIndex(node) ||
    isInRelativeMethod(node, value)
  )
    return;
  const trail = path ? trailTo(value, (it) => pathOf(it) === path) : undefined;
  if (/^[-+*/]=$/.test(operator)) {
    listenToChange(marks, { node, target, value, write: operator[0] as Write, trail });
  } else if (operator === "=" && trail) {
    listenToChange(marks, { node, target, value, write: "=", trail });
  } else if (operator === "=") {
    listenToImpulse(marks, node, value, marks.text(target), /body\.velocity\.[xyz]$/.test(path));
  } else if (operator === "%=") {
    // A wrap must be followed too, or the value would seem to start afresh in the next frame.
    marks.wrap(
      node,
      "write",
      marks.add(node, { form: "neutral", write: "%", slot: nameOf(target), subject: "" }),
    );
  }
}

export function listenToUpdate(marks: Marks, node: Of<"UpdateExpression">): void {
  const { argument: target, operator, prefix } = node;
  if (!nameOf(target) || isTemporary(target) || isLoopIndex(node)) return;
  const subject = marks.text(target);
  const isStatement = node.parent?.type === "ExpressionStatement";
  const site = marks.add(node, {
    form: "step",
    write: prefix ? `${operator}x` : `x${operator}`,
    slot:
      target.type === "MemberExpression" && target.computed
        ? "[]"
        : nameOf(target).replace(/^_/, ""),
    subject,
    outlets: [nameOf(target)],
    isCounter: !isDrawn(nameOf(target)),
    cure: isStatement ? (frames) => `${subject} ${operator[0]}= ${frames}` : undefined,
  });
  marks.wrap(node, "write", site);
}

/** `{ ...ball, x: ball.x + 5 }` carries x on into a new object. */
export function listenToProperty(marks: Marks, node: Of<"Property">): void {
  const key = !node.computed && node.parent?.type === "ObjectExpression" && nameOf(node.key);
  const isSame = (it: Node) => it.type === "MemberExpression" && nameOf(it) === key;
  const trail =
    key && isBinary(node.value, "+", "-", "*") ? trailTo(node.value, isSame) : undefined;
  const target = trail?.at(-1);
  if (target) listenToChange(marks, { node, target, value: node.value, write: "copy", trail });
}
