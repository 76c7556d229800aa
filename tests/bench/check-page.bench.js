// Checking a page through the command, with the browser's start included.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { edit, scratchPage } from "../browser/scratch-pages.js";
import { atMost, heading, report } from "./report.js";

const DRIFTER = `let x = 0;
  requestAnimationFrame(function frame() {
    document.querySelector("canvas").getContext("2d").fillRect((x += 2), 0, 1, 1);
    requestAnimationFrame(frame);
  });`;

process.setMaxListeners(Infinity);
const cleaner = { after: (remove) => process.on("exit", remove) };

/** The largest of the browser's processes, which is the page that has most to remember. */
function largestMb(temporary) {
  const rows = execFileSync("ps", ["-eww", "-o", "rss,args"], { encoding: "utf8" }).split("\n");
  const pages = rows.filter((row) => row.includes(temporary) && row.includes("--type=renderer"));
  return Math.max(0, ...pages.map((row) => Number.parseInt(row, 10) / 1024));
}

async function check(folder, seconds = 16, watchesMemory = false) {
  const temporary = join(folder, `.tmp-${seconds}`);
  mkdirSync(temporary, { recursive: true });
  const [start, env] = [performance.now(), { ...process.env, TMPDIR: temporary }];
  const args = ["dist/lib/cli.cjs", "check", folder, "--seconds", `${seconds}`];
  let mb = 0;
  const looking =
    watchesMemory && setInterval(() => (mb = Math.max(mb, largestMb(temporary))), 200);
  const [status] = await once(spawn(process.execPath, args, { env, stdio: "ignore" }), "exit");
  clearInterval(looking);
  if (status !== 1) throw new Error(`${folder} has a fault, but the check exited with ${status}`);
  return { seconds: (performance.now() - start) / 1000, mb };
}

async function time(what, folder, goal, reached) {
  const times = [await check(folder), await check(folder), await check(folder)];
  report(what, Math.min(...times.map((it) => it.seconds)), "s", atMost({ goal, reached }));
}

heading("Checking a page");
await time("A small game", scratchPage(cleaner, "orchard"), 5, 2);
await time("A Phaser game", scratchPage(cleaner, "phaser-saw"), 10, 3.3);
await time("A three.js game", scratchPage(cleaner, "three-rover"), 10, 3);

const crowd = scratchPage(cleaner, {
  "index.html": `<canvas></canvas><script>
    const pen = document.querySelector("canvas").getContext("2d");
    const sparks = Array.from({ length: 10000 }, () => ({ x: Math.random(), v: 1 + Math.random() }));
    requestAnimationFrame(function frame() {
      for (const spark of sparks) pen.fillRect((spark.x += spark.v), 0, 1, 1);
      requestAnimationFrame(frame);
    });</script>`,
});
await time("10,000 objects", crowd, undefined, 4);

const bundled = scratchPage(cleaner, "phaser-saw");
edit(bundled, "game.js", (text) => `import * as Phaser from "phaser";\n${text}`);
const outfile = join(bundled, "bundle.js");
buildSync({ entryPoints: [join(bundled, "game.js")], bundle: true, sourcemap: true, outfile });
edit(bundled, "index.html", () => '<!doctype html><body><script src="bundle.js"></script>');
await time("The Phaser game as one bundle of 7 MB, with a source map", bundled, 10, 3.7);

/** A game of one wrong line, beside this many small modules of its own. */
function manyModules(count) {
  const names = Array.from({ length: count }, (_, at) => `part-${at}.js`);
  const part = "export const part = { x: 0, move(dt) { this.x += 9 * dt; } };";
  return scratchPage(cleaner, {
    ...Object.fromEntries(names.map((name) => [name, `${part}\npart.move(0);`])),
    "index.html": `<canvas></canvas><script type="module">
      ${names.map((name) => `import "./${name}";`).join("\n")}
      ${DRIFTER}</script>`,
  });
}

await time("500 modules", manyModules(500), undefined, 6);

/** The same game after copies of PixiJS, minified. With no map, all of that has to be rewritten. */
function hugeBundle(megabytes, sourcemap) {
  const folder = scratchPage(cleaner, {
    "index.html": '<canvas></canvas><script src="bundle.js"></script>',
  });
  const pixi = readFileSync("node_modules/pixi.js/dist/pixi.min.js", "utf8");
  const names = Array.from({ length: Math.ceil((1e6 * megabytes) / pixi.length) }, (_, at) => at);
  mkdirSync(join(folder, "vendor"));
  for (const name of names) {
    const code = pixi.replace(/^\/\/# sourceMappingURL.*/m, "");
    writeFileSync(join(folder, `vendor/${name}.js`), `globalThis.start${name} = () => {${code}\n}`);
  }
  const contents = names.map((name) => `import "./vendor/${name}.js";`).join("") + DRIFTER;
  const stdin = { contents, resolveDir: folder, sourcefile: "game.js" };
  const outfile = join(folder, "bundle.js");
  buildSync({ stdin, bundle: true, minify: true, sourcemap, outfile, logLevel: "error" });
  return folder;
}

await time("A bundle of 2 MB, with no source map", hugeBundle(2, false), undefined, 3.1);
await time("A bundle of 20 MB, with no source map", hugeBundle(20, false), undefined, 11.5);
await time("A bundle of 20 MB, with a source map", hugeBundle(20, true), undefined, 6.2);

const small = scratchPage(cleaner, "orchard");
const [long, longer] = [await check(small, 160, true), await check(small, 1600, true)];
report(
  "A page's memory in a run ten times as long",
  longer.mb / long.mb,
  "x",
  atMost({ goal: 1.2, reached: 1 }),
);
