// The code in docs/loop.md and docs/testing.md either runs here or is an example that
// tests/browser/loop.test.js runs.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";

const read = (path) => readFileSync(path, "utf8");
const examples = ["examples/canvas.js", "examples/matter.js"].map(read);
const blocksOf = (page) => [...read(page).matchAll(/```js\n(.*?)```/gs)].map(([, code]) => code);

test("docs/loop.md shows the examples as they are", () => {
  for (const example of examples) assert.ok(blocksOf("docs/loop.md").includes(example));
});

for (const page of ["docs/loop.md", "docs/testing.md"]) {
  test(`the code in ${page} prints what its comments say`, () => {
    const blocks = blocksOf(page).filter((code) => !examples.includes(code));
    assert.ok(blocks.length > 0);
    for (const input of blocks) {
      const options = { input, encoding: "utf8" };
      const { stdout, stderr } = spawnSync(process.execPath, ["--input-type=module"], options);
      const promised = [...input.matchAll(/console\.log.* \/\/ (.*\n)/g)].map(([, line]) => line);
      assert.deepEqual([stdout, stderr], [promised.join(""), ""]);
    }
  });
}
