// Rewritten code must behave exactly as before, with the probe's real hooks listening.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { createContext, runInContext, runInNewContext, Script } from "node:vm";
import { buildSync } from "esbuild";
import fc from "fast-check";
import { parse, serialize } from "parse5";
import { GameCode } from "../../build/web/probe/game-code.js";
import { rewriteHtml } from "../../build/web/probe/rewrite/html.js";
import { rewriteScript } from "../../build/web/probe/rewrite/script.js";
import { HOOKS, withoutInsertions } from "../../build/web/probe/site.js";
import { randomProgram, STATE, WORLD } from "./random-programs.js";
import { SEEDED } from "./seeded.js";

const bundle = (contents, globalName) =>
  buildSync({
    stdin: { contents, resolveDir: "." },
    bundle: true,
    write: false,
    target: "es2022",
    globalName,
    loader: { ".wasm": "binary" },
  }).outputFiles[0].text;

const NoChannel = function () {
  Object.assign(this, { port1: {}, port2: { postMessage() {} } });
};
const { hooks } = runInNewContext(
  `${bundle('export { hooks } from "./web/probe/page/hooks.ts"', "probe")}; probe`,
  { performance, setTimeout, atob, MessageChannel: NoChannel, requestAnimationFrame() {} },
);

/** As in the probe, a function's text is shown without what was inserted. */
const HIDE_INSERTIONS = new Script(`{
  const { toString } = Function.prototype;
  Function.prototype.toString = function () { return withoutInsertions(toString.call(this)) };
}`);

/** What the last of some scripts gives, as text, and what any of them throws. */
function outcomeOf(scripts, hasProbe) {
  const globals = { performance, setTimeout, console, withoutInsertions };
  const context = createContext(hasProbe ? { ...globals, [HOOKS]: hooks } : globals, {
    microtaskMode: "afterEvaluate",
  });
  HIDE_INSERTIONS.runInContext(context);
  const asText = (_, it) => (typeof it === "number" || typeof it === "bigint" ? `${it}` : it);
  const outcomes = scripts.map((script, at) => {
    try {
      const value = runInContext(script, context);
      return at === scripts.length - 1 ? JSON.stringify(value, asText) : "";
    } catch (error) {
      return `threw ${error?.name} `;
    }
  });
  return outcomes.join("");
}

/** All scripts share the hooks, so each needs numbers of its own for its sites. */
let nextId = 0;

function assertSame(source, { fewestSites = 1, before = [], after = [] } = {}) {
  const { code, sites } = rewriteScript(source, nextId);
  nextId += sites.length;
  assert.ok(sites.length >= fewestSites, `only ${sites.length} sites`);
  assert.ok(withoutInsertions(code) === source, "it did more than insert");
  assert.equal(code.split("\n").length, source.split("\n").length);
  const expected = outcomeOf([...before, source, ...after]);
  assert.equal(outcomeOf([...before, code, ...after], true), expected, code.slice(0, 2000));
  return expected;
}

