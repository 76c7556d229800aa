// Finds the conditions that let time pass: a roll of the dice, and a timer or limiter's gate.
import { compounded, keepingRemainder, toThePower } from "./cures.js";
import type { Marks } from "./marks.js";
import { isRandom, isTimeLike } from "./names.js";
import { assignmentTo, definitionOf, isTemporary, pathOf, trailTo } from "./scope.js";
import {
  argumentsOf,
  calleeOf,
  find,
  isBinary,
  isComparison,
  type Node,
  nameOf,
  numberIn,
  type Of,
  type Span,
} from "./syntax.js";

/** The tests that `a && b || c` is made of. */
const partsOf = (test: Node): Node[] =>
  test.type === "LogicalExpression" ? [...partsOf(test.left), ...partsOf(test.right)] : [test];

/** What a call, an assignment or a `++` acts on. */
function actedOn(node: Node): Node | undefined {
  if (node.type === "CallExpression") return node.callee;
  if (node.type === "AssignmentExpression") return node.left;
  return node.type === "UpdateExpression" ? node.argument : undefined;
}

const LEAVES_NO_TRACE = /^Math\.|(^|\.)(ctx|context|c|g)\.\w+$/;

/** A star that twinkles in one frame of ten looks the same at any rate: nothing is kept. */
const onlyDraws = (effect: Node): boolean =>
  !find(effect, (it) => {
    const object = actedOn(it);
    const lasts = object && !isTemporary(object) && !LEAVES_NO_TRACE.test(pathOf(object));
    return lasts || /^(Return|Continue|Break)/.test(it.type);
  });

/** A roll of the dice, and what it must beat, if the code says. */
interface Roll {
  odds?: Node;
  /** Whether the odds are of its happening, or of its not happening, if they are a share of 1. */
  side?: "likely" | "unlikely";
}

/** `Math.random() < 0.02`, `randomInt(60) === 0`, `!randomInt(60)` or `chance(0.02)`. */
function rollIn(marks: Marks, test: Node): Roll | undefined {
  const node = test.type === "UnaryExpression" ? test.argument : test;
  if (node.type === "CallExpression" && /^(chance|roll|maybe|oneIn)/i.test(calleeOf(node)))
    return { odds: argumentsOf(node)[0] };
  if (!isBinary(node, "<", "<=", ">", ">=", "==", "==="))
    return test !== node && trailTo(node, isRandom) ? {} : undefined;
  const dice = [node.left, node.right].find((side) => trailTo(side, isRandom));
  if (!dice) return undefined;
  const odds = dice === node.left ? node.right : node.left;
  const thrown = definitionOf(dice);
  // p5.js writes a share of 1 as `random(1)`.
  if (!isRandom(thrown) || !/random\(1?\)$/.test(marks.quoter.text(thrown))) return { odds };
  const isBelow = node.operator.startsWith("<") === (dice === node.left);
  return { odds, side: isBelow === (test === node) ? "likely" : "unlikely" };
}

/** An `if` with no `else`, or a minifier's `a && b()` in place of one. */
export function listenToChance(marks: Marks, node: Of<"IfStatement" | "LogicalExpression">): void {
  const isIf = node.type === "IfStatement";
  const isStatement = /^(ExpressionStatement|SequenceExpression)$/.test(node.parent?.type ?? "");
  if (isIf ? node.alternate : node.operator !== "&&" || !isStatement) return;
  const [test, effect] = isIf ? [node.test, node.consequent] : [node.left, node.right];
  for (const part of partsOf(test)) {
    const roll = rollIn(marks, part);
    if (!roll || onlyDraws(effect)) continue;
    const { odds, side } = roll;
    const site = marks.add(part, {
      form: "chance",
      factor: side ?? "likely",
      subject: "the chance",
      cure:
        odds &&
        side &&
        { likely: compounded, unlikely: toThePower }[side](marks.quoter, part, odds),
    });
    if (odds && numberIn(odds) !== 0) marks.wrap(odds, "factor", site);
    marks.wrap(part, "tick", site);
  }
}

/** The code that runs only when a gate opens: inside the `if`, or after its early return. */
function behind({ consequent, end, parent }: Of<"IfStatement">): Span {
  const inside = consequent.type === "BlockStatement" ? consequent.body : [consequent];
  const returnsEarly = inside.at(-1)?.type === "ReturnStatement" && inside.length <= 2;
  return returnsEarly ? { start: end, end: parent?.end ?? end } : consequent;
}

/** The first assignment behind a gate to anything that its test is worked out from. */
function resetOf(gate: Of<"IfStatement">, test: Of<"BinaryExpression">) {
  const paths = new Set<string>();
  for (const side of [test.left, test.right]) trailTo(side, (it) => void paths.add(pathOf(it)));
  paths.delete("");
  // `timer -= period` keeps the remainder, but `cooldown -= dt` under `cooldown > 0` is no reset.
  const isReset = ({ left, operator }: Of<"AssignmentExpression">) =>
    !isTemporary(left) && (operator === "=" || numberIn(test.right) !== 0);
  return [behind(gate), ...(gate.alternate ? [gate.alternate] : [])]
    .flatMap((span) => [...paths].flatMap((path) => assignmentTo(path, gate, span, isReset) ?? []))
    .sort((a, b) => a.start - b.start)[0];
}

function cureOfGate(marks: Marks, test: Of<"BinaryExpression">, reset: Of<"AssignmentExpression">) {
  const { left: target, right: value, operator } = reset;
  const trailIn = (side: Node) => trailTo(side, (it) => pathOf(it) === pathOf(target));
  const [trail, period] = trailIn(test.left)
    ? [trailIn(test.left), test.right]
    : [trailIn(test.right), test.left];
  const isPlain = operator === "=" && (numberIn(value) === 0 || nameOf(value) !== "");
  // In `(now - last) / 1000 > 0.5` the period is in other units than `last`.
  const isInSameUnits = !trail?.some((it) => isBinary(it, "*", "/"));
  // In `elapsed >= target - slack`, what is tested is less than the period.
  const isPeriod =
    numberIn(period) !== 0 &&
    !isBinary(definitionOf(period), "+", "-") &&
    !/^(now|time)/i.test(nameOf(period));
  return isPlain && isInSameUnits && isPeriod
    ? keepingRemainder(marks.quoter, target, value, period)
    : undefined;
}

/** `if (now - last < 16) return; last = now;` or `if (timer > 0.5) { timer = 0; ... }`. */
export function listenToGate(marks: Marks, gate: Of<"IfStatement">): void {
  for (const test of partsOf(gate.test)) {
    const reset = isComparison(test) && isTimeLike(marks.quoter.text(test)) && resetOf(gate, test);
    if (!reset) continue;
    const subject = marks.quoter.text(reset.left);
    const cure = cureOfGate(marks, test, reset);
    marks.wrap(reset, "tick", marks.add(reset, { form: "gate", subject, guard: gate, cure }));
    return;
  }
}

/** p5.js counts frames itself, so the line to name is the one that reckons with its `frameCount`. */
export function listenToFrameCount(marks: Marks, node: Of<"BinaryExpression">): void {
  const count = [node.left, node.right].find(
    (it) => it.type === "Identifier" && it.name === "frameCount",
  );
  if (!count || isTemporary(count)) return;
  marks.wrap(
    count,
    "tick",
    marks.add(node, { form: "repeat", subject: "frameCount", isCounter: true, read: count }),
  );
}
