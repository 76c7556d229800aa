// The manual's pages on the command, the library and the check say what really happens.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { referencePage } from "../../scripts/reference.js";
import { cli } from "./command.js";

const read = (path) => readFileSync(path, "utf8");

test("docs/reference.md is current; node scripts/reference.js rewrites it", async () => {
  assert.equal(read("docs/reference.md"), await referencePage());
});

for (const page of ["docs/cli.md", "docs/check.md"]) {
  test(`the commands in ${page} print what it shows`, () => {
    const sessions = [...read(page).matchAll(/```console\n\$ timestep-lab (.*?)\n(.*?)```/gs)];
    assert.ok(sessions.length > 0);
    for (const [, line, shown] of sessions) assert.equal(cli(...line.split(" ")).stdout, shown);
  });
}

for (const page of ["README.md", "docs/api.md", "docs/check.md"]) {
  test(`the code in ${page} prints what its comments say`, () => {
    for (const [, input] of read(page).matchAll(/```js\n(.*?)```/gs)) {
      const options = { input, encoding: "utf8" };
      const { stdout, stderr } = spawnSync(process.execPath, ["--input-type=module"], options);
      const promised = [...input.matchAll(/console\.log.* \/\/ (.*\n)/g)].map(([, line]) => line);
      assert.deepEqual([stdout, stderr], [promised.join(""), ""]);
      if (promised.length === 0) assert.ok(read("examples/game.js").endsWith(input));
    }
  });
}
