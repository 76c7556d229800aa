// Where a value goes next from the place that reads it: one step of what influence.ts follows.
import {
  argumentsOf,
  calleeOf,
  childrenOf,
  enclosing,
  type Func,
  functionName,
  isFunction,
  type Node,
  nameOf,
  walk,
} from "./rewrite/syntax.js";

/**
 * Where a value goes: GAME, TEXT, a name, "f()" for what f returns, "f(0)" for its first argument,
 * or "f!" for all that f does. A node stands for all that running it can change.
 */
export type Outlet = string | Node;
export const GAME = "#game";
export const TEXT = "#text";

const TEXT_PROPERTY = /^(textContent|innerText|innerHTML|text|title|nodeValue)$/;
const TEXT_CALL =
  /^(fillText|strokeText|drawText|setText|text|html|log|info|debug|warn|error|alert)$/;
const PURE_CALL =
  /^(String|Number|parse(Int|Float)|to(Fixed|String|Precision|LocaleString)|pad(Start|End)|round|floor|ceil|trunc|abs|min|max|sin|cos|pow|sqrt|concat|join|reduce|slice|now)$/;

function outletOfTarget(target: Node): Outlet {
  const name = nameOf(target);
  return target.type === "MemberExpression" && TEXT_PROPERTY.test(name) ? TEXT : name || GAME;
}

/** What running some code can change. A statement inside it is an outlet, to be looked into once. */
export function effectsOf(code: Node): Outlet[] {
  const outlets: Outlet[] = [];
  walk(code, (node) => {
    if (node !== code && node.type.endsWith("Statement")) return !outlets.push(node);
    if (node.type === "AssignmentExpression") outlets.push(outletOfTarget(node.left));
    if (node.type === "UpdateExpression") outlets.push(outletOfTarget(node.argument));
    if (node.type !== "CallExpression") return true;
    const name = calleeOf(node);
    if (/^(push|shift|pop|unshift)$/.test(name) && node.callee.type === "MemberExpression") {
      outlets.push(outletOfTarget(node.callee.object));
    } else if (!PURE_CALL.test(name) && !/^(getElementById|querySelector)$/.test(name)) {
      outlets.push(TEXT_CALL.test(name) ? TEXT : `${name}!`);
    }
    return true;
  });
  return outlets;
}

const leavers = new WeakMap<Node, boolean>();

/** Whether it can return, break or continue. Kept, as each link of a long `else if` asks again. */
function mayLeave(node: Node): boolean {
  const leaves =
    leavers.get(node) ??
    (/^(Return|Continue|Break)Statement$/.test(node.type) ||
      childrenOf(node).some((it) => /Statement$|Case$|Clause$/.test(it.type) && mayLeave(it)));
  leavers.set(node, leaves);
  return leaves;
}

/** What a condition decides: its branches or, if one leaves early, the rest of the function too. */
export function decidedBy(statement: Node): Outlet[] {
  const func = mayLeave(statement) && enclosing(statement, isFunction);
  return func ? [func, `${functionName(func)}()`] : [statement];
}

/** Undefined if the call only hands the value on, as `Math.round` does. */
function outletsOfArgument(
  call: Node & { type: "CallExpression" },
  argument: Node,
): Outlet[] | undefined {
  const name = calleeOf(call);
  const at = argumentsOf(call).indexOf(argument);
  if (PURE_CALL.test(name)) return undefined;
  if (TEXT_CALL.test(name) && (at === 0 || !/Text$|^text$/.test(name))) return [TEXT];
  if (/^(push|unshift)$/.test(name) && call.callee.type === "MemberExpression")
    return [outletOfTarget(call.callee.object)];
  return [`${name}(${at})`];
}

const isUnused = (node: Node): boolean =>
  node.parent?.type === "SequenceExpression"
    ? node.parent.expressions.at(-1) !== node || isUnused(node.parent)
    : node.parent?.type === "ExpressionStatement";

/** Follows a value that has been read up through its expression, to whatever takes it. */
export function outletsOfRead(read: Node): Outlet[] {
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
        if (parent.arguments.some(isFunction) && !PURE_CALL.test(calleeOf(parent))) return [parent];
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
        // A minifier writes `if (a) b(); c();` as `a && b(), c();`.
        if (isUnused(parent)) return [parent];
        break;
      case "SequenceExpression":
        if (isUnused(node)) return [];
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
