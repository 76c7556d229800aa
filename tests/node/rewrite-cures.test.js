// A suggested line does at 60 fps what the old one did, and the same at any other rate.
import assert from "node:assert/strict";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import { GameCode } from "../../build/web/probe/game-code.js";

/** The sites of one line in a frame, leaving out the frame's own. */
function sitesOf(line, elsewhere = "") {
  const code = new GameCode();
  const served = code.script("game.js", `function frame(dt) {\n${line}\n}\n${elsewhere}`);
  const ids = new Set([...served.matchAll(/Lab\.\w+\((\d+),\(/g)].map((it) => Number(it[1])));
  return [...ids].map((id) => code.site(id)).filter(({ place }) => place.line === 2);
}

function cured(line, elsewhere) {
  const site = sitesOf(line, elsewhere).find(({ cure }) => cure);
  return site && line.replace(site.text, () => site.cure("dt * 60", 60));
}

const WORLD = `var x = 50, a = 3, b = 2, k = 0.1, to = 200, width = 900;
  var lerp = (from, to, k) => from + (to - from) * k;
  var v = { mult(by) { x *= by }, add(by) { x += by }, rotateY(by) { x += by }, lerp(to, k) { x = lerp(x, to, k) } };`;

/** x after a tenth of a second. */
const played = (line, fps) =>
  runInNewContext(`${WORLD} for (let dt = 1 / ${fps}, n = ${fps / 10}; n--; ) { ${line} } x`);

for (const line of [
  "x += a",
  "x -= a + b",
  "x += -a",
  "x += a > b ? a : b",
  "x = x + a - b",
  "x = x - (a + b)",
  "x = a + x",
  "x = Math.min(x + a, width)",
  "x = (x + a + width) % width",
  "x++",
  "x *= 0.9",
  "x *= 1 - k",
  "x /= 1.1",
  "x = x * 0.9 * 0.8",
  "x -= x * k",
  "x += (to - x) * 0.1",
  "x += (k + k) * (to - x)",
  "x += (to - x) / 8",
  "x = x + (to - x) / (a + b)",
  "x = lerp(x, to, k)",
  "v.lerp(to, 0.25)",
  "v.mult(k * 9)",
  "v.add(2)",
  "v.rotateY(a - b)",
]) {
  test(`the cure of ${line}`, () => {
    const [cure, wanted] = [cured(line), played(line, 60)];
    assert.ok(cure && Math.abs(played(line, 240) - wanted) > 1e-3);
    for (const fps of [30, 60, 240]) assert.ok(Math.abs(played(cure, fps) - wanted) < 1e-9, cure);
  });
}

for (const line of [
  "if (Math.random() < 0.02) x++",
  "if (Math.random() > 0.97) x++",
  "if (Math.random(1) < 0.03) x++",
  "if (k >= Math.random()) x++",
  "if (!(Math.random() < 0.9)) x++",
]) {
  test(`the cure of ${line} keeps the chance that a tenth of a second passes without it`, () => {
    // Dice that fall evenly from 0 to 1 give the chance in one frame.
    const quiet = (code, fps) => {
      const rolls = `x = 0; var dt = 1 / ${fps}, n = 0, Math = { random: () => n / 1e4 };`;
      const hits = runInNewContext(`${WORLD} ${rolls} for (; n < 1e4; n++) { ${code} } x`);
      return (1 - hits / 1e4) ** (fps / 10);
    };
    for (const fps of [30, 60, 240])
      assert.ok(Math.abs(quiet(cured(line), fps) - quiet(line, 60)) < 0.003, cured(line));
  });
}

test("a timer keeps its remainder, but saves up no shots", () => {
  const cure = cured("if (timer > 0.5) timer = 0");
  assert.equal(runInNewContext(`var timer = 3.125; ${cure}; timer`), 0.125);
});

for (const [why, line, elsewhere] of [
  ["it is an index", "x = (x + 1) % 4", "draw(pictures[x])"],
  ["its remainder is tested", "x += 2", "if (x % 100 === 0) spawn()"],
  ["it must meet a number exactly", "this.x -= 5", "if (this.x === 200) turn()"],
  ["it is shown unrounded", "score += 10", "label.innerHTML = score"],
  ["a fraction would be cut off", 'style.left = parseInt(style.left) + 5 + "px"'],
  ["part of it has dt already", "x += a + b * dt"],
  ["it is mirrored", "x = width - x"],
  ["a vector has no power", "velocity.multiply(drag)"],
  ["the vector may be the game's own kind", "this.position.add(this.velocity)"],
  ["the period is in other units", "if ((now - last) / 1000 > 0.5) last = now"],
]) {
  test(`no line is suggested if ${why}`, () => {
    assert.ok(sitesOf(line, elsewhere).length > 0);
    assert.equal(cured(line, elsewhere), undefined);
  });
}

test("a vector is scaled as its library does it", () => {
  assert.equal(
    cured("this.pos.add(this.vel)", "createVector(1, 1)"),
    "this.pos.add(this.vel.copy().mult(dt * 60))",
  );
  assert.equal(
    cured("ship.position.add(step)", "new THREE.Scene()"),
    "ship.position.addScaledVector(step, dt * 60)",
  );
});

test("a test for a value that was set outright does not stop a cure", () => {
  assert.equal(cured("x += a", "x = 0; if (x === 0) jump()"), "x += a * dt * 60");
});

test("a cure uses only a dt that is in scope, and takes out only one that it has measured", () => {
  const step = (line) => sitesOf(line).find(({ form }) => form !== "dt");
  assert.equal(step("{ const delta = dt * 1000 } x += a").dt.subject, "dt");
  assert.equal(step("{ const delta = dt * 1000; x += a }").dt.subject, "delta");
  assert.equal(step("x = a * clock.delta").dt.subject, "clock.delta");
});

test("what a method of `this` changes is called the object", () => {
  const subjects = ["this.rotateY(0.1)", "this.pos.add(v)"].map((it) => sitesOf(it)[0].subject);
  assert.deepEqual(subjects, ["the object", "this.pos"]);
});
