// Applying a finding's suggestion to a game's text.
import assert from "node:assert/strict";
import { test } from "node:test";
import { changesFor } from "../../build/web/pages/game/cure.js";

const FINDING = { code: "x += 5;", suggestion: "x += 5 * dt * 60;", needs: null };

function applied(finding, text, at) {
  const lastFirst = changesFor(finding, text, at).sort((a, b) => b.from - a.from);
  return lastFirst.reduce(
    (all, { from, to = from, insert }) => all.slice(0, from) + insert + all.slice(to),
    text,
  );
}

test("of equal statements, only the one that was found changes", () => {
  assert.equal(applied(FINDING, "x += 5;x += 5;x += 5;", 7), "x += 5;x += 5 * dt * 60;x += 5;");
});

test("a line that has been edited since is left alone, and so is its twin above", () => {
  assert.deepEqual(changesFor(FINDING, "x += 5;\nx += 6;", 8), []);
});

test("a game with no dt gets one clock, before its first real script", () => {
  const finding = { ...FINDING, needs: "dt is the frame's length in seconds" };
  const page = "<!-- <script> --><script>\nx += 5;\nx += 5;\n</script>";
  const once = applied(finding, page, page.indexOf("x += 5;"));
  const twice = applied(finding, once, once.indexOf("x += 5;"));
  assert.match(twice, /^<!-- <script> --><script>\n\/\/ dt is/);
  assert.equal(twice.match(/function measure/g).length, 1);
  assert.ok(twice.endsWith("<script>\nx += 5 * dt * 60;\nx += 5 * dt * 60;\n</script>"));
});
