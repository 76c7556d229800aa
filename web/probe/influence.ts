// Says whether a number can change the game, or only some text, by following its name through the
// code. `frames++` is harmless in a frame-rate meter, and a fault if `frames % 30` spawns an enemy.
// Names are not told apart by scope, so a doubt counts as "the game".
import { isDrawn, isTimeLike } from "./rewrite/names.js";
import {
  argumentsOf,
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

/** Where a value ends up. Any other outlet is a name, "f()" for what f returns, "f(0)" for its
 * first argument, or "f!" for all that f does. */
const GAME = "#game";
const TEXT = "#text";

const TEXT_PROPERTY = /^(textContent|innerText|innerHTML|text|title|nodeValue)$/;
const TEXT_CALL =
  /^(fillText|strokeText|drawText|setText|text|html|log|info|debug|warn|error|alert)$/;
const PURE_CALL =
  /^(String|Number|parse(Int|Float)|to(Fixed|String|Precision|LocaleString)|pad(Start|End)|round|floor|ceil|trunc|abs|min|max|sin|cos|pow|sqrt|concat|join|reduce|slice|now)$/;

/** Text that is part of the game, and no meter. */
const SCORE = /score|point|dist|time(?!s)|hp|health|fuel|coin|gold|money|energy|life|left|remain/i;

/** A meter starts its count again after one of these times. */
const METER_PERIODS = [0.25, 0.5, 1, 250, 500, 1000];

const outletOfTarget = (target: Node): string => {
  const name = nameOf(target);
  return !name
    ? GAME
    : target.type === "MemberExpression" && TEXT_PROPERTY.test(name)
      ? TEXT
      : name;
};

/** Everything that running this code can change. */
function effectsOf(code: Node): string[] {
  const outlets: string[] = [];
  walk(code, (node) => {
    if (node.type === "AssignmentExpression") outlets.push(outletOfTarget(node.left));
    if (node.type === "UpdateExpression") outlets.push(outletOfTarget(node.argument));
    if (node.type !== "CallExpression") return;
    const name = calleeOf(node);
    if (/^(push|shift|pop|unshift)$/.test(name) && node.callee.type === "MemberExpression") {
      outlets.push(outletOfTarget(node.callee.object));
    } else if (!PURE_CALL.test(name) && !/^(getElementById|querySelector)$/.test(name)) {
      outlets.push(TEXT_CALL.test(name) ? TEXT : `${name}!`);
    }
  });
  return outlets;
}

/** What a condition decides: its branches or, if one leaves early, the rest of the function too. */
export function decidedBy(statement: Node): string[] {
  const leaves = find(statement, ({ type }) => /^(Return|Continue|Break)Statement$/.test(type));
  const func = leaves && enclosing(statement, isFunction);
  return func ? [...effectsOf(func), `${functionName(func)}()`] : effectsOf(statement);
}

function outletsOfArgument(
  call: Node & { type: "CallExpression" },
  argument: Node,
): string[] | undefined {
  const name = calleeOf(call);
  const at = argumentsOf(call).indexOf(argument);
  if (PURE_CALL.test(name)) return undefined;
  if (TEXT_CALL.test(name) && (at === 0 || !/Text$|^text$/.test(name))) return [TEXT];
  if (/^(push|unshift)$/.test(name) && call.callee.type === "MemberExpression")
    return [outletOfTarget(call.callee.object)];
  return [`${name}(${at})`];
}

/** Follows a value that has been read up through its expression, to whatever takes it. */
function outletsOfRead(read: Node): string[] {
  for (let [node, parent] = [read, read.parent]; parent; [node, parent] = [parent, parent.parent]) {
    switch (parent.type) {
      case "AssignmentExpression":
        if (parent.left !== node || node !== read) return [outletOfTarget(parent.left)];
        break;
      case "BinaryExpression":
        // `id !== lastId` only asks whether a frame has passed.
        if (/^!==?$/.test(parent.operator) && nameOf(parent.left) && nameOf(parent.right))
          return [];
        break;
      case "VariableDeclarator":
        return parent.id === node ? [] : [nameOf(parent.id) || GAME];
      case "Property":
        return [nameOf(parent.key) || GAME];
      case "CallExpression": {
        const outlets = parent.callee === node ? undefined : outletsOfArgument(parent, node);
        if (outlets) return outlets;
        if (parent.arguments.some(isFunction) && !PURE_CALL.test(calleeOf(parent)))
          return effectsOf(parent);
        break;
      }
      case "NewExpression":
      case "ForOfStatement":
      case "ForInStatement":
        return [GAME];
      case "ReturnStatement":
      case "ArrowFunctionExpression": {
        const func = isFunction(parent) ? parent : enclosing(parent, isFunction);
        if (func?.params.includes(node as Func["params"][number])) return [];
        return [func && functionName(func) ? `${functionName(func)}()` : GAME];
      }
      case "LogicalExpression":
      case "ConditionalExpression":
        if (parent.parent?.type === "ExpressionStatement") return effectsOf(parent);
        break;
      case "ExpressionStatement":
      case "FunctionDeclaration":
      case "FunctionExpression":
      case "PropertyDefinition":
        return [];
      default:
        if (parent.type.endsWith("Statement")) return decidedBy(parent);
    }
  }
  return [];
}

export class Influence {
  readonly #reads = new Map<string, Node[]>();
  readonly #functions = new Map<string, Func[]>();
  readonly #outlets = new Map<string, string[]>();

  add(tree: Node): void {
    const note = <Item>(table: Map<string, Item[]>, name: string, item: Item) =>
      table.get(name)?.push(item) ?? table.set(name, [item]);
    this.#outlets.clear();
    walk(tree, (node) => {
      const { parent } = node;
      const isKey =
        parent &&
        ((parent.type === "MemberExpression" && parent.property === node && !parent.computed) ||
          ("key" in parent &&
            parent.key === node &&
            !("value" in parent && parent.value?.start === node.start)));
      if (isFunction(node)) note(this.#functions, functionName(node), node);
      else if (node.type === "CallExpression") note(this.#reads, `${calleeOf(node)}()`, node);
      else if (!isKey && nameOf(node) && !(node.type === "MemberExpression" && node.computed))
        note(this.#reads, nameOf(node), node);
    });
  }

  #next(outlet: string): string[] {
    const [, name, at] = /^(.*)(?:!|\((-?\d+)\))$/.exec(outlet) ?? [];
    if (name === undefined) {
      return isDrawn(outlet) ? [GAME] : (this.#reads.get(outlet) ?? []).flatMap(outletsOfRead);
    }
    const inside = (func: Func) =>
      at ? [nameOf(func.params[Number(at)]) || GAME] : effectsOf(func);
    return (name && this.#functions.get(name)?.flatMap(inside)) || [GAME];
  }

  #reach(from: string[]): Set<string> {
    const reached = new Set(from);
    for (const outlet of reached) {
      if (reached.has(GAME)) break;
      if (outlet === TEXT || /fps|frame_?rate/i.test(outlet)) continue;
      if (!this.#outlets.has(outlet)) this.#outlets.set(outlet, this.#next(outlet));
      for (const next of this.#outlets.get(outlet) as string[]) reached.add(next);
    }
    return reached;
  }

  /** Whether it is set afresh under a test such as `now - since >= 1000`. */
  #isResetByTheClock(name: string): boolean {
    return (this.#reads.get(name) ?? []).some((read) => {
      const isReset =
        read.parent?.type === "AssignmentExpression" &&
        read.parent.operator === "=" &&
        read.parent.left === read;
      const gate = isReset && enclosing(read, (it) => it.type === "IfStatement");
      return (
        gate &&
        isComparison(gate.test) &&
        !find(gate.test, (it) => nameOf(it) === name) &&
        find(gate.test, (it) => isTimeLike(nameOf(it)) || isBinary(it, "-")) &&
        find(gate.test, (it) => METER_PERIODS.includes(numberIn(it) ?? 0))
      );
    });
  }

  matters({ outlets, guard, read, form }: Site): boolean {
    // A count that the game keeps itself is named where it is counted.
    const isDeclared = (it: Node) =>
      it.parent?.type === "VariableDeclarator" && it.parent.id === it;
    if (read && this.#reads.get(nameOf(read))?.some(isDeclared)) return false;
    const from = guard ? decidedBy(guard) : read ? outletsOfRead(read) : outlets;
    if (!from) return true;
    if (outlets?.some((it) => this.#isResetByTheClock(it))) return false;
    const reached = this.#reach(from);
    if (reached.has(GAME)) return true;
    return (
      reached.has(TEXT) &&
      form === "step" &&
      from.some((it) => SCORE.test(it) && !/frame/i.test(it))
    );
  }
}
