// Small questions about a syntax tree.
import type { AnyNode, CallExpression, Function as FunctionNode } from "acorn";

export type Node = AnyNode & { parent?: Node };
export type Of<Type extends Node["type"]> = Extract<AnyNode, { type: Type }> & { parent?: Node };
export type Func = FunctionNode & Node;

/** Offsets in a script. */
export interface Span {
  start: number;
  end: number;
}

export const isFunction = (node: Node): node is Func =>
  node.type === "FunctionExpression" ||
  node.type === "ArrowFunctionExpression" ||
  node.type === "FunctionDeclaration";

export function childrenOf(node: Node): Node[] {
  const children: Node[] = [];
  for (const key in node) {
    const value = node[key as keyof Node] as unknown as Node | (Node | null)[] | null;
    if (typeof value !== "object" || value === null || key === "parent") continue;
    if (!Array.isArray(value)) {
      // A regular expression and a template's text are objects too, but no nodes.
      if (value.type) children.push(value);
    } else {
      for (const child of value) if (child) children.push(child);
    }
  }
  return children;
}

/**
 * Visits `root` and all below it in source order, but not below a node that `visit` refuses.
 * It links each node to its parent on the way.
 */
export function walk(root: Node, visit: (node: Node) => unknown): void {
  for (const stack = [root]; stack.length > 0; ) {
    const node = stack.pop() as Node;
    if (visit(node) === false || node.type === "Identifier" || node.type === "Literal") continue;
    const children = childrenOf(node);
    for (let at = children.length - 1; at >= 0; at--) {
      const child = children[at] as Node;
      child.parent = node;
      stack.push(child);
    }
  }
}

/** The first node that fits, outside any nested function. */
export function find(root: Node, fits: (node: Node) => unknown): Node | undefined {
  let found: Node | undefined;
  walk(root, (node) => {
    if (!found && fits(node)) found = node;
    return !found && (node === root || !isFunction(node));
  });
  return found;
}

/** How many items at the start of a sorted list fit, found by halving. */
export function countWhile<Item>(list: readonly Item[], fits: (item: Item) => boolean): number {
  let [low, high] = [0, list.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (fits(list[middle] as Item)) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function addTo<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}

export function enclosing<Found extends Node>(
  node: Node,
  fits: (node: Node) => node is Found,
): Found | undefined {
  let above = node.parent;
  while (above && !fits(above)) above = above.parent;
  return above;
}

/** The last name in `x`, `a.b.x` or `a.#x`; for `list[i]`, the list's. */
export function nameOf(node: Node | null | undefined): string {
  if (node?.type === "Identifier" || node?.type === "PrivateIdentifier") return node.name;
  if (node?.type !== "MemberExpression") return "";
  return nameOf(node.computed ? node.object : node.property);
}

export const calleeOf = (node: Node): string =>
  node.type === "CallExpression" ? nameOf(node.callee) : "";

/** Whether it is part of a chain such as `a?.b.c()`, which a wrap around that part would end early. */
export function isInOptionalChain(node: Node): boolean {
  let link = node;
  while (link.type === "MemberExpression" || link.type === "CallExpression") {
    if (link.optional) return true;
    link = link.type === "MemberExpression" ? link.object : link.callee;
  }
  return false;
}

/** The statements such as "use strict" that a script or function starts with. */
export function directivesOf(body: Node[]): Of<"ExpressionStatement">[] {
  const count = countWhile(body, (it) => "directive" in it && it.directive !== undefined);
  return body.slice(0, count) as Of<"ExpressionStatement">[];
}

/** None if any is spread, since the places of the others are then unknown. */
export const argumentsOf = (call: CallExpression): Node[] =>
  call.arguments.some(({ type }) => type === "SpreadElement") ? [] : call.arguments;

/** The name that a function is called by, wherever it gets one. */
export function functionName(func: Func): string {
  const { id, parent } = func;
  if (id) return id.name;
  if (parent?.type === "VariableDeclarator") return nameOf(parent.id);
  if (parent?.type === "AssignmentExpression") return nameOf(parent.left);
  return parent && "key" in parent ? nameOf(parent.key) : "";
}

export const isBinary = (
  node: Node | undefined,
  ...operators: string[]
): node is Of<"BinaryExpression"> =>
  node?.type === "BinaryExpression" && operators.includes(node.operator);

export const isComparison = (node: Node): node is Of<"BinaryExpression"> =>
  isBinary(node, "<", "<=", ">", ">=");

export const numberIn = (node: Node | undefined): number | undefined =>
  node?.type === "Literal" && typeof node.value === "number" ? node.value : undefined;

/** The operands that a number is worked out from. Each can be wrapped without changing anything. */
export function operandsOf(node: Node): Node[] {
  switch (node.type) {
    case "BinaryExpression":
      return /^([-+*/%|&^]|\*\*|<<|>>>?)$/.test(node.operator) ? [node.left, node.right] : [];
    case "LogicalExpression":
      return [node.left, node.right];
    case "ConditionalExpression":
      return [node.consequent, node.alternate];
    case "UnaryExpression":
      return "+-~".includes(node.operator) ? [node.argument] : [];
    case "CallExpression":
      // A style's number is often cut out of its text, as in `left.slice(0, -2)`.
      return node.callee.type === "MemberExpression" &&
        /^(slice|substr|substring|replace)$/.test(calleeOf(node)) &&
        node.callee.object.type !== "Super" &&
        !isInOptionalChain(node.callee.object)
        ? [node.callee.object]
        : argumentsOf(node);
    case "TemplateLiteral":
      return node.expressions;
    default:
      return [];
  }
}

export const isInside = (part: Span, whole: Span): boolean =>
  part.start >= whole.start && part.end <= whole.end;
