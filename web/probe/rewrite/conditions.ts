// Finds the conditions that let time pass: a roll of the dice, and a timer or limiter's gate.
import { atom, compounded } from "./cures.js";
import type { Marks } from "./marks.js";
import { isRandom, isTimeLike } from "./names.js";
import { definitionOf, isTemporary, pathOf, trailTo } from "./scope.js";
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
} from "./syntax.js";

/** The tests that `a && b || c` is made of. */
const partsOf = (test: Node): Node[] =>
  test.type === "LogicalExpression" ? [...partsOf(test.left), ...partsOf(test.right)] : [test];

/** A star that twinkles in one frame of ten looks the same at any rate: nothing is kept. */
const onlyDraws = (effect: Node): boolean =>
  !find(effect, (it) => {
    const acts =
      it.type === "CallExpression"
        ? it.callee
        : it.type === "AssignmentExpression"
          ? it.left
          : it.type === "UpdateExpression"
            ? it.argument
            : undefined;
    return (
      /^(Return|Continue|Break)/.test(it.type) ||
      (acts && !isTemporary(acts) && !/^Math\.|(^|\.)(ctx|context|c|g)\.\w+$/.test(pathOf(acts)))
    );
  });

export function listenToChance(marks: Marks, test: Node, effect: Node): void {
  for (const part of partsOf(test)) {
    const node = part.type === "UnaryExpression" ? part.argument : part;
    const isHelper =
      node.type === "CallExpression" && /^(chance|roll|maybe|oneIn)/i.test(calleeOf(node));
    const isPair = isComparison(node) || isBinary(node, "==", "===");
    const dice = isPair && [node.left, node.right].find((side) => trailTo(side, isRandom));
    const isNegated = part !== node && trailTo(node, isRandom);
    if (!(isHelper || dice || isNegated) || onlyDraws(effect)) continue;
    const odds = isHelper
      ? argumentsOf(node)[0]
      : isPair && dice
        ? dice === node.left
          ? node.right
          : node.left
        : undefined;
    const isPlain =
      !!dice && /random\(\)$/.test(marks.text(definitionOf(dice))) && isRandom(definitionOf(dice));
    const isLikely = isPair && node.operator.startsWith("<") === (dice === node.left);
    const site = marks.add(part, {
      form: "chance",
      factor: isPlain && !isLikely ? "unlikely" : "likely",
      subject: "the chance",
      cure: isPlain && isLikely && odds ? compounded(marks, part, odds) : undefined,
    });
    // `Math.random() * 1000 < dt` has its dt on the other side, and `Math.random() < k * dt` too.
    if (odds && numberIn(odds) !== 0) marks.wrap(odds, "factor", site);
    marks.wrap(part, "tick", site);
  }
}

const statementsOf = (node: Node): Node[] => (node.type === "BlockStatement" ? node.body : [node]);

/** The statements that run only when the gate opens: inside the `if`, or after its early return. */
function behind(gate: Of<"IfStatement">): Node[] {
  const inside = statementsOf(gate.consequent);
  if (inside.at(-1)?.type !== "ReturnStatement" || inside.length > 2) return inside;
  return gate.parent ? statementsOf(gate.parent).filter(({ start }) => start >= gate.end) : [];
}

/** `if (now - last < 16) return; last = now;` or `if (timer > 0.5) { timer = 0; ... }`. */
export function listenToGate(marks: Marks, gate: Of<"IfStatement">): void {
  const tests = partsOf(gate.test).filter(
    (it) => isComparison(it) && isTimeLike(marks.text(it)),
  ) as Of<"BinaryExpression">[];
  if (tests.length === 0) return;
  const branches = [...behind(gate), ...(gate.alternate ? [gate.alternate] : [])];
  for (const test of tests) {
    const isTested = (side: Node, target: Node) =>
      pathOf(target) && trailTo(side, (it) => pathOf(it) === pathOf(target));
    // `timer -= period` keeps the remainder, but `cooldown -= dt` is no reset at all.
    const isReset = (it: Node) =>
      it.type === "AssignmentExpression" &&
      !isTemporary(it.left) &&
      (it.operator === "=" || numberIn(test.right) !== 0) &&
      (isTested(test.left, it.left) || isTested(test.right, it.left));
    const reset = branches.map((it) => find(it, isReset)).find(Boolean) as
      | Of<"AssignmentExpression">
      | undefined;
    if (!reset) continue;
    const site = marks.add(reset, { form: "gate", subject: marks.text(reset.left), guard: gate });
    const period = isTested(test.left, reset.left) ? test.right : test.left;
    const isPlainReset =
      reset.operator === "=" && /^(Identifier|Literal|MemberExpression)$/.test(reset.right.type);
    // In `elapsed >= target - slack`, what is tested is less than the period.
    const isPeriod = numberIn(period) !== 0 && !isBinary(definitionOf(period), "+", "-");
    if (isPlainReset && isPeriod && !/^(now|time)/i.test(nameOf(period))) {
      const [target, length] = [marks.text(reset.left), atom(marks, period)];
      const value = marks.text(reset.right);
      site.cure = () =>
        numberIn(reset.right) === 0
          ? `${target} -= ${length}`
          : `${target} = ${value} - ((${value} - ${target}) % ${length})`;
    }
    marks.wrap(reset, "tick", site);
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
