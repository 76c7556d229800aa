// Tells an engine from the game in a bundle that has no source map.
import {
  childrenOf,
  isBinary,
  isInside,
  type Node,
  nameOf,
  type Span,
  walk,
} from "../rewrite/syntax.js";
import type { Site } from "../site.js";

/**
 * Two pieces of each engine's code, one early and one late, that survive a minifier and that no game
 * would write. Each of these engines ships as one file, so nothing of the game lies between the two.
 */
const LANDMARKS = {
  "three.js": [/\.isVector2 ?= ?(true|!0)/, "__THREE_DEVTOOLS__"],
  Phaser: [/this\.framesThisSecond ?= ?0/, "Phaser v"],
  "Matter.js": [/\._warnedOnce ?= ?\{\}/, "._nextNonCollidingGroupId"],
  "p5.js": [/this\._isGlobal ?=/, "._pixelsState"],
} as const;

/** The span from one landmark to the other, widened to whole statements or a whole table of modules. */
function widened(node: Node, landmarks: Span): Span {
  const children = childrenOf(node).filter(
    ({ start, end }) => start < landmarks.end && end > landmarks.start,
  );
  const [first, last] = [children[0] ?? node, children.at(-1) ?? node];
  if (first !== node && isInside(landmarks, first)) return widened(first, landmarks);
  const isTable = node.type === "ObjectExpression" || node.type === "ArrayExpression";
  return isTable ? node : { start: first.start, end: last.end };
}

/** Where the well-known engines are, so that they can be left alone as other libraries are. */
export function enginesIn(source: string, tree: Node): Span[] {
  return Object.values(LANDMARKS).flatMap(([early, late]) => {
    const lateAt = source.lastIndexOf(late);
    const earlyAt = lateAt < 0 ? -1 : source.search(early);
    if (earlyAt < 0) return [];
    return widened(tree, { start: Math.min(earlyAt, lateAt), end: Math.max(earlyAt, lateAt) + 1 });
  });
}

/** A counter's uses are looked for this many characters to each side: about a class, minified. */
const NEARBY = 10_000;

/** PixiJS looks for unused textures once in 600 frames, which no player sees. */
const HOUSEKEEPING = "checkCount";

/**
 * For a bundle whose engine is not known. An engine counts changes, and only asks whether the count
 * is still the same. A game tells the time by its count: `n % 30`, `--n < 0` or `sin(n / 10)`.
 */
export function tellsTheTime(counter: Site, code: Node[]): boolean {
  const [name] = counter.outlets ?? [];
  const isMember = counter.subject !== name;
  let found = false;
  for (const root of name === HOUSEKEEPING ? [] : code) {
    walk(root, (node) => {
      if (node.end < counter.start - NEARBY || node.start > counter.end + NEARBY) return false;
      if (node.type === (isMember ? "MemberExpression" : "Identifier") && nameOf(node) === name) {
        const user = node.parent?.type === "UpdateExpression" ? node.parent.parent : node.parent;
        found ||= isBinary(user, "%", "<", "<=", ">", ">=", "*", "/");
      }
      return !found;
    });
  }
  return found;
}
