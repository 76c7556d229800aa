// Listens to where a script's time goes: its functions, the dt that each is given, and its loops.
import type { Site } from "../site.js";
import type { Marks } from "./marks.js";
import { isDt } from "./names.js";
import {
  directivesOf,
  enclosing,
  type Func,
  functionName,
  isFunction,
  type Node,
  nameOf,
  type Of,
} from "./syntax.js";

/** The site of the latest dt that each function or block has declared. */
export type DeclaredDts = Map<Node, Site>;

/** Inserts a statement before all others, except "use strict", which must stay the very first. */
export function insertFirst(marks: Marks, body: Node[], start: number, code: string): void {
  marks.insert(directivesOf(body).at(-1)?.end ?? start, `;${code};`);
}

/** Returns the code that reports a function's dt, if it is given one. */
function listenToDtParameter(marks: Marks, func: Func, dts: DeclaredDts): string | undefined {
  const dt = func.params.map((it) => (it.type === "AssignmentPattern" ? it.left : it)).find(isDt);
  if (!dt) return undefined;
  const site = marks.add(dt, { form: "dt", subject: nameOf(dt) });
  dts.set(func, site);
  return marks.call("tick", site, marks.quoter.source.slice(dt.start, dt.end));
}

export function listenToFunction(marks: Marks, func: Func, dts: DeclaredDts): void {
  const { body } = func;
  const site = marks.add(func, { form: "function", subject: functionName(func) });
  const reportDt = listenToDtParameter(marks, func, dts);
  if (body.type === "BlockStatement") {
    const code = marks.call("tick", site) + (reportDt ? `;${reportDt}` : "");
    insertFirst(marks, body.body, body.start + 1, code);
  } else {
    marks.wrap(body, "tick", site, reportDt);
  }
}

export function listenToDeclaration(
  marks: Marks,
  node: Of<"VariableDeclarator">,
  dts: DeclaredDts,
): void {
  // A wrap would cost a function the name that it gets from the variable.
  if (!node.init || !isDt(node.id) || /Function|Class/.test(node.init.type)) return;
  const func = enclosing(node, isFunction);
  const declaration = node.parent as Of<"VariableDeclaration">;
  const scope = declaration.kind === "var" ? func : declaration.parent;
  if (!func || !scope) return;
  const site = marks.add(node, { form: "dt", subject: nameOf(node.id) });
  dts.set(scope, site);
  marks.wrap(node.init, "tick", site);
}

/** The site that measures the dt which a cure at `node` must use, or take out. */
export function dtFor(marks: Marks, node: Node, used: Node | undefined, dts: DeclaredDts) {
  let scope = node.parent;
  while (scope && !dts.has(scope)) scope = scope.parent;
  const declared = scope && dts.get(scope);
  const subject = used && marks.quoter.text(used);
  if (!used || !subject || subject === declared?.subject) return declared;
  // Only by its value can `clock.delta` be known to be in seconds or in ms.
  const site = marks.add(used, { form: "dt", subject });
  marks.wrap(used, "tick", site);
  return site;
}

/** Lets the probe end a loop that never does, and name its line. */
export function guardLoop(marks: Marks, loop: Node & { body: Node }): void {
  const site = marks.add(loop, { form: "neutral", subject: "loop" });
  // A label must stay next to its loop, for `continue` to find it.
  let statement: Node = loop;
  while (statement.parent?.type === "LabeledStatement") statement = statement.parent;
  marks.precede(statement, "start", site);
  marks.precede(loop.body, "loop", site);
}
