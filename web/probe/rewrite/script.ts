// Rewrites one script so that it tells the probe what it does, and otherwise behaves as before.
import { type Program, parse } from "acorn";
import { HOOKS, type Listener, type Site } from "../site.js";
import { listenToCall } from "./calls.js";
import { listenToChance, listenToFrameCount, listenToGate } from "./conditions.js";
import { Marks } from "./marks.js";
import { isDt } from "./names.js";
import {
  enclosing,
  type Func,
  functionName,
  isFunction,
  type Node,
  nameOf,
  type Of,
  walk,
} from "./syntax.js";
import { listenToAssignment, listenToProperty, listenToUpdate } from "./writes.js";

export interface Rewritten {
  code: string;
  sites: Site[];
  /** The parts of its syntax tree that are the game's own. */
  ownCode: Node[];
}

const LISTENED_TO = /(Expression|Statement|Declaration|Declarator|^Property)$/;

/** In a bundle, a function longer than this may wrap both a library and the game. */
const LONGEST_MODULE = 100_000;

/** Throws a SyntaxError if it is neither a classic script nor a module. */
function parseEither(source: string): Program {
  try {
    return parse(source, { ecmaVersion: "latest", sourceType: "script" });
  } catch (error) {
    if (!/\b(import|export|await)\b/.test(source)) throw error;
    return parse(source, { ecmaVersion: "latest", sourceType: "module" });
  }
}

const directivesOf = (body: Node[]) => body.filter((it) => "directive" in it && it.directive);

/** Where a statement can go first, after "use strict", which must stay the very first. */
function insertFirst(marks: Marks, body: Node[], start: number, code: string): void {
  const last = directivesOf(body).at(-1);
  marks.insert(last?.end ?? start, `;${code};`);
}

function listenToFunction(marks: Marks, func: Func, dts: Map<Node, Site>): void {
  const { body, params } = func;
  const site = marks.add(func, { form: "function", subject: functionName(func) });
  const dt = params.find(isDt);
  if (dt) dts.set(func, marks.add(dt, { form: "dt", subject: nameOf(dt) }));
  if (body.type !== "BlockStatement") {
    marks.wrap(body, "tick", site);
    return;
  }
  const reportDt = dt ? `;${marks.call("tick", dts.get(func) as Site)},${nameOf(dt)})` : "";
  insertFirst(marks, body.body, body.start + 1, `${marks.call("tick", site)})${reportDt}`);
}

/** Lets the probe end a loop that never does, and name its line. */
function guardLoop(marks: Marks, loop: Node & { body: Node }): void {
  const site = marks.add(loop, { form: "neutral", subject: "loop" });
  // A label must stay next to its loop, for `continue` to find it.
  let statement: Node = loop;
  while (statement.parent?.type === "LabeledStatement") statement = statement.parent;
  marks.precede(statement, "start", site);
  marks.precede(loop.body, "loop", site);
}

function listenToDt(marks: Marks, node: Of<"VariableDeclarator">, dts: Map<Node, Site>): void {
  const func = enclosing(node, isFunction);
  if (!func || !node.init || !isDt(node.id) || /Function|Class/.test(node.init.type)) return;
  const site = marks.add(node, { form: "dt", subject: nameOf(node.id) });
  dts.set(func, site);
  marks.wrap(node.init, "tick", site);
}

function listenTo(marks: Marks, node: Node, dts: Map<Node, Site>): void {
  const { type, parent } = node;
  if (isFunction(node)) listenToFunction(marks, node, dts);
  else if (type === "AssignmentExpression") listenToAssignment(marks, node);
  else if (type === "UpdateExpression") listenToUpdate(marks, node);
  else if (type === "Property") listenToProperty(marks, node);
  else if (type === "CallExpression") listenToCall(marks, node);
  else if (type === "BinaryExpression") listenToFrameCount(marks, node);
  else if (type === "VariableDeclarator") listenToDt(marks, node, dts);
  else if (
    type === "WhileStatement" ||
    type === "DoWhileStatement" ||
    type === "ForStatement" ||
    type === "ForOfStatement"
  ) {
    guardLoop(marks, node);
  } else if (type === "IfStatement") {
    if (!node.alternate) listenToChance(marks, node.test, node.consequent);
    listenToGate(marks, node);
  } else if (type === "LogicalExpression" && node.operator === "&&") {
    // A minifier writes `if (a) b()` as `a && b()`.
    const isStatement = /^(ExpressionStatement|SequenceExpression)$/.test(parent?.type ?? "");
    if (isStatement) listenToChance(marks, node.left, node.right);
  }
}

/** In a worker, or anywhere else without the probe, the hooks only hand their values back. */
function prelude({ firstId, sites }: Marks): string {
  const listeners = sites.map(
    ({ form, write, slot, factor, isPush }): Listener => ({ form, write, slot, factor, isPush }),
  );
  const table = JSON.stringify(listeners).replace(
    /[^ -~]|[*<]/g,
    (it) => `\\u${it.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  return `(globalThis.${HOOKS}??=new Proxy({},{get:()=>(_,it)=>it})).add(${firstId},${table})`;
}

/** `isLibrary` says whether the code at an offset is someone else's, in a bundle that mixes both. */
export function rewriteScript(
  source: string,
  firstId: number,
  isLibrary?: (offset: number) => boolean,
): Rewritten {
  const tree = parseEither(source);
  const marks = new Marks(source, firstId);
  const dts = new Map<Node, Site>();
  const nodes: Node[] = [];
  const ownCode: Node[] = [];
  walk(tree, (node) => {
    const body = isFunction(node) && node.body.type === "BlockStatement" ? node.body.body : [];
    if (directivesOf(body).some((it) => "directive" in it && it.directive === "use asm"))
      return false;
    if (!LISTENED_TO.test(node.type)) return true;
    const isShort = node.end - node.start < LONGEST_MODULE;
    if (isLibrary?.(node.start))
      return !isShort || !isLibrary(node.end - 1) || !/Function|Class/.test(node.type);
    if ((isShort || !isLibrary) && node.start >= (ownCode.at(-1)?.end ?? 0)) ownCode.push(node);
    return nodes.push(node);
  });
  for (const node of nodes) {
    const known = marks.sites.length;
    listenTo(marks, node, dts);
    for (const site of marks.sites.slice(known)) {
      let func = enclosing(node, isFunction);
      while (func && !dts.has(func)) func = enclosing(func, isFunction);
      site.dt = func && dts.get(func);
    }
  }
  const [first] = tree.body;
  if (first && marks.sites.length > 0) insertFirst(marks, tree.body, first.start, prelude(marks));
  return { code: marks.toString(), sites: marks.sites, ownCode };
}