for (const [name, source] of Object.entries({
  "getters, setters and valueOf run once, in order": `
    const log = [];
    const o = { get x() { log.push("get"); return { valueOf: () => log.push("valueOf") }; }, set x(v) { log.push(v); } };
    const pick = () => (log.push("pick"), o);
    pick().x += (log.push("right"), 2); o.x++; o.x = o.x * 2; log`,
  "lines without semicolons": `
    var a = 1, b = 2, c = [3]
    a++
    (function () { b *= 2 })()
    a += b--
    [1].forEach(() => a++)
    b
    ++a
    ;[a, b, c]`,
  "a division before a write": "var a = 8, b = 1; a/b++ + a/(b+=1)/2",
  "use strict stays first": `"use strict"
    function f() { "use strict"; return this } var n = 0; n++; [f(), (function () { return this })(), n]`,
  "private fields, super and BigInt": `
    class A { add(v) { return v } } class B extends A { #n = 1n; static s = 0; add(v) { this.#n += 2n; B.s++; return [super.add(v), this.#n] } }
    [new B().add(1), B.s]`,
  "optional chains":
    "var o, n = 0; n++; [o?.position.add(n++), o?.list.push({}), o?.a.setX(o.a.x + 1), n]",
  "generators, shorthands and sequences": `
    var x = 1, y = 1; function* g() { x += yield 1; x += (1, 2); x = x + (yield 2) } const it = g(); it.next(); it.next(5); it.next(7);
    [x, { y }, { y: { y }.y + 1 }]`,
  "function names":
    "var f = () => 1, dt = function () {}; function g() { var delta = () => 1; return delta.name } [f.name, dt.name, g()]",
  "labels, do and empty loops":
    "var n = 0; out: for (;;) { do n++; while (n < 3); for (; n < 9; n++); continue_: while (1) break out } n",
  "the text of an arrow function": "var n = 0; [String(() => n++), String((dt) => (n += dt))]",
  "a statement that ends in a bare yield or an arrow function": `
    var a = 1, b = 1; function* g() { a += yield
    +b++ } [...g()]; b *= () => {}
    -a++; [a, b]`,
  "with, on an object that claims every name": `
    var asked = [], all = { x: 1 }; with (new Proxy(all, { has: (_, name) => asked.push(name) })) x += 2; [all, asked]`,
  "a script with its own globalThis and Proxy":
    "var n = 1; n++; class Proxy {} let globalThis = 0; n",
  "text that is added to": `var s = "1"; s += 2; s = s + "px"; s += "3"; s`,
  "a receiver with a getter": `var reads = 0, v = { get x() { return ++reads }, add(n) { return n } }; v.add(1); v.lerp?.(1); reads`,
})) {
  test(`unchanged: ${name}`, () => assert.doesNotMatch(assertSame(source), /^threw/));
}

test("without the probe, as in a worker, rewritten code still runs", () => {
  const { code } = rewriteScript("var x = 1; while (x < 5) x *= 2; x", 0);
  assert.equal(outcomeOf([code]), '"8"');
});

test("a proxy is not asked for its properties' descriptors", {
  todo: "the hooks look at what `add` is called on, and cannot tell a proxy from its target",
}, () => {
  assertSame(`var asked = 0, getOwnPropertyDescriptor = () => void asked++;
    var v = new Proxy({ add() {} }, { getOwnPropertyDescriptor }); v.add(1); asked`);
});

test("random programs do the same things in the same order", (t) => {
  const before = [WORLD];
  let compared = 0;
  const property = fc.property(randomProgram, (source) => {
    try {
      if (!assertSame(source, { before, after: [STATE] }).includes("threw SyntaxError")) compared++;
    } catch (error) {
      // What cannot be parsed is left alone, and named.
      if (!(error instanceof SyntaxError)) throw error;
    }
  });
  fc.assert(property, SEEDED);
  t.diagnostic(`${compared} of ${SEEDED.numRuns} programs were valid, and compared`);
  assert.ok(compared > 0.7 * SEEDED.numRuns);
});

const MATTER = `const { Bodies, Composite, Composites, Engine } = lib.default;
  const engine = Engine.create();
  const stack = Composites.pyramid(0, 0, 9, 8, 0, 0, (x, y) => Bodies.polygon(x, y, 5, 12));
  Composite.add(engine.world, [stack, Bodies.rectangle(100, 300, 900, 40, { isStatic: true, angle: 0.1 })]);
  for (let step = 0; step < 120; step++) Engine.update(engine, 1000 / 60);
  stack.bodies.map(({ position, angle }) => [position, angle])`;
