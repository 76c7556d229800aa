// Picks the game's own code out of a script's tree, and gives it back the names that it was written in.
import type { Quoter } from "./quoter.js";
import { directivesOf, isFunction, isInside, type Node, type Span, walk } from "./syntax.js";

/** What a bundle's source map tells about it. */
export interface Origins {
  /** Whether any of the span is the game's, and not a library's. Absent if all is. */
  hasOwnCode?(span: Span): boolean;
  /** The name or number that the author wrote at an offset. */
  wordAt(offset: number): string | undefined;
}

/** A minifier's names are no longer than this. */
const LONGEST_MINIFIED = 3;

/** A hook would cost such a function its fast compiler. */
const isAsm = (node: Node) =>
  isFunction(node) &&
  node.body.type === "BlockStatement" &&
  directivesOf(node.body.body).some(({ directive }) => directive === "use asm");

/** Gives a name or number back its author's spelling, so that `e` is known to be `dt` again. */
export function respell(node: Node, quoter: Quoter, origins: Origins): void {
  const isName = node.type === "Identifier" && node.name.length <= LONGEST_MINIFIED;
  const isNumber = node.type === "Literal" && typeof node.value === "number";
  const isMember = node.parent?.type === "MemberExpression" && node.parent.object !== node;
  const word = (isNumber || (isName && !isMember)) && origins.wordAt(node.start);
  if (!word || word === quoter.source.slice(node.start, node.end)) return;
  if (isName && /^[\d.]/.test(word)) return;
  if (isName) node.name = word;
  // The two halves of `{ x }` are one word.
  const isShorthand = node.parent?.type === "Property" && node.parent.shorthand;
  if (!isShorthand) quoter.respell(node, word);
}

/** The game's own nodes, parents first, and the largest subtrees that have no library inside. */
export function ownNodesIn(tree: Node, libraries: Span[], hasOwnCode: Origins["hasOwnCode"]) {
  const nodes: Node[] = [];
  const subtrees: Node[] = [];
  const isForeign = (span: Span) =>
    hasOwnCode ? !hasOwnCode(span) : libraries.some((it) => isInside(span, it));
  walk(tree, (node) => {
    if (isAsm(node) || isForeign(node)) return false;
    // What starts in a bundler's wrapper is not the game's, though it has the game inside.
    if (node === tree || isForeign({ start: node.start, end: node.start + 1 })) return true;
    const isInSubtree = node.start < (subtrees.at(-1)?.end ?? 0);
    if (!isInSubtree && !libraries.some((it) => isInside(it, node))) subtrees.push(node);
    return nodes.push(node);
  });
  return { nodes, subtrees };
}
