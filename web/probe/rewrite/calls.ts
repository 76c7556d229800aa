// Finds the calls through which a game changes something, so that the line named is the caller's
// even when the write happens inside an engine.
import type { Cure } from "../site.js";
import { compounded, timesFrames, toThePower } from "./cures.js";
import type { Marks } from "./marks.js";
import { isLerp, isRelativeMethod, isVectorName } from "./names.js";
import type { Quoter } from "./quoter.js";
import { definitionOf, isTemporary, pathOf, trailTo } from "./scope.js";
import {
  argumentsOf,
  calleeOf,
  isInOptionalChain,
  type Node,
  nameOf,
  numberIn,
  type Of,
} from "./syntax.js";
import { listenToChange, listenToImpulse, offerToRemoveDt } from "./writes.js";

type Call = Of<"CallExpression">;

/** `sprite.setRotation(sprite.rotation + 0.01)`, `position.set(x + 1, y)` or `setX(x + 1)`. */
function listenToSetter(marks: Marks, node: Call, receiver: Node | undefined): void {
  const owner = receiver && pathOf(receiver);
  const isOwn = (it: Node) =>
    receiver
      ? owner && pathOf(it).startsWith(`${owner}.`)
      : it.type === "Identifier" &&
        (!isTemporary(it) || `set${it.name}`.toLowerCase() === calleeOf(node).toLowerCase());
  for (const value of argumentsOf(node)) {
    const trail = trailTo(value, isOwn);
    const target = trail?.at(-1);
    if (target && target !== value)
      listenToChange(marks, { node: value, target, value, write: "copy", trail });
    else if (/^set(Angular)?(Velocity|Linvel)/.test(calleeOf(node))) {
      listenToImpulse(marks, node, value, "the velocity", true);
    }
  }
}

const isRenewal = ({ parent }: Call, receiver: Node) =>
  parent?.type === "AssignmentExpression" &&
  pathOf(receiver) !== "" &&
  pathOf(parent.left) === pathOf(receiver);

/** A number can be multiplied where it stands. A vector needs its own library's way. */
function cureOfStep(quoter: Quoter, node: Call, step: Node): Cure | undefined {
  const given = argumentsOf(node);
  if (given.every((it) => numberIn(it) !== undefined)) return timesFrames(quoter, node, ...given);
  if (/[XYZ]$|^addScaledVector$/.test(calleeOf(node))) return timesFrames(quoter, node, step);
  if (given.length > 1 || calleeOf(node) !== "add") return undefined;
  const [method, vector] = [quoter.text(node.callee), quoter.text(step)];
  // Only p5.js has `createVector`.
  if (quoter.mentions("createVector(") && isVectorName(nameOf(step)))
    return (frames) => `${method}(${vector}.copy().mult(${frames}))`;
  // A game's own vectors have `this.position.add` too. A file that uses three.js names it.
  const isOfThree =
    method.endsWith(".position.add") && (quoter.mentions("THREE") || quoter.mentions("three"));
  return isOfThree ? (frames) => `${method}ScaledVector(${vector}, ${frames})` : undefined;
}

/** `multiply(v)` takes a vector, which has no power. `mult(0.9)` and `multiplyScalar(k)` do. */
function cureOfScaling(quoter: Quoter, node: Call, factor: Node): Cure | undefined {
  const isNumber = numberIn(factor) !== undefined || /Scalar$|^(mult|div)$/.test(calleeOf(node));
  const numbers = argumentsOf(node).filter((it) => it === factor || numberIn(it) !== undefined);
  return isNumber ? toThePower(quoter, node, ...numbers) : undefined;
}

