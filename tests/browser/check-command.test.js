// `timestep-lab check` on a page: its output and flags, what it serves, and what it leaves behind.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import {
  cpSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { buildSync } from "esbuild";
import { usualPlaces } from "../../build/web/cli/page/browser.js";
import { checkPage } from "../../dist/lib/page.js";
import { edit, scratchPage } from "./scratch-pages.js";
import { eventually } from "./waiting.js";

const COMMAND = ["dist/lib/cli.cjs", "check"];
const check = (args, env) =>
  spawnSync(process.execPath, [...COMMAND, ...args], {
    encoding: "utf8",
    env: { ...process.env, GITHUB_ACTIONS: "", ...env },
  });
const BRIEFLY = { seconds: 4 };

const pageWith = (update, setUp = "") => ({
  "index.html": '<!doctype html><canvas></canvas><script src="game.js"></script>',
  "game.js": `const ctx = document.querySelector("canvas").getContext("2d"), held = {};
let x = 0, last = 0; ${setUp}
onkeydown = onkeyup = (event) => { held[event.code] = event.type === "keydown"; };
requestAnimationFrame(function frame(now) {
  const dt = (now - last) / 1000; last = now;
  ${update}
  ctx.fillRect(x, 0, 1, 1); requestAnimationFrame(frame);
});`,
});

