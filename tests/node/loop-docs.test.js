// The code in the loop's pages of the manual either runs here, or is an example that a browser test
// runs.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";

const read = (path) => readFileSync(path, "utf8");
const EXAMPLES = {
  "docs/loop.md": ["canvas"],
  "docs/recipes.md": ["phaser", "pixi", "three", "matter"],
};
const exampleOf = (name) => read(`examples/${name}.js`);
const examples = Object.values(EXAMPLES).flat().map(exampleOf);
const blocksOf = (page) => [...read(page).matchAll(/```js\n(.*?)```/gs)].map(([, code]) => code);

for (const [page, names] of Object.entries(EXAMPLES)) {
  test(`${page} shows the examples as they are`, () => {
    for (const name of names) assert.ok(blocksOf(page).includes(exampleOf(name)), name);
  });
}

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