/** `position.add(velocity)`, or `Body.translate(body, by)` for a function of a namespace. */
function listenToRelativeCall(marks: Marks, node: Call, receiver: Node): void {
  const given = argumentsOf(node);
  const isOfNamespace = /^(Body|[vV]ec[234]|quat|mat4)$/.test(nameOf(receiver));
  const changed = isOfNamespace ? given[0] : receiver;
  const last = given.at(-1);
  if (!changed || !last || changed.type === "CallExpression" || changed.type === "NewExpression")
    return;
  const name = calleeOf(node);
  const form = isLerp(node) ? "ease" : /^i?(mul|div)|^scale$/i.test(name) ? "scale" : "step";
  const cureOf = { ease: compounded, scale: cureOfScaling, step: cureOfStep }[form];
  const site = marks.add(node, {
    form,
    write: isRenewal(node, changed) ? "renew" : "call",
    factor: form === "ease" ? "share" : undefined,
    subject: changed.type === "ThisExpression" ? "the object" : marks.quoter.text(changed),
    cure: cureOf(marks.quoter, node, last),
  });
  offerToRemoveDt(marks, site, node, last);
  if (form === "ease") marks.wrap(last, "factor", site);
  marks.wrap(changed, "before", site);
  marks.wrap(node, "after", site);
}

/** `world.step(1 / 60)`, `mixer.update(0.016)` or `Engine.update(engine, 1000 / 60)`. */
function listenToEngineStep(marks: Marks, node: Call, receiver: Node): void {
  const isMatter = nameOf(receiver) === "Engine";
  const [length, elapsed] = argumentsOf(node).slice(Number(isMatter));
  // In cannon's `world.step(h, elapsed)` the engine keeps its own accumulator.
  const given = calleeOf(node) === "step" && elapsed ? elapsed : length;
  const site = marks.add(node, { form: "repeat", subject: marks.quoter.text(receiver) });
  if (given) marks.wrap(given, "factor", site);
  marks.wrap(node, "tick", site);
}

/** `incrementStyle(element, "--left", speed)` hides its value, so only the step can be followed. */
function listenToIncrement(marks: Marks, node: Call, step: Node): void {
  const cure = timesFrames(marks.quoter, node, step);
  marks.wrap(
    step,
    "write",
    marks.add(node, { form: "step", write: "by", subject: "the value", cure }),
  );
}

/** `sparks.push(new Spark())` or `game.addBody(bullet)`. */
function listenToSpawn(marks: Marks, node: Call, receiver: Node): void {
  const [item] = argumentsOf(node);
  if (!item || isTemporary(receiver) || !/^(New|Object)Expression$/.test(definitionOf(item).type))
    return;
  const isPush = !calleeOf(node).startsWith("add");
  const outlets = isPush ? [nameOf(receiver)] : undefined;
  const subject = marks.quoter.text(isPush ? receiver : node.callee);
  marks.wrap(
    node,
    "tick",
    marks.add(node, { form: "repeat", isPush, slot: nameOf(receiver), subject, outlets }),
  );
}

const SETTER = /^set(?!Timeout$|Interval$|Item$)([A-Z]|$)/;
const INCREMENT = /^[iI]nc(rement)?([A-Z]|$)/;
const ENGINE_STEP = /[wW]orld\.[sS]tep$|[mM]ixer\.update$|^Engine\.update$/;
const SPAWN = /^(push|unshift|add[A-Z]\w*)$/;

function listenerOfMethod(node: Call, receiver: Node) {
  const name = calleeOf(node);
  if (isRelativeMethod(name) || isRenewal(node, receiver)) return listenToRelativeCall;
  if (SPAWN.test(name)) return listenToSpawn;
  return ENGINE_STEP.test(`${nameOf(receiver)}.${name}`) ? listenToEngineStep : undefined;
}

export function listenToCall(marks: Marks, node: Call): void {
  const { callee } = node;
  const isMethod = callee.type === "MemberExpression" && !callee.computed;
  const receiver = isMethod ? callee.object : undefined;
  if (receiver?.type === "Super") return;
  const name = calleeOf(node);
  const last = argumentsOf(node).at(-1);
  // These two wrap only arguments, so they suit `sprite?.setX(...)` too.
  if (SETTER.test(name)) listenToSetter(marks, node, receiver);
  else if (last && INCREMENT.test(name)) listenToIncrement(marks, node, last);
  else if (receiver) {
    const listen = listenerOfMethod(node, receiver);
    if (listen && !isInOptionalChain(node)) listen(marks, node, receiver);
  }
}
