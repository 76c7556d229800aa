import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";

function reporting(call) {
  const script = `import { report } from "./tests/bench/report.js"; report("It", ${call});`;
  return spawnSync(process.execPath, ["--input-type=module", "-e", script], { encoding: "utf8" });
}

test("a benchmark prints its goal, and fails only when clearly short of what was reached", () => {
  for (const [call, status, printed] of [
    ['6, "ms", { goal: { atMost: 1 }, reached: { atMost: 5 } }', 0, /6 ms +goal at most 1: missed/],
    ['8, "ms", { goal: { atMost: 9 }, reached: { atMost: 5 } }', 1, /met; REGRESSION from at most/],
    ['1.7, "x", { reached: { atLeast: 2 } }', 0, /1\.7 x/],
    ['1.5, "x", { reached: { atLeast: 2 } }', 1, /REGRESSION from at least 2/],
    ['55.1, "kB", { reached: { atMost: 55 }, slack: 1 }', 1, /REGRESSION/],
    ['NaN, "ms", { reached: { atMost: 5 } }', 1, /REGRESSION/],
  ]) {
    const ended = reporting(call);
    assert.equal(ended.status, status, call);
    assert.match(ended.stdout, printed);
  }
});
