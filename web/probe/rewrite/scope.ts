// What a name stands for inside the function that uses it.
import {
  addTo,
  childrenOf,
  countWhile,
  enclosing,
  type Func,
  isFunction,
  type Node,
  nameOf,
  type Of,
  operandsOf,
  type Span,
  walk,
} from "./syntax.js";

interface Local {
  /** What it was declared as; with `key`, the object that it was unpacked from. */
  value?: Node | null;
  key?: string;
  at: number;
}

/** `const next = x + v` is followed to `x`, but not through more than this many such names. */
const DEEPEST = 3;

/** An element's place is read under one name, and written under another. */
const STYLES = new Map([
  ["offsetLeft", "style.left"],
  ["offsetTop", "style.top"],
]);

const localsByFunction = new WeakMap<Node, Map<string, Local[]>>();
const assignmentsByScope = new WeakMap<Node, Map<string, Of<"AssignmentExpression">[]>>();

/** Each of a function's own names, with every value that it is given, in source order. */
function localsOf(func: Func): Map<string, Local[]> {
  const known = localsByFunction.get(func);
  if (known) return known;
  const locals = new Map<string, Local[]>();
  const declare = (pattern: Node, value?: Node | null, key?: string): void => {
    if (pattern.type === "Identifier") {
      addTo(locals, pattern.name, { value, key, at: pattern.start });
    } else if (pattern.type === "Property") {
      const name = pattern.key.type === "Identifier" ? pattern.key.name : undefined;
      declare(pattern.value, name && key === "" ? value : undefined, name);
    } else if (pattern.type === "ObjectPattern" && key === undefined) {
      for (const property of pattern.properties) declare(property, value, "");
    } else {
      for (const part of pattern.type === "AssignmentPattern"
        ? [pattern.left]
        : childrenOf(pattern)) {
        declare(part);
      }
    }
  };
  for (const param of func.params) declare(param);
  walk(func.body, (node) => {
    if (node.type === "VariableDeclarator") declare(node.id, node.init);
    const isPlain = node.type === "AssignmentExpression" && node.operator === "=";
    if (isPlain && node.left.type === "Identifier" && locals.has(node.left.name)) {
      declare(node.left, node.right);
    }
    return !isFunction(node);
  });
  localsByFunction.set(func, locals);
  return locals;
}

/** The latest declaration before this use, in the same function. */
function localFor(node: Node): Local | undefined {
  const func = node.type === "Identifier" && enclosing(node, isFunction);
  if (!func) return undefined;
  const all = localsOf(func).get(node.name) ?? [];
  let last = countWhile(all, ({ at }) => at <= node.start) - 1;
  // In `x = x + 1`, the second x is still the one from before.
  while ((all[last]?.value?.end ?? 0) > node.start) last--;
  return all[last];
}

/** Whether it is gone when its function returns. One that awaits its frames keeps its locals. */
export function isTemporary(node: Node): boolean {
  const func = node.type === "Identifier" && enclosing(node, isFunction);
  return !!func && !func.async && !func.generator && localsOf(func).has(node.name);
}

/** The expression that a local was set to, or the node itself. */
export function definitionOf(node: Node): Node {
  const local = localFor(node);
  return local?.value && local.key === undefined ? local.value : node;
}

/** Such as "this.pos.x", with locals that only rename something spelt out. "" for anything else. */
export function pathOf(node: Node, depth = 0): string {
  switch (node.type) {
    case "ThisExpression":
      return "this";
    case "Literal":
      return String(node.value);
    case "PrivateIdentifier":
      return `#${node.name}`;
    case "Identifier": {
      const { value, key } = (depth < DEEPEST && localFor(node)) || {};
      const renamed = value && value.type !== "Literal" && pathOf(value, depth + 1);
      return renamed ? renamed + (key ? `.${key}` : "") : node.name;
    }
    case "BinaryExpression":
      return node.parent?.type === "MemberExpression"
        ? `${pathOf(node.left, depth)}${node.operator}${pathOf(node.right, depth)}`
        : "";
    case "CallExpression": {
      // `sprite.getX()` is as good as `sprite.x`.
      const { callee } = node;
      const [, first, rest] = /^get([A-Z])(\w*)$/.exec(nameOf(callee)) ?? [];
      const isGetter = first && node.arguments.length === 0 && callee.type === "MemberExpression";
      const owner = isGetter && pathOf(callee.object, depth);
      return owner ? `${owner}.${first?.toLowerCase()}${rest}` : "";
    }
    case "MemberExpression": {
      const { object, property, computed } = node;
      const key =
        computed || property.type !== "Identifier" ? pathOf(property, depth) : property.name;
      const owner = pathOf(object, depth);
      return owner && key && (computed ? `${owner}[${key}]` : `${owner}.${STYLES.get(key) ?? key}`);
    }
    default:
      return "";
  }
}

/** The nodes from `root` down to the first operand that fits, through the locals that it uses. */
export function trailTo(root: Node, fits: (node: Node) => unknown, depth = 0): Node[] | undefined {
  if (fits(root)) return [root];
  const defined = depth < DEEPEST ? definitionOf(root) : root;
  for (const next of defined === root ? operandsOf(root) : [defined]) {
    const trail = trailTo(next, fits, depth + Number(defined !== root));
    if (trail) return [root, ...trail];
  }
  return undefined;
}

/** The first assignment to a path that lies in a span of the same function as `near`, and fits. */
export function assignmentTo(
  path: string,
  near: Node,
  { start, end }: Span,
  fits: (assignment: Of<"AssignmentExpression">) => boolean,
): Of<"AssignmentExpression"> | undefined {
  const scope = enclosing(
    near,
    (it): it is Node => isFunction(it) || it.type === "Program",
  ) as Node;
  let byPath = assignmentsByScope.get(scope);
  if (!byPath) {
    const found = new Map<string, Of<"AssignmentExpression">[]>();
    walk(scope, (node) => {
      if (node.type === "AssignmentExpression") addTo(found, pathOf(node.left), node);
      return node === scope || !isFunction(node);
    });
    assignmentsByScope.set(scope, found);
    byPath = found;
  }
  const all = byPath.get(path) ?? [];
  for (let at = countWhile(all, (it) => it.start < start); at < all.length; at++) {
    const assignment = all[at] as Of<"AssignmentExpression">;
    if (assignment.end > end) break;
    if (fits(assignment)) return assignment;
  }
  return undefined;
}
