// The linter of imports, on small trees that each break one rule.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { test } from "node:test";
import { scratch } from "./command.js";

const SOUND = {
  "c_src/tables/settings.h": "",
  "c_src/lane/lane.h": '#include "tables/settings.h"',
  "c_src/lane/lane.c": '#include "lane/lane.h"\n#include "lane/measure.h"',
  "c_src/lane/measure.h": "",
  "web/core/run.ts": "",
  "web/view/chart.ts": 'import { run } from "../core/run.js";',
  "web/view/slot.ts": 'const load = () => import("./chart.js");',
};

function lint(t, changes) {
  const cwd = scratch(t);
  for (const [file, text] of Object.entries({ ...SOUND, ...changes })) {
    mkdirSync(dirname(join(cwd, file)), { recursive: true });
    writeFileSync(join(cwd, file), text);
  }
  return spawnSync(process.execPath, [resolve("scripts/imports.js")], { cwd, encoding: "utf8" });
}

test("imports that run one way pass", (t) => assert.equal(lint(t, {}).status, 0));

for (const [fault, file, text, message] of [
  [
    "C that reaches up",
    "c_src/tables/settings.c",
    '#include "lane/lane.h"',
    /tables does not stand on lane/,
  ],
  [
    "C files that need each other",
    "c_src/lane/measure.c",
    '#include "lane.h"',
    /cycle: .*lane\.c -> .*measure\.c/,
  ],
  [
    "a type from above",
    "web/core/lane.ts",
    'import type { A } from "../view/chart.js";',
    /core does not stand on view/,
  ],
  [
    "a view in the command",
    "web/cli/main.ts",
    'import "../view/chart.js";',
    /cli does not stand on view/,
  ],
  [
    "a cycle through import()",
    "web/view/chart.ts",
    'export * from "./slot.js";',
    /cycle: .*chart\.ts -> .*slot\.ts/,
  ],
  ["a folder with no place", "web/misc/util.ts", "", /misc has no place/],
]) {
  test(`the linter refuses ${fault}`, (t) => {
    const { status, stderr } = lint(t, { [file]: text });
    assert.equal(status, 1);
    assert.match(stderr, message);
  });
}