const THREE = `const knot = new lib.Mesh(new lib.TorusKnotGeometry(1, 0.3, 32, 8), new lib.MeshBasicMaterial());
  const mixer = new lib.AnimationMixer(knot);
  mixer.clipAction(new lib.AnimationClip("a", 1, [new lib.VectorKeyframeTrack(".position", [0, 1], [0, 0, 0, 0.2, 0.1, 0])])).play();
  for (let step = 0; step < 20; step++) { mixer.update(0.016); knot.rotateY(0.1).updateMatrixWorld() }
  const ray = new lib.Raycaster(new lib.Vector3(1, 0.2, 5), new lib.Vector3(0, 0, -1));
  [[...knot.geometry.attributes.normal.array], knot.matrixWorld, ray.intersectObject(knot).map((it) => it.point)]`;
const text = (path) => JSON.stringify(readFileSync(path, "utf8"));

for (const [name, imports, use] of [
  ["Matter.js", 'export { default } from "matter-js"', MATTER],
  ["three.js", 'export * from "three"', THREE],
  [
    "acorn",
    'export * from "acorn"',
    `lib.parse(${text("scripts/schema.js")}, { ecmaVersion: "latest", sourceType: "module" })`,
  ],
  [
    "fflate",
    'export * from "fflate"',
    `[...lib.deflateSync(lib.strToU8(${text("README.md")}, true))]`,
  ],
  ["marked", 'export * from "marked"', `lib.parse(${text("docs/check.md")})`],
]) {
  test(`${name} gives the same results when all of it is rewritten`, () => {
    const outcome = assertSame(`${bundle(imports, "lib")}\n${use}`, { fewestSites: 200 });
    assert.ok(outcome.length > 1000, outcome);
  });
}

test("a page keeps its lines and its doctype, and loses only what would keep the probe out", () => {
  const html = `<!DOCTYPE html>\n<meta http-equiv="Content-Security-Policy" content="x">
<script src="a.js" integrity="sha256-x"></script><script type="importmap">{}</script>
<!-- <script>no</script> --><script>yes</script>`;
  const page = rewriteHtml(
    html,
    "p.js",
    (source, offset) => `${source}@${html.slice(offset, offset + 3)}`,
  );
  assert.equal(
    page,
    html
      .replace("html>", 'html><script src="p.js"></script>')
      .replace(/http-equiv|integrity/g, "data-$&")
      .replace("yes", "yes@yes"),
  );
});

test("random pages keep their tree and their lines, and their scripts only gain insertions", () => {
  const escaped = (code) => code.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  const holder = fc.constantFrom(
    (code) => `<script>${code}</script>`,
    (code) => `<SCRIPT type=" text/javascript">\r\n<!--\r\n${code}\r\n//--></SCRIPT >`,
    (code) => `<table><script type=module>${code}</script><td>🎮`,
    (code) => `<svg><script>${escaped(code)}</script></svg>`,
    (code) => `<svg><script><![CDATA[${code}]]></script></svg>`,
    (code) => `<p onclick="${escaped(code).replaceAll('"', "&quot;")}">`,
    (code) => `<textarea><script>${code}</script></textarea>`,
    (code) => `<script>${code}`,
  );
  const start = fc.constantFrom("", "<!doctype html>", "<!-- a -->\r\n<!DOCTYPE html>\r\n");
  const parts = fc.array(fc.tuple(holder, randomProgram), { minLength: 1, maxLength: 3 });
  const property = fc.property(start, parts, (start, parts) => {
    const html = start + parts.map(([hold, code]) => hold(code)).join("");
    const page = new GameCode().page("index.html", html, "p.js");
    const tree = (text) => serialize(parse(text)).replace(/<script src="p.js"><.script>\s*/, "");
    assert.equal(withoutInsertions(tree(page)).replaceAll(/ \/\*&lt;.*?&gt;\*\//g, ""), tree(html));
    assert.equal(page.split("\n").length, html.split("\n").length);
  });
  fc.assert(property, { ...SEEDED, numRuns: SEEDED.numRuns / 5 });
});
