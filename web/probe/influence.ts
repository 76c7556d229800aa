// Says whether a number can change the game, or only some text, by following its name through the
// code. `frames++` is harmless in a frame-rate meter, and a fault if `frames % 30` spawns an enemy.
// Names are not told apart by scope, so a doubt counts as "the game".
import { decidedBy, effectsOf, GAME, type Outlet, outletsOfRead, TEXT } from "./outlets.js";
import { isDrawn, isTimeLike } from "./rewrite/names.js";
import { pathOf } from "./rewrite/scope.js";
import {
  addTo,
  calleeOf,
  enclosing,
  type Func,
  find,
  functionName,
  isBinary,
  isComparison,
  isFunction,
  type Node,
  nameOf,
  numberIn,
  walk,
} from "./rewrite/syntax.js";
import type { Site } from "./site.js";

/** Text that is part of the game, and no meter. */
const SCORE = /score|point|dist|time(?!s)|hp|health|fuel|coin|gold|money|energy|life|left|remain/i;

/** A meter starts its count again after one of these times. */
const METER_PERIODS = [0.25, 0.5, 1, 250, 500, 1000];

/** Whether it is only the name in `a.name` or `{ name: 1 }`, and has no value of its own. */
function isKey(node: Node): boolean {
  const { parent } = node;
  if (parent?.type === "MemberExpression") return parent.property === node && !parent.computed;
  const isShorthand = parent && "value" in parent && (parent.value as Node)?.start === node.start;
  return !!parent && "key" in parent && parent.key === node && !isShorthand;
}

const isEquality = (node: Node | undefined) => isBinary(node, "==", "===", "!=", "!==");

const valueGivenTo = (read: Node): Node | undefined =>
  read.parent?.type === "AssignmentExpression" &&
  read.parent.operator === "=" &&
  read.parent.left === read
    ? read.parent.right
    : undefined;

/** `"Score " + score` would show a fraction's fifteen digits. */
const isShownAsItIs = (read: Node) =>
  !/^(round|floor|ceil|trunc|parseInt)$/.test(calleeOf(read.parent ?? read)) &&
  outletsOfRead(read).includes(TEXT);

export class Influence {
  readonly #reads = new Map<string, Node[]>();
  readonly #functions = new Map<string, Func[]>();
  /** What has been worked out since code was last added. */
  readonly #steps = new Map<Outlet, Outlet[]>();
  readonly #ends = new Map<Outlet, Outlet | undefined>();
  readonly #meters = new Map<string, boolean>();

  add(tree: Node): void {
    for (const known of [this.#steps, this.#ends, this.#meters]) if (known.size > 0) known.clear();
    walk(tree, (node) => {
      const name = node.type === "MemberExpression" && node.computed ? "" : nameOf(node);
      if (isFunction(node)) addTo(this.#functions, functionName(node), node);
      else if (node.type === "CallExpression") addTo(this.#reads, `${calleeOf(node)}()`, node);
      else if (name && !isKey(node)) addTo(this.#reads, name, node);
    });
  }

  #stepFrom(outlet: Outlet): Outlet[] {
    if (typeof outlet !== "string") return effectsOf(outlet);
    if (outlet === TEXT || /fps|frame_?rate/i.test(outlet)) return [];
    const [, name, at] = /^(.*)(?:!|\((-?\d+)\))$/.exec(outlet) ?? [];
    if (name === undefined) {
      return isDrawn(outlet) ? [GAME] : (this.#reads.get(outlet) ?? []).flatMap(outletsOfRead);
    }
    const inside = (func: Func) => (at ? nameOf(func.params[Number(at)]) || GAME : func);
    return (name && this.#functions.get(name)?.map(inside)) || [GAME];
  }

  /** GAME if it can reach that, or else TEXT if it can reach that. */
  #endOf(start: Outlet): Outlet | undefined {
    if (this.#ends.has(start)) return this.#ends.get(start);
    const reached = new Set([start]);
    for (const outlet of reached) {
      if (reached.has(GAME)) break;
      if (!this.#steps.has(outlet)) this.#steps.set(outlet, [...new Set(this.#stepFrom(outlet))]);
      for (const next of this.#steps.get(outlet) as Outlet[])
        reached.add(this.#ends.get(next) === GAME ? GAME : next);
    }
    const end = [GAME, TEXT].find((it) => reached.has(it));
    this.#ends.set(start, end);
    return end;
  }

  /** Whether it is set afresh under a test such as `now - since >= 1000`, as a meter's count is. */
  #isMeter(name: string): boolean {
    const isResetByTheClock = (read: Node) => {
      const gate = valueGivenTo(read) && enclosing(read, (it) => it.type === "IfStatement");
      return (
        gate &&
        isComparison(gate.test) &&
        !find(gate.test, (it) => nameOf(it) === name) &&
        find(gate.test, (it) => isTimeLike(nameOf(it)) || isBinary(it, "-")) &&
        find(gate.test, (it) => METER_PERIODS.includes(numberIn(it) ?? 0))
      );
    };
    const isMeter = this.#meters.get(name) ?? !!this.#reads.get(name)?.some(isResetByTheClock);
    this.#meters.set(name, isMeter);
    return isMeter;
  }

  matters({ outlets, guard, read, form, isRequest }: Site): boolean {
    const isReckonedWith = ({ parent }: Node) => !!parent && isBinary(parent, "%");
    if (isRequest) return !!outlets?.some((it) => this.#reads.get(it)?.some(isReckonedWith));
    // A count that the game keeps itself is named where it is counted.
    const isDeclared = (it: Node) =>
      it.parent?.type === "VariableDeclarator" && it.parent.id === it;
    if (read && this.#reads.get(nameOf(read))?.some(isDeclared)) return false;
    const from = guard ? decidedBy(guard) : read ? outletsOfRead(read) : outlets;
    if (!from) return true;
    if (outlets?.some((it) => this.#isMeter(it))) return false;
    const ends = from.map((it) => this.#endOf(it));
    const isScore = outlets?.some((it) => SCORE.test(it) && !/frame/i.test(it));
    return ends.includes(GAME) || (ends.includes(TEXT) && form === "step" && !!isScore);
  }

  /** Whether a fraction of a step would break it, as in `pictures[x]`, `x % 8 === 0` or `x === 200`. */
  needsWholeSteps({ form, outlets = [], subject }: Site): boolean {
    if (form !== "step") return false;
    const reads = outlets
      .flatMap((name) => this.#reads.get(name) ?? [])
      .filter((it) => pathOf(it) === subject);
    // `vy === 0` is safe if it asks whether `vy = 0` has happened, but not if it awaits a count down.
    const given = new Set(reads.map((it) => numberIn(valueGivenTo(it))));
    return reads.some((read) => {
      const { parent } = read;
      if (parent?.type === "MemberExpression") return parent.property === read;
      if (SCORE.test(subject) && isShownAsItIs(read)) return true;
      if (isBinary(parent, "%")) return isEquality(parent.parent);
      const number = isEquality(parent) && numberIn((parent as { right: Node }).right);
      return typeof number === "number" && !given.has(number);
    });
  }
}
