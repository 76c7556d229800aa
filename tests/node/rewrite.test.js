// Rewritten code must behave exactly as before, with the probe's real hooks listening.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { createContext, runInContext } from "node:vm";
import { buildSync } from "esbuild";
import fc from "fast-check";
import { rewriteHtml } from "../../build/web/probe/rewrite/html.js";
import { rewriteScript } from "../../build/web/probe/rewrite/script.js";
import { HOOKS, withoutInsertions } from "../../build/web/probe/site.js";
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

const PROBE = bundle(
  `import { hooks } from "./web/probe/page/hooks.ts"; globalThis.${HOOKS} = hooks;`,
);
const NoChannel = function () {
  Object.assign(this, { port1: {}, port2: { postMessage() {} } });
};

/** What the script's last expression gives or throws, as text. */
function outcomeOf(source, hasProbe) {
  const context = createContext({
    performance,
    setTimeout,
    atob,
    MessageChannel: NoChannel,
    console,
  });
  if (hasProbe) runInContext(PROBE, context);
  try {
    return JSON.stringify(runInContext(source, context), (_, it) =>
      typeof it === "number" || typeof it === "bigint" ? `${it}` : it,
    );
  } catch (error) {
    return `threw ${error.name}`;
  }
}

function assertSame(source, fewestSites = 1) {
  const { code, sites } = rewriteScript(source, 0);
  assert.ok(sites.length >= fewestSites, `only ${sites.length} sites`);
  assert.ok(withoutInsertions(code) === source, "it did more than insert");
  assert.equal(code.split("\n").length, source.split("\n").length);
  const expected = outcomeOf(source);
  assert.equal(outcomeOf(code, true), expected, code.slice(0, 2000));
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
  "text that is added to": `var s = "1"; s += 2; s = s + "px"; s += "3"; s`,
  "a receiver with a getter": `var reads = 0, v = { get x() { return ++reads }, add(n) { return n } }; v.add(1); v.lerp?.(1); reads`,
})) {
  test(`unchanged: ${name}`, () => assert.doesNotMatch(assertSame(source), /^threw/));
}

test("without the probe, as in a worker, rewritten code still runs", () => {
  const { code } = rewriteScript("var x = 1; while (x < 5) x *= 2; x", 0);
  assert.equal(outcomeOf(code), '"8"');
});

const target = fc.constantFrom("x", "y", "o.x", "o.list[i]", "o.list[i++ % 2]", "o.pos.x");
const { statement } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.oneof(target, fc.constantFrom("1", "0.9", "dt", '"2"', "null")),
    fc
      .tuple(tie("value"), fc.constantFrom(..."+-*/%|<,", "&&", "??", ">>"), tie("value"))
      .map((it) => `(${it.join(" ")})`),
    fc.tuple(tie("value"), fc.constantFrom(..."+-*/"), tie("value")).map((it) => it.join(" ")),
    fc
      .tuple(
        fc.constantFrom(
          "Math.round",
          "lerp",
          "setX",
          "o.pos.add",
          "o.pos.set",
          "random",
          "increment",
        ),
        tie("value"),
        tie("value"),
      )
      .map(([f, a, b]) => `${f}(${a}, ${b}, 0.5)`),
    tie("write").map((it) => `(${it})`),
  ),
  write: fc.oneof(
    fc.tuple(target, fc.constantFrom("++", "--")).map((it) => it.join("")),
    fc
      .tuple(target, fc.constantFrom("=", "+=", "-=", "*=", "/=", "%=", "||="), tie("value"))
      .map((it) => it.join(" ")),
  ),
  statement: fc.oneof(
    tie("write"),
    tie("value"),
    fc
      .tuple(tie("value"), tie("write"))
      .map(([test, write]) => `if (random() < (${test})) ${write}`),
    tie("write").map((write) => `if (dt > x) { ${write} }`),
    tie("value").map((value) => `o.list.push({ x: o.x + ${value} })`),
  ),
}));

test("random programs compute the same", () => {
  const program = fc.tuple(
    fc.array(statement, { minLength: 1, maxLength: 6 }),
    fc.constantFrom(";", "\n", " // c\n"),
  );
  const property = fc.property(program, ([statements, separator]) => {
    const source = `var x = 1, y = 2, i = 0, seen = [];
      var note = (...given) => seen.push(given) / 7, lerp = note, setX = note, random = note, increment = note;
      var o = { x: 3, list: [4, 5], pos: { x: 6, add(n) { this.x += n; return this.x }, set: note } };
      function frame(dt) { ${statements.join(separator)}\n }
      try { frame(0.5); frame(2) } catch (error) { seen.push(error.name) }
      [x, y, i, o, seen]`;
    fc.pre(outcomeOf(source) !== "threw SyntaxError");
    assertSame(source);
  });
  fc.assert(property, { ...SEEDED, numRuns: SEEDED.numRuns / 2 });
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
    const outcome = assertSame(`${bundle(imports, "lib")}\n${use}`, 200);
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
