// Installs the package into an empty project, both ways, and uses it there.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { publint } from "publint";
import { scratch, serving } from "./command.js";
import { commitAll, copyOfSources, shell } from "./sources.js";

const NPM_QUIETLY = ["--prefer-offline", "--no-audit", "--no-fund", "--loglevel=error"];

const USE = `
import { checkFrameRate, type Result, run } from "timestep-lab";
import { createClock } from "timestep-lab/loop";
import { fakeBrowser } from "timestep-lab/testing";
declare const console: { log(...values: unknown[]): void };

async function main() {
const result: Result = await run({ scene: "fall", fps: 60 });
const report = await checkFrameRate({
  init: () => ({ x: 0 }),
  update(state, dt) { state.x += dt; },
  observe: (state) => state.x,
});
const browser = fakeBrowser({ fps: 30 });
console.log(result.steps, report.independent, createClock({ stepHz: 50 }).dt, browser.run(1));
browser.restore();
}
main();
// @ts-expect-error: there is no such scene
export const wrong = () => run({ scene: "nope" });
`;
const USE_PRINTS = "600 true 0.02 31\n";

function install(folder, args, env) {
  const project = join(folder, "project");
  mkdirSync(project);
  writeFileSync(join(project, "package.json"), '{ "type": "module" }');
  shell(project, "npm", ["install", ...args, ...NPM_QUIETLY], env);
  return project;
}

async function assertUsable(t, project) {
  const command = join(project, "node_modules/.bin/timestep-lab");
  assert.equal(JSON.parse(shell(project, command, ["run", "--json"])).steps, 600);
  shell(project, command, ["check", resolve("examples/game.js"), "--loop", "paced"]);
  const url = await serving(t, command);
  for (const page of ["", "guide.html", "compare.html", "embed.html", "timestep-lab.js"]) {
    assert.equal((await fetch(url + page)).status, 200, page);
  }

  // Neither the DOM's types nor Node's are in sight.
  for (const file of ["use.ts", "use.cts"]) writeFileSync(join(project, file), USE);
  const tsc = [
    resolve("node_modules/typescript/bin/tsc"),
    "use.ts",
    "use.cts",
    "--strict",
    "--lib",
    "es2022",
  ];
  for (const module of ["preserve", "nodenext", "node16"]) {
    shell(project, process.execPath, [...tsc, "--target", "es2022", "--module", module]);
  }
  assert.equal(shell(project, process.execPath, ["use.js"]), USE_PRINTS);
  // Like Jest, Node cannot then require() an ES module.
  const strictly = "--no-experimental-require-module";
  assert.equal(shell(project, process.execPath, [strictly, "use.cjs"]), USE_PRINTS);

  const bundling = { entryPoints: ["use.ts"], bundle: true, format: "esm", platform: "browser" };
  await build({ ...bundling, absWorkingDir: project, outfile: "bundle.js" });
  assert.equal(shell(project, process.execPath, ["bundle.js"]), USE_PRINTS);
}

test("the tarball passes publint, holds only what users need, and works", async (t) => {
  const folder = scratch(t);
  // Packing rebuilds dist/, which other tests are reading, so it is done in a copy.
  const sources = copyOfSources(join(folder, "sources"));
  shell(sources, "npm", ["ci", "--ignore-scripts", ...NPM_QUIETLY]);
  const packed = JSON.parse(shell(sources, "npm", ["pack", "--json"]));
  const [{ filename, files }] = Object.values(packed);
  const wanted = /^(dist\/(lib|site|types)\/|c_src\/paced\/|(package\.json|README\.md|LICENSE)$)/;
  assert.deepEqual(
    files.filter(({ path }) => !wanted.test(path)),
    [],
  );

  const project = install(folder, [join(sources, filename)]);
  const installed = join(project, "node_modules/timestep-lab");
  assert.deepEqual((await publint({ pkgDir: installed, pack: false })).messages, []);
  const notices = (part) => readFileSync(join(installed, "dist", part, "LICENSES.txt"), "utf8");
  assert.match(notices("site"), /Chart\.js Contributors.*Emscripten/s);
  assert.match(notices("lib"), /^d3-dsv .*Mike Bostock/ms);
  await assertUsable(t, project);
});

test("a git URL installs without Emscripten, and works", async (t) => {
  const folder = scratch(t);
  const sources = commitAll(copyOfSources(join(folder, "sources")));

  const failing = join(folder, "failing");
  mkdirSync(failing);
  for (const tool of ["emcc", "cc", "make"]) {
    writeFileSync(join(failing, tool), "#!/bin/sh\nexit 1\n", { mode: 0o755 });
  }
  const env = { PATH: failing + delimiter + process.env.PATH };
  await assertUsable(
    t,
    install(folder, ["--allow-git=root", `git+${pathToFileURL(sources)}`], env),
  );
});
