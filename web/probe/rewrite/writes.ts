// Finds the writes that carry a number on from its last value, such as `x += v` and `x = x * 0.9`.
// A value that is worked out afresh, such as `x = r * cos(angle)`, is a consequence, and gets no site.
import type { Site, Write } from "../site.js";
import { withoutDt } from "./cures.js";
import type { Marks } from "./marks.js";
import { isDrawn, isDt, isRelativeMethod } from "./names.js";
import { isTemporary, pathOf, trailTo } from "./scope.js";
import { type Change, shapeOf } from "./shapes.js";
import {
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

/** The name under which a value is followed. PixiJS keeps `x` as `_x`, and `getX()` reads `x`. */
const slotOf = (target: Node): string =>
  target.type === "MemberExpression" && target.computed
    ? "[]"
    : (pathOf(target).split(".").at(-1) || nameOf(target)).replace(/^_/, "");

/** A generator of random numbers moves its seed on at each call, however often that is. */
function isScrambling({ value, trail = [] }: Change): boolean {
  const remainderAt = trail.findIndex((it) => isBinary(it, "%"));
  return (
    (numberIn(value) ?? 0) > 1e6 ||
    trail.some((it) => isBinary(it, "^", "&", "<<", ">>>") || calleeOf(it) === "imul") ||
    (remainderAt >= 0 && trail.slice(remainderAt).some((it) => isBinary(it, "*")))
  );
}

/** `wheel.angle - lastAngle` is how far something else has moved, by whatever rule that has. */
const isMovementOfOther = (node: Node) =>
  isBinary(node, "-") &&
  (/^_?(last|prev|old|before)/i.test(nameOf(node.right)) ||
    (pathOf(node.left) !== "" && pathOf(node.left) === pathOf(node.right)));

/** If a site's value has a dt in it, then one more cannot be its cure, but one fewer may be. */
export function offerToRemoveDt(marks: Marks, site: Site, whole: Node, value: Node): void {
  const dt = trailTo(value, isDt)?.at(-1);
  if (!dt) return;
  site.cure = undefined;
  site.extraDtCure = withoutDt(marks.quoter, whole, dt);
  if (site.extraDtCure) site.usedDt = dt;
}

/** `cells[i] += v * dt` loses its fraction if `cells` turns out to be an Int32Array or the like. */
function listenToStoring(marks: Marks, change: Change, assignment: Node, operand: Node): void {
  const { node, target, value, write } = change;
  const list = target.type === "MemberExpression" && target.computed && target.object;
  if (!list || list.type === "Super" || write === "copy" || Number.isInteger(numberIn(value)))
    return;
  const [subject, outlets] = [marks.quoter.text(target), [nameOf(target)]];
  const site = marks.add(node, { form: "round", factor: "stored", write, subject, outlets });
  marks.wrap(list, "list", site);
  marks.wrap(operand, "operand", site);
  marks.wrap(assignment, "write", site);
}

export function listenToChange(marks: Marks, written: Change): void {
  const { target, value, write, trail } = written;
  // In `const next = x + v; x = next`, the line to name and to cure is the first.
  const mention = write === "=" ? trail?.at(-1) : undefined;
  const isElsewhere = mention && !isInside(mention, written.node);
  const node = (isElsewhere && trail?.find((it) => isInside(mention, it))) || written.node;
  const change = { ...written, node };
  if (isScrambling(change)) return;
  const { factorNode, rounding, ...shape } = shapeOf(marks.quoter, change);

  const site = marks.add(node, {
    ...shape,
    write,
    slot: slotOf(target),
    subject: marks.quoter.text(target),
    outlets: write === "copy" ? undefined : [nameOf(target)],
    isCounter: shape.form === "step" && numberIn(value) === 1 && !isDrawn(nameOf(target)),
    isEcho: !trail?.some(isMovementOfOther) && !!trailTo(value, isMovementOfOther),
  });
  offerToRemoveDt(marks, site, node, value);
  const operand = write === "=" || write === "copy" ? trail?.at(-1) : value;
  if (operand) marks.wrap(operand, "operand", site);
  if (factorNode) marks.wrap(factorNode, "factor", site);
  if (rounding) marks.wrap(rounding, "rounded", site);
  marks.wrap(write === "copy" ? value : written.node, "write", site);
  if (operand && site.form === "step") listenToStoring(marks, change, written.node, operand);
}

/** `add(v) { this.x += v.x }` serves right and wrong callers alike, so its callers are the sites. */
function isInRelativeMethod({ left, right }: Of<"AssignmentExpression">): boolean {
  const func = enclosing(left, isFunction);
  const name = func ? functionName(func) : "";
  if (!isRelativeMethod(name) || !/^this\.(\w+\.)?_?([xyz]|angle|rotation)$/.test(pathOf(left)))
    return false;
  const isGiven = (it: Node) =>
    func?.params.some((param) => nameOf(param) === pathOf(it).split(/[.[]/)[0]);
  // `move(by) { this.x += by * this.speed }` has a rule of its own, and so does one that takes dt.
  const isOwn = (it: Node) =>
    isDt(it) || (it.type === "MemberExpression" && !isGiven(it) && pathOf(it) !== pathOf(left));
  return !!trailTo(right, isGiven) && !trailTo(right, isOwn);
}

/** A loop's index starts again in each frame, unless the loop awaits its frames. */
function isLoopIndex(node: Node): boolean {
  const statement = node.parent?.type === "SequenceExpression" ? node.parent : node;
  const loop = statement.parent;
  if (loop?.type !== "ForStatement" || loop.update !== statement) return false;
  const mayAwait = enclosing(loop, isFunction)?.async ?? true;
  return !(mayAwait && find(loop, (it) => it.type === "AwaitExpression"));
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
  if (!trail || !isBinary(trail.at(-2), "*") || trail.some((it) => isBinary(it, "+", "-"))) return;
  const site = marks.add(node, { form: isVelocity ? "velocity" : "impulse", subject });
  offerToRemoveDt(marks, site, node, value);
  marks.wrap(value, "tick", site);
}

/** `[x, y] = [x + dx, y + dy]`. */
function listenToPairs(marks: Marks, targets: (Node | null)[], values: (Node | null)[]): void {
  for (const [at, target] of targets.entries()) {
    const [value, path] = [values[at], target && !isTemporary(target) && pathOf(target)];
    const trail = value && path && trailTo(value, (it) => pathOf(it) === path);
    if (target && trail && trail.length > 1)
      listenToChange(marks, { node: value, target, value, write: "copy", trail });
  }
}

const isFrameRequest = (node: Node) =>
  node.type === "CallExpression" && calleeOf(node) === "requestAnimationFrame";

export function listenToAssignment(marks: Marks, node: Of<"AssignmentExpression">): void {
  const { left: target, right: value, operator } = node;
  if (target.type === "ArrayPattern" && value.type === "ArrayExpression")
    listenToPairs(marks, target.elements, value.elements);
  if (!nameOf(target) || isTemporary(target) || isLoopIndex(node) || isInRelativeMethod(node))
    return;
  const path = pathOf(target);
  const trail = path ? trailTo(value, (it) => pathOf(it) === path) : undefined;
  if (/^[-+*/]=$/.test(operator)) {
    listenToChange(marks, { node, target, value, write: operator[0] as Write, trail });
  } else if (operator === "=" && trail) {
    listenToChange(marks, { node, target, value, write: "=", trail });
  } else if (operator === "=" && isFrameRequest(value)) {
    // Each request gets the next number, so `id % 60` counts frames as `frames++` would.
    const [subject, outlets] = [marks.quoter.text(target), [nameOf(target)]];
    const count = { form: "repeat", isCounter: true, isRequest: true, subject, outlets } as const;
    marks.wrap(node, "tick", marks.add(node, count));
  } else if (operator === "=") {
    listenToImpulse(
      marks,
      node,
      value,
      marks.quoter.text(target),
      /body\.velocity\.[xyz]$/.test(path),
    );
  } else if (operator === "%=") {
    // A wrap must be followed too, or the value would seem to start afresh in the next frame.
    marks.wrap(
      node,
      "write",
      marks.add(node, { form: "neutral", write: "%", slot: slotOf(target), subject: "" }),
    );
  }
}

export function listenToUpdate(marks: Marks, node: Of<"UpdateExpression">): void {
  const { argument: target, operator, prefix } = node;
  if (!nameOf(target) || isTemporary(target) || isLoopIndex(node)) return;
  const subject = marks.quoter.text(target);
  const isStatement = node.parent?.type === "ExpressionStatement";
  const site = marks.add(node, {
    form: "step",
    write: prefix ? `${operator}x` : `x${operator}`,
    slot: slotOf(target),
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
