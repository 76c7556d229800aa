// What a name stands for inside the function that uses it.
import {
  childrenOf,
  enclosing,
  type Func,
  isFunction,
  type Node,
  operandsOf,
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

const cache = new WeakMap<Node, Map<string, Local[]>>();

function localsOf(func: Func): Map<string, Local[]> {
  const known = cache.get(func);
  if (known) return known;
  const locals = new Map<string, Local[]>();
  const declare = (pattern: Node, value?: Node | null, key?: string): void => {
    if (pattern.type === "Identifier") {
      locals.set(pattern.name, [
        ...(locals.get(pattern.name) ?? []),
        { value, key, at: pattern.start },
      ]);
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
  cache.set(func, locals);
  return locals;
}

/** The latest declaration before this use, in the same function. */
function localFor(node: Node): Local | undefined {
  const func = node.type === "Identifier" && enclosing(node, isFunction);
  if (!func) return undefined;
  const isBefore = ({ at, value }: Local) => (value?.end ?? at) <= node.start;
  return localsOf(func).get(node.name)?.findLast(isBefore);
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
    case "CallExpression":
      // `sprite.getX()` is as good as `sprite.x`.
      return node.arguments.length === 0 && /\.get[A-Z]\w*$/.test(pathOf(node.callee, depth))
        ? pathOf(node.callee, depth).replace(
            /\.get(\w)(\w*)$/,
            (_, a, b) => `.${a.toLowerCase()}${b}`,
          )
        : "";
    case "MemberExpression": {
      const { object, property, computed } = node;
      const key =
        computed || property.type !== "Identifier" ? pathOf(property, depth) : property.name;
      const owner = pathOf(object, depth);
      const path = owner && key && (computed ? `${owner}[${key}]` : `${owner}.${key}`);
      return path.replace(/\.offset(Left|Top)$/, (_, side) => `.style.${side.toLowerCase()}`);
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
