// A clone needs Emscripten only when its C has really changed.
import assert from "node:assert/strict";
import { appendFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { scratch } from "./command.js";
import { commitAll, copyOfSources, shell } from "./sources.js";

const checkWasm = (clone) => shell(clone, "make", ["wasm-is-current"]);

test("autocrlf, CRLF line ends and .DS_Store files leave the WebAssembly current", (t) => {
  const folder = scratch(t);
  const origin = commitAll(copyOfSources(join(folder, "origin")));
  shell(folder, "git", ["clone", "--quiet", "--config", "core.autocrlf=true", origin, "clone"]);
  const clone = join(folder, "clone");
  checkWasm(clone);
  assert.doesNotMatch(readFileSync(join(clone, "scripts/need.sh"), "utf8"), /\r/);

  const sources = join(clone, "c_src");
  for (const part of ["", ...readdirSync(sources).filter((name) => !name.includes("."))]) {
    writeFileSync(join(sources, part, ".DS_Store"), "\0\0\0\x01Bud1");
  }
  const lane = join(sources, "lane/lane.c");
  writeFileSync(lane, readFileSync(lane, "utf8").replaceAll("\n", "\r\n"));
  checkWasm(clone);

  appendFileSync(lane, "/* An edit. */\n");
  assert.throws(() => checkWasm(clone), /Built from other C sources: core schema\./);
});
