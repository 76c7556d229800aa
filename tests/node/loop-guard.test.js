// The probe's guard against endless loops must not change what any loop does.
import assert from "node:assert/strict";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import { rewriteScript } from "../../build/web/probe/rewrite/script.js";
import { withoutInsertions } from "../../build/web/probe/site.js";

for (const loop of [
  "for (var i = 0; i < 3; i++) out.push(i)",
  "var i = 0; while (i++ < 3); out.push(i)",
  "var i = 0; do i += 2\nwhile (i < 5)\nout.push(i)",
  "for (const a of [1, 2]) for (const b of [3, 4]) out.push(a * b)",
  "a: b: for (var i = 0; i < 3; i++) for (;;) { out.push(i); continue a }",
  "if (out.length) for (;;) break; else out.push('else')",
  "if (!out.length) for (const a of [0, 1]) if (a) out.push(a); else out.push('inner')",
  "var x = 1\nx *= 2\nwhile (x < 9) x *= 2\nout.push(x)",
  "function f() {for (var n = 0;;) if (++n > 2) return n} out.push(f())",
]) {
  test(loop.replaceAll("\n", " ⏎ "), () => {
    const { code } = rewriteScript(loop, 0);
    const [expected, actual] = [loop, code].map((script) => {
      const out = [];
      runInNewContext(script, { out }, { timeout: 10_000 });
      return out;
    });
    assert.match(code, /\.start\(.*\.loop\(/s);
    assert.deepEqual(actual, expected);
    assert.equal(withoutInsertions(code), loop);
  });
}
