// A cure for the code that runs, applied to the line that its author wrote.
import assert from "node:assert/strict";
import { test } from "node:test";
import { correctedLine } from "../../build/web/check/page/corrected-line.js";

test("a cure for minified code keeps the author's spaces", () => {
  assert.equal(correctedLine("x += v; // go", "x+=v", "x+=v * dt"), "x += v * dt; // go");
  assert.equal(correctedLine("v *= k;", "v*=k", "v*=Math.pow(k, dt)"), "v *= Math.pow(k, dt);");
});

test("only whole names are matched", () => {
  assert.equal(correctedLine("box += v; a.x += v; x += vy;", "x += v", "x += v * dt"), null);
});