test("the manual shows what the command prints", () => {
  for (const page of ["README.md", "docs/check-page.md"]) {
    const [, game, shown] = /\$ (?:npx )?timestep-lab check (examples\/\S+)\n(.*?)```/s.exec(
      readFileSync(page, "utf8"),
    );
    assert.equal(check([game]).stdout, shown);
  }
});

test("JSON has each finding's place and cure, and GitHub gets an annotation", (t) => {
  const folder = scratchPage(t, pageWith("x += 2; // 100%"));
  const { status, stdout, stderr } = check([folder, "--json", "--seconds", "4"], {
    GITHUB_ACTIONS: "true",
    GITHUB_WORKSPACE: join(folder, ".."),
  });
  const { passed, findings } = JSON.parse(stdout);
  const { file, line, column, code, diagnosis, severity, fix } = findings[0];
  assert.deepEqual(
    [status, passed, file, line, column, code, diagnosis, severity, fix],
    [
      1,
      false,
      "game.js",
      6,
      3,
      "x += 2; // 100%",
      "ignores-dt",
      "noticeable",
      "x += 2 * dt * 60; // 100%",
    ],
  );
  assert.match(
    stderr,
    /^::error file=page-\w+\/game\.js,line=6,col=3,.*::Ignores dt.*%0AUse: .*100%25$/m,
  );
});

test("an annotation on a build names the source file beside it", (t) => {
  const folder = scratchPage(t, pageWith("x += 2;"));
  const outfile = join(folder, "dist/game.js");
  buildSync({ entryPoints: [join(folder, "game.js")], sourcemap: true, outfile });
  cpSync(join(folder, "index.html"), join(folder, "dist/index.html"));
  renameSync(outfile, join(folder, "dist/built.js"));
  edit(folder, "dist/index.html", (html) => html.replace("game.js", "built.js"));
  const inActions = { GITHUB_ACTIONS: "true", GITHUB_WORKSPACE: folder };
  const { stdout } = check([join(folder, "dist"), "--seconds", "4"], inActions);
  assert.match(stdout, /^::error file=game\.js,line=6,/m);
});

test("a comment or a flag sets a finding aside", async (t) => {
  for (const [update, ignore] of [
    ["x += 2; // timestep-lab-ignore"],
    ["// timestep-lab-ignore\nx += 2;"],
    ["x += 2;", ["game.js:6"]],
  ]) {
    const { passed, ignored } = await checkPage(scratchPage(t, pageWith(update)), {
      ...BRIEFLY,
      ignore,
    });
    assert.deepEqual([passed, ignored], [true, 1], update);
  }
});

test("keys and recorded input reach code that the usual play does not", async (t) => {
  const folder = scratchPage(t, pageWith('if (held["Key" + "q".toUpperCase()]) x += 2;'));
  await assert.rejects(checkPage(folder, BRIEFLY), /nothing moved/);
  assert.equal((await checkPage(folder, { ...BRIEFLY, keys: ["q"] })).passed, false);
  assert.equal(check([folder, "--input", "tests/fixtures/input-v1.json"]).status, 1);
  assert.match(check([folder, "--keys", "hyper"]).stderr, /"hyper" is not a key/);
  assert.match(check([folder, "--input", "package.json"]).stderr, /input must be like/);
  assert.match(check([folder, "--dt-unit", "ms"]).stderr, /--dt-unit is only for a module/);
});

test("a title screen that moves is no pass", async (t) => {
  const unreached = Array.from({ length: 20 }, (_, at) => `function level${at}() {}`).join("");
  await assert.rejects(
    checkPage(scratchPage(t, pageWith("x += dt;", unreached)), BRIEFLY),
    /title screen/,
  );
});

test("a game that is packed for eval is not passed", async (t) => {
  const files = pageWith("x += 2;");
  files["game.js"] = `(function unpack() { eval(${JSON.stringify(files["game.js"])}); })();`;
  await assert.rejects(checkPage(scratchPage(t, files), BRIEFLY), /packed/);
});

test("a game saved as UTF-16 is read as a browser reads it", async (t) => {
  const saved = (text) => Buffer.from(`\ufeff${text}`, "utf16le");
  const files = Object.entries(pageWith("x += 2;")).map(([name, text]) => [name, saved(text)]);
  const { findings } = await checkPage(scratchPage(t, Object.fromEntries(files)), BRIEFLY);
  assert.equal(findings[0].code, "x += 2;");
});

test("a game whose rules are in WebAssembly is not passed", async (t) => {
  const empty =
    "new WebAssembly.Instance(new WebAssembly.Module(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0)));";
  await assert.rejects(
    checkPage(scratchPage(t, pageWith("x = now;", empty)), BRIEFLY),
    /WebAssembly/,
  );
});

test("the pacing script is offered to a game that ignores dt throughout, and cures it", async (t) => {
  const folder = scratchPage(t, "squash");
  const [tag] = /<script.*script>/.exec((await checkPage(folder, BRIEFLY)).notes.join());
  cpSync("dist/site/timestep-lab-pace.js", join(folder, "timestep-lab-pace.js"));
  edit(folder, "index.html", (html) => html.replace("<script", `${tag}<script`));
  const { passed, summary } = await checkPage(folder);
  assert.ok(passed, summary);
});

for (const sourcemap of [true, false]) {
  test(`a minified bundle with three.js inside, ${sourcemap ? "with" : "without"} a source map`, async (t) => {
    const folder = scratchPage(t, "three-comet");
    const outfile = join(folder, "out/bundle.js");
    buildSync({
      entryPoints: [join(folder, "main.js")],
      bundle: true,
      minify: true,
      sourcemap,
      outfile,
    });
    writeFileSync(
      join(folder, "index.html"),
      '<!doctype html><body><script src="out/bundle.js"></script>',
    );
    const { findings, summary } = await checkPage(folder, BRIEFLY);
    assert.equal(findings.length, 1, summary);
    const [{ file, line, column, code }] = findings;
    assert.equal(file, sourcemap ? "main.js" : "out/bundle.js");
    assert.match(code, /\.position\.add\(/);
    const written = readFileSync(join(folder, file), "utf8").split("\n")[line - 1];
    assert.ok(written.slice(column - 1).startsWith(code));
  });
}

test("only the game's own folder is served, and only to the check's browser", async (t) => {
  const outside = scratchPage(t, { "secret.txt": "s" });
  const refused = `for (const url of ["link.txt", ".env", "..%2f" + ${JSON.stringify(outside.split("/").at(-1))} + "/secret.txt"]) {
      fetch(url).then(({ ok }) => { if (ok) throw Error("served " + url); });
    } const image = new Image(); image.onload = () => { throw Error("served without the name"); }; image.src = "//127.0.0.1:" + location.port + "/dot.svg";`;
  const dot = '<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>';
  const folder = scratchPage(t, { ...pageWith("x += dt;", refused), ".env": "s", "dot.svg": dot });
  symlinkSync(join(outside, "secret.txt"), join(folder, "link.txt"));
  assert.ok((await checkPage(folder, BRIEFLY)).passed);
  edit(folder, "game.js", (text) => text.replace("link.txt", "dot.svg"));
  await assert.rejects(checkPage(folder, BRIEFLY), /served dot\.svg/);
});

test("a browser is looked for on each system, and its absence is explained", () => {
  const places = usualPlaces({ PATH: "/bin", PROGRAMFILES: "C:" }).join("\n");
  for (const place of [/bin\/chromium$/m, /MacOS\/Google Chrome$/m, /msedge\.exe$/m])
    assert.match(places, place);
  const { status, stderr } = check(["tests/pages/squash"], {
    PATH: "",
    CHROMIUM: undefined,
    CHROME_PATH: undefined,
  });
  assert.deepEqual([status, /needs Chrome, Edge or Chromium/.test(stderr)], [2, true]);
});

for (const ending of ["SIGINT", "SIGTERM", "a hung game"]) {
  test(`${ending} leaves no browser and no files`, async (t) => {
    const isHung = !ending.startsWith("SIG");
    const folder = scratchPage(t, pageWith(isHung ? "for (;;) {}" : "x += dt;"));
    const temporary = join(folder, "tmp");
    mkdirSync(temporary);
    const browsers = () => spawnSync("pgrep", ["-f", temporary], { encoding: "utf8" }).stdout;
    const child = spawn(process.execPath, [...COMMAND, folder, "--seconds", "3600"], {
      env: { ...process.env, TMPDIR: temporary },
    });
    const exit = once(child, "exit");
    await eventually(browsers, (found) => found.split("\n").length > 3);
    if (!isHung) child.kill(ending);
    assert.deepEqual(await exit, isHung ? [2, null] : [null, ending]);
    await eventually(browsers, (found) => found === "");
    assert.deepEqual(readdirSync(temporary), []);
  });
}

test("a scratch value that is copied from moving state and then offset is no fault", async (t) => {
  const update = "hero.x += 60 * dt; aim.x = hero.x; aim.x += 10; x = aim.x;";
  const folder = scratchPage(t, pageWith(update, "const hero = { x: 0 }, aim = {};"));
  const { passed, summary } = await checkPage(folder, BRIEFLY);
  assert.ok(passed, summary);
});

test("a game that reads back what it drew has it drawn", async (t) => {
  const update = `ctx.fillRect(0, 9, 1, 1);
    if (ctx.getImageData(0, 9, 1, 1).data[3]) x += 2;`;
  const { findings, summary } = await checkPage(scratchPage(t, pageWith(update)), BRIEFLY);
  assert.equal(findings.length, 1, summary);
});

test("a game that waits to be laid out starts on every display", async (t) => {
  const setUp = "let isSized; new ResizeObserver(() => { isSized = true; }).observe(ctx.canvas);";
  const folder = scratchPage(t, pageWith("if (isSized) x += 2;", setUp));
  const { findings, summary } = await checkPage(folder, BRIEFLY);
  assert.equal(findings.length, 1, summary);
});

test("a level is chosen from a menu of plain elements", async (t) => {
  const setUp = `let level; const choice = document.body.appendChild(document.createElement("p"));
    choice.textContent = "1"; choice.onclick = () => { level = 1; choice.remove(); };`;
  const folder = scratchPage(t, pageWith("if (level) x += 2;", setUp));
  assert.equal((await checkPage(folder, BRIEFLY)).findings.length, 1);
});

test("a game that starts when its title has faded is played", async (t) => {
  const setUp = `let hasFaded; ctx.canvas.animate({ opacity: [0, 1] }, 9000).onfinish = () => { hasFaded = true; };`;
  const folder = scratchPage(t, pageWith("if (hasFaded) x += 2;", setUp));
  assert.equal((await checkPage(folder)).findings.length, 1);
});

test("a game that moves on one display alone is no pass", async (t) => {
  const folder = scratchPage(t, pageWith('if (location.host.startsWith("slow")) x += dt;'));
  await assert.rejects(checkPage(folder, BRIEFLY), /nothing moved/);
});

test("pictures that load one after another, by attribute, take no game time", async (t) => {
  const setUp = `let left = 40; (function next() {
      const image = new Image();
      image.onload = () => --left > 0 && next();
      image.setAttribute("src", "dot.svg?" + left);
    })();`;
  const dot = '<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>';
  const files = pageWith("if (left > 0) throw Error('not loaded'); x += dt;", setUp);
  assert.ok((await checkPage(scratchPage(t, { ...files, "dot.svg": dot }), BRIEFLY)).passed);
});

test("a game may take the browser's names for its own classes", async (t) => {
  const setUp = "function Map() {} function Set() {} class Text {} class KeyboardEvent {}";
  const { passed, summary } = await checkPage(scratchPage(t, pageWith("x += dt;", setUp)), BRIEFLY);
  assert.ok(passed, summary);
});

test("a fault that a line has twice is cured once in each place", async (t) => {
  const update = "x += 2; box += 2; x += 2; ctx.translate(box, 0);";
  const { findings } = await checkPage(scratchPage(t, pageWith(update, "let box = 0;")), BRIEFLY);
  assert.deepEqual(
    findings.map(({ suggestion }) => suggestion),
    [update.replaceAll("+= 2", "+= 2 * dt * 60")],
  );
});
