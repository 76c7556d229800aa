// Finds the calls through which a game changes something, so that the line named is the caller's
// even when the write happens inside an engine.
import { compounded, timesFrames, toThePower, withoutDt } from "./cures.js";
import type { Marks } from "./marks.js";
import { isDt, isLerp, isRelativeMethod } from "./names.js";
import { definitionOf, isTemporary, pathOf, trailTo } from "./scope.js";
import {
  argumentsOf,
  calleeOf,
  find,
  isOptional,
  type Node,
  nameOf,
  numberIn,
  type Of,
} from "./syntax.js";
import { listenToChange, listenToImpulse } from "./writes.js";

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
  const isNumber = given.length === 1 && (numberIn(last) !== undefined || /[XYZ]$/.test(name));
  const isThree = name === "add" && /position$/.test(pathOf(changed));
  const cure = {
    ease: compounded(marks, node, last),
    scale: toThePower(marks, node, last),
    step:
      isNumber || name === "addScaledVector"
        ? timesFrames(marks, node, last)
        : isThree
          ? (frames: string) =>
              `${marks.text(changed)}.addScaledVector(${marks.text(last)}, ${frames})`
          : undefined,
  }[form];
  const dt = find(last, isDt);
  const site = marks.add(node, {
    form,
    write: "call",
    factor: form === "ease" ? "share" : undefined,
    subject: marks.text(changed),
    cure,
    extraDtCure: dt && withoutDt(marks, node, dt),
  });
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
  const site = marks.add(node, { form: "repeat", subject: marks.text(receiver) });
  if (given) marks.wrap(given, "factor", site);
  marks.wrap(node, "tick", site);
}

export function listenToCall(marks: Marks, node: Call): void {
  const { callee } = node;
  const receiver =
    callee.type === "MemberExpression" && !callee.computed ? callee.object : undefined;
  if (receiver?.type === "Super" || find(node, isOptional)) return;
  const name = calleeOf(node);
  const [item] = argumentsOf(node);
  if (/^set([A-Z]|$)/.test(name) && !/^set(Timeout|Interval|Item)$/.test(name)) {
    listenToSetter(marks, node, receiver);
  } else if (/^[iI]nc(rement)?([A-Z]|$)/.test(name) && item) {
    const step = argumentsOf(node).at(-1) as Node;
    const site = {
      form: "step",
      write: "by",
      subject: "the value",
      cure: timesFrames(marks, node, step),
    } as const;
    marks.wrap(step, "write", marks.add(node, site));
  } else if (!receiver) {
    return;
  } else if (isRelativeMethod(name)) {
    listenToRelativeCall(marks, node, receiver);
  } else if (
    /^(step|Step|update)$/.test(name) &&
    /^_?(\w*[wW]orld|\w*[mM]ixer|Engine)$/.test(nameOf(receiver)) &&
    (name !== "update" || !/orld$/.test(nameOf(receiver)))
  ) {
    listenToEngineStep(marks, node, receiver);
  } else if (
    /^(push|unshift|add[A-Z]\w*)$/.test(name) &&
    item &&
    !isTemporary(receiver) &&
    /^(New|Object)Expression$/.test(definitionOf(item).type)
  ) {
    const isPush = !name.startsWith("add");
    const outlets = isPush ? [nameOf(receiver)] : undefined;
    const subject = marks.text(isPush ? receiver : callee);
    marks.wrap(node, "tick", marks.add(node, { form: "repeat", isPush, subject, outlets }));
  }
}
