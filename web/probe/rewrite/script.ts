// Rewrites one script so that it tells the probe what it does, and otherwise behaves as before.
// Each place that is listened to is a site, and the modules beside this one each find one kind:
//
//   x += v * dt;    becomes    hooks.write(7, x += hooks.operand(7, v * dt));
import { HOOKS, type Site } from "../site.js";
import { listenToCall } from "./calls.js";
import { listenToChance, listenToFrameCount, listenToGate } from "./conditions.js";
import {
  type DeclaredDts,
  dtFor,
  guardLoop,
  insertFirst,
  listenToDeclaration,
  listenToFunction,
} from "./flow.js";
import { Marks } from "./marks.js";
import { type Origins, ownNodesIn, respell } from "./own-code.js";
import { parseScript } from "./parse.js";
import { NAMELESS_HOOKS, preludeFor } from "./prelude.js";
import { Quoter } from "./quoter.js";
import type { Node, Span } from "./syntax.js";
import { listenToAssignment, listenToProperty, listenToUpdate } from "./writes.js";

export interface Surroundings {
  origins?: Origins;
  /** For a script with no source map: the parts of it that are a library's. */
  findLibraries?(source: string, tree: Node): Span[];
}

export interface Rewritten {
  code: string;
  sites: Site[];
  /** The parts of its syntax tree that are the game's own. */
  ownCode: Node[];
  /** The parts that `findLibraries` found. */
  libraries: Span[];
  quoter: Quoter;
}

function listenTo(marks: Marks, node: Node, dts: DeclaredDts): void {
  // biome-ignore format: a table
  switch (node.type) {
    case "FunctionDeclaration": case "FunctionExpression": case "ArrowFunctionExpression":
      listenToFunction(marks, node, dts); break;
    case "WhileStatement": case "DoWhileStatement": case "ForStatement": case "ForOfStatement":
      guardLoop(marks, node); break;
    case "VariableDeclarator": listenToDeclaration(marks, node, dts); break;
    case "AssignmentExpression": listenToAssignment(marks, node); break;
    case "UpdateExpression": listenToUpdate(marks, node); break;
    case "Property": listenToProperty(marks, node); break;
    case "CallExpression": listenToCall(marks, node); break;
    case "BinaryExpression": listenToFrameCount(marks, node); break;
    case "LogicalExpression": listenToChance(marks, node); break;
    case "IfStatement": listenToChance(marks, node); listenToGate(marks, node); break;
  }
}

/** Throws a SyntaxError if it is not JavaScript, and a RangeError if it is nested too deeply. */
export function rewriteScript(
  source: string,
  firstId: number,
  { origins, findLibraries }: Surroundings = {},
): Rewritten {
  const tree = parseScript(source, origins?.hasOwnCode);
  const libraries = (!origins && findLibraries?.(source, tree)) || [];
  const { nodes, subtrees } = ownNodesIn(tree, libraries, origins?.hasOwnCode);
  const quoter = new Quoter(source);
  if (origins) for (const node of nodes) respell(node, quoter, origins);

  const hooks = nodes.some(({ type }) => type === "WithStatement") ? NAMELESS_HOOKS : HOOKS;
  const marks = new Marks(quoter, firstId, hooks);
  const { sites } = marks;
  const dts: DeclaredDts = new Map();
  for (const node of nodes) {
    const known = sites.length;
    listenTo(marks, node, dts);
    for (let at = sites.length - 1; at >= known; at--) {
      const site = sites[at] as Site;
      if (site.cure || site.usedDt) site.dt = dtFor(marks, node, site.usedDt, dts);
    }
  }

  const [first] = tree.body;
  if (first && sites.length > 0)
    insertFirst(marks, tree.body, first.start, preludeFor(sites, firstId, hooks));
  return { code: marks.toString(), sites, ownCode: subtrees, libraries, quoter };
}
