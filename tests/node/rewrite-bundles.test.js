// What is found in bundles: which code is the game's, and what its author wrote there.
import assert from "node:assert/strict";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import { buildSync } from "esbuild";
import { GameCode } from "../../build/web/probe/game-code.js";
import { isLibrary } from "../../build/web/probe/libraries.js";
import { withoutInsertions } from "../../build/web/probe/site.js";

const GAME = `const camera = { x: 0 };
let frames = 0;
globalThis.update = function (target, deltaTime) {
  camera.x += (target.x - camera.x) * 0.1;
  frames++;
  if (frames % 30 === 0) spawn(deltaTime);
  draw(camera, target.missing.x);
};`;

function bundled(library, { sourcemap, format = "iife" }) {
  const imports = library ? `import * as library from "${library}"; globalThis.use = library;` : "";
  const { outputFiles } = buildSync({
    stdin: { contents: `${imports}${GAME}`, resolveDir: ".", sourcefile: "game.js" },
    ...{ bundle: true, minify: true, write: false, outfile: "bundle.js", sourcemap, format },
  });
  const [source, map] = outputFiles.map(({ text }) => text).reverse();
  const code = new GameCode();
  return { code, served: code.script("bundle.js", source, map) };
}

/** The sites that change something which matters. */
function changesIn({ code, served }) {
  const ids = new Set([...served.matchAll(/Lab\.write\((\d+),/g)].map((it) => Number(it[1])));
  return [...ids].filter((id) => code.formOf(id) !== "neutral").map((id) => code.site(id));
}

test("a source map gives a minified line back its names, and its dt", () => {
  const [ease, count, ...others] = changesIn(bundled("leven", { sourcemap: true }));
  assert.deepEqual([ease.subject, count.subject, others], ["camera.x", "frames", []]);
  assert.deepEqual([ease.place.file, ease.place.line], ["game.js", 4]);
  assert.equal(ease.dt.subject, "deltaTime");
  assert.match(ease.cure("n", 60), /^camera.x ?\+= ?\(target.x ?- ?camera.x\) ?\* ?\(1 - 0.9 /);
});

test("an error in a bundle of one line is placed on its author's line", () => {
  const { code, served } = bundled("", { sourcemap: true });
  const run = () => runInNewContext(`${served}\nupdate({ x: 1 })`, { draw() {} }, "bundle.js");
  assert.throws(run, ({ stack }) => {
    const [, line, column] = /bundle\.js:(\d+):(\d+)/.exec(stack);
    return code.placeOfLine("bundle.js", +line, +column).line === 7;
  });
});

for (const [engine, format] of [
  ["three", "iife"],
  ["phaser", "esm"],
  ["matter-js", "iife"],
]) {
  test(`with no source map, ${engine} is told from the game`, () => {
    const texts = changesIn(bundled(engine, { format })).map(({ text }) => text);
    assert.match(texts.slice(-2).join(" "), /\.x\+=.*\*\.1 [\w$]+\+\+$/);
    assert.ok(texts.length < 6, texts.slice(0, 9).join("\n"));
  });
}

test("beside an unknown engine, a count matters only if it tells the time", () => {
  const counters = changesIn(bundled("pixi.js", { format: "esm" })).filter((it) => it.isCounter);
  const texts = counters.map(({ text }) => text);
  assert.match(texts.at(-1), /^[\w$]+\+\+$/);
  assert.deepEqual(
    texts.filter((it) => /tick|_dirtyId|_updateID/i.test(it)),
    [],
  );
});

test("a game's own file is no library for having a library's name", () => {
  for (const name of ["js/cannon.js", "ammo.js", "src/Hammer.js", "mainloop.js", "stats.js"])
    assert.equal(isLibrary(name, GAME), false, name);
  for (const name of ["js/cannon.min.js", "vendor/ammo.js", "p5.js", "timestep-lab-loop.js"])
    assert.equal(isLibrary(name, GAME), true, name);
  assert.equal(isLibrary("js/cannon.js", GAME.repeat(100)), true);
});

test("a long script that is all the game's own is not taken for a bundle", () => {
  const code = new GameCode();
  code.script("game.js", `var level = [${"1,".repeat(200_000)}];\n${GAME}`);
  assert.equal(code.functions, 1);
});

test("the modules that webpack gives to eval are rewritten, and named by their own lines", () => {
  const module = (name, code) =>
    `eval(${JSON.stringify(`{__webpack_require__.r(0);\n${code}\n//# sourceURL=webpack://my/./${name}?\n}`)});\n`;
  const source = module("node_modules/a/b.js", "o.y += 1") + module("src/ship.js", "\no.x += 2");
  const code = new GameCode();
  const served = code.script("main.js", source);
  const o = { x: 0, y: 0 };
  runInNewContext(served, { o, __webpack_require__: { r() {} } });
  assert.deepEqual(o, { x: 2, y: 1 });
  assert.equal(withoutInsertions(served), source);
  const places = changesIn({ code, served }).map(({ place }) => [
    place.file,
    place.line,
    place.code,
  ]);
  assert.deepEqual(places, [["src/ship.js", 2, "o.x += 2"]]);
});

test("a script of 32 MB is read and a longer one is refused, not counting inline pictures", () => {
  const refusalOf = (source) => {
    const code = new GameCode();
    code.script("game.js", source);
    return code.refusal?.message;
  };
  const picture = `"data:image/png;base64,${"A".repeat(33e6)}"`;
  assert.equal(refusalOf("x++".padEnd(32e6)), undefined);
  assert.equal(refusalOf(`x++; ${picture}`), undefined);
  assert.match(refusalOf("x++".padEnd(32e6 + 1)), /^game.js has 33 MB of code, and the limit/);
});

test("what is nested too deeply to parse is left alone, and named", () => {
  const [code, source] = [new GameCode(), `x += ${"[".repeat(1e5)}${"]".repeat(1e5)}`];
  assert.ok(code.script("deep.js", source) === source);
  assert.match(code.unread.join(), /^deep.js \(/);
});
