import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { csvParse } from "d3-dsv";
import { COMMANDS } from "../../build/web/cli/command-list.js";
import { readingsToCsv } from "../../build/web/text/csv.js";
import { run, samples, tables } from "../../dist/lib/index.js";
import { CLI, cli, scratch, serving } from "./command.js";
import { assertNear } from "./near.js";

function output(line) {
  const { status, stdout, stderr } = cli(...line.split(" "));
  assert.equal(status, 0, stderr);
  return stdout;
}

test("run prints a table, or the library's result as JSON or CSV", async () => {
  assert.match(output("run"), /Position +-491\.3175 m\nExact +-490\.5 m/);
  const flags = "run --scene Orbit --fps=1/0.05 --clock-jump-ms -5 --loop capped";
  const result = await run({ scene: "orbit", fps: 20, clockJumpMs: -5, loop: "capped" });
  assert.deepEqual(JSON.parse(output(`${flags} --json`)), result);
  const [row, ...more] = csvParse(output(`${flags} --csv`));
  assert.deepEqual([+row.positionY, row.hash, more], [result.position[1], result.hash, []]);
});

test("run --samples prints every frame", () => {
  const expected = [...samples({ seconds: 1 })];
  assert.deepEqual(JSON.parse(output("run --seconds 1 --samples --json")), expected);
  const positions = csvParse(output("run --seconds 1 --samples")).map((row) => +row.position);
  assert.deepEqual(
    positions,
    expected.map(({ position }) => position),
  );
});

test("sweep takes lists and ranges, and gives a row for each value and lane", () => {
  const lists = "sweep --fps 30,60 --integrator explicit,verlet";
  assert.match(output(lists), /fps +explicit +verlet\n +30 +-488\.865 +-490\.5\n/);
  const rows = csvParse(output(`${lists} --csv`)).map((it) => `${it.fps} ${it.integrator}`);
  assert.deepEqual(rows, ["30 explicit", "30 verlet", "60 explicit", "60 verlet"]);
  const scan = JSON.parse(
    output("sweep dt --from 0.01 --to 0.05 --count 401 --scene tunnel --json"),
  );
  assert.equal(scan.rows.find(({ results }) => results[0].tunnelled).value, 0.0391);
});

test("a sweep of scenes keeps its CSV columns in line", () => {
  const rows = csvParse(output("sweep scene --values fall,orbit --csv"));
  assert.deepEqual(
    rows.map((row) => [row.positionY === "", row.hash.length]),
    [
      [true, 16],
      [false, 16],
    ],
  );
});

test("the tables hold the reference values", async () => {
  const all = await tables();
  assert.deepEqual(JSON.parse(output("tables --json")), all);
  for (const [name, row, column, value, within] of [
    ["race", 144, 1, 720, 1e-9],
    ["fall", 60, 2, -491.3175, 1e-9],
    ["spring", 60, 1, 1.379e7, 5e3],
    ["bounce", 30, 4, 46.800445252604, 1e-9],
    ["accumulator", 144, 1, 599, 0],
    ["interpolation", "Latest step", 1, 58.4, 0.05],
    ["spiral", 19.73, 4, 0.81, 0.005],
    ["step-size", 30, 2, -1.635, 1e-9],
    ["tunnel", 0.05, 1, 1, 0],
    ["jump", 30, 2, 110, 1e-9],
    ["follow", 30, 1, 0.2146, 5e-5],
  ]) {
    const { rows } = all.find((table) => table.name === name);
    assertNear(+rows.find(([first]) => first === row)[column], value, within);
  }
  assertNear(+csvParse(output("tables fall --csv"))[0]["Explicit Euler (m)"], -488.865, 1e-9);
});

test("text in a CSV cannot become a formula, and numbers stay numbers", () => {
  const [row] = csvParse(readingsToCsv([{ a: '=1+"2",3', b: "@x", c: "-x", d: -1.5, e: null }]));
  assert.deepEqual({ ...row }, { a: `'=1+"2",3`, b: "'@x", c: "'-x", d: "-1.5", e: "" });
});

test("bad usage exits 2 with a message on standard error alone", () => {
  for (const [line, message] of [
    ["swep", /Did you mean sweep\?/],
    ["run --fsp 60", /Did you mean --fps\?/],
    ["run --stepHz 60", /Did you mean --step-hz\?/],
    ["run --integrator verlett", /Did you mean verlet\?/],
    ["run --fps", /--fps needs a value/],
    ["run --fps --json", /--fps needs a value/],
    ["run --fps 30 --fps 60", /given twice/],
    ["run --fps 59,94", /--fps must be a number.*"59,94"/],
    ["run --loop paced --step-hz 0", /--step-hz must be a number from 1/],
    ["run --json --csv", /not both/],
    ["run --seconds 86400 --fps 100000 --samples", /limit/],
    ["run fall", /"fall" was not expected/],
    ["run --constructor 1", /not an option/],
    ["sweep", /name a setting/],
    ["sweep fps", /from and to/],
    ["sweep fps --values 1,2 --from 1", /once/],
    ["sweep --fps 1,2 --field drfit", /Did you mean drift\?/],
    ["tables sprng", /Did you mean spring\?/],
    ["serve --port 70000", /--port must be/],
    ["check", /too few arguments/],
    ["check missing.js", /cannot read missing\.js/],
  ]) {
    const { status, stdout, stderr } = cli(...line.split(" "));
    assert.deepEqual([status, stdout], [2, ""], line);
    assert.match(stderr, message);
  }
});

test("a setting that changes nothing gets a note", () => {
  assert.match(
    cli("run", "--step-hz", "120").stderr,
    /--step-hz makes no difference unless --loop/,
  );
  assert.equal(cli("run", "--step-hz", "120", "--loop", "paced").stderr, "");
});

test("every command has help, and each example that needs no file runs", () => {
  assert.equal(output("--version").trim(), JSON.parse(readFileSync("package.json")).version);
  for (const name of Object.keys(COMMANDS)) {
    assert.match(output("--help"), new RegExp(`\n  ${name} `));
    const examples = [...output(`${name} --help`).matchAll(/^ {2}timestep-lab ([^>\n]*)/gm)];
    assert.ok(examples.length > 0, name);
    if (!["run", "sweep", "tables"].includes(name)) continue;
    for (const [, example] of examples) if (!/--frames/.test(example)) output(example.trim());
  }
});

test("a closed pipe ends a long output quietly", async () => {
  const child = spawn(CLI, ["run", "--samples", "--seconds", "86400", "--fps", "1000"]);
  const messages = text(child.stderr);
  await once(child.stdout, "data");
  child.stdout.destroy();
  assert.deepEqual([await once(child, "exit"), await messages], [[0, null], ""]);
});

test("long work shows progress", async (t) => {
  const child = spawn(CLI, ["run", "--scene", "swarm", "--bodies", "1000000", "--seconds", "300"]);
  t.after(() => child.kill());
  assert.match(String(await once(child.stderr, "data")), /\d+% done/);
});

test("serve moves on from a busy port, stays on loopback and keeps to the site", async (t) => {
  const busy = createServer().listen(0, "127.0.0.1");
  t.after(() => busy.close());
  await once(busy, "listening");
  const url = new URL(await serving(t, CLI, busy.address().port));
  assert.equal(url.hostname, "127.0.0.1");
  assert.notEqual(+url.port, busy.address().port);
  assert.match(await (await fetch(url)).text(), /Timestep Lab/);
  assert.equal((await fetch(`${url}..%2flib%2findex.js`)).status, 403);
});

test("check exits 0, 1 or 2, whatever the game does to the process", (t) => {
  const folder = scratch(t);
  const parts = "export const init = () => ({ x: 0 }), observe = (s) => s;";
  const right = `${parts} export const update = (s, dt) => { s.x += dt; };`;
  for (const [index, [source, expected, message, ending = "mjs"]] of [
    [`${right} setInterval(() => {}, 50);`, 0, /^$/],
    [`${right} console.log("loaded");`, 0, /loaded/],
    [
      "module.exports = { init: () => 0, update: (x) => x + 1, observe: (x) => x };",
      1,
      /^$/,
      "cjs",
    ],
    ["export default { init: () => 0, update: () => NaN, observe: (x) => x };", 1, /^$/],
    [parts, 2, /lacks update/],
    ["export const = ;", 2, /cannot load.*SyntaxError/],
    [`${parts} export function update() { throw "\\x1b[2J"; }`, 2, /60 fps, in frame 1 .*u001b/],
    [`${parts} export function update(s) { s.a.b = 1; }`, 2, /at .*\.mjs:1/],
    [`${parts} export function update() { process.exit(0); }`, 2, /ended the process/],
    [`${right} await new Promise(() => {});`, 2, /never came/],
    [
      `${parts} export function update(s, dt) { while (dt > 0.04); }`,
      2,
      /within 3 s on 20 fps, in frame 1\n/,
    ],
    [
      `${parts} export function update() { for (const all = []; ; ) all.push(all.length); }`,
      2,
      /(memory|within 3 s) on 60 fps, in frame 1\n/,
    ],
    [
      `${parts} export function update() { for (const all = []; ; ) all.push({ all }); }`,
      2,
      /(memory|within 3 s) on 60 fps, in frame 1\n/,
    ],
    [
      `${parts} export function update() { setTimeout(() => { throw Error("late"); }, 40); }`,
      2,
      /a timer threw on 60 fps, in frame 4 .*late/,
    ],
    [
      `${parts} export function update() { Promise.reject(Error("lost")); }`,
      2,
      /threw "lost"|nothing was tested/,
    ],
    [`${parts} export function update() {}`, 2, /nothing was tested/],
    [
      `${parts} enum Speed { Walk = 3 } export const update = (s: { x: number }, dt: number) => { s.x += Speed.Walk * dt; };`,
      0,
      /^$/,
      "ts",
    ],
    [
      `const { random } = Math; ${parts} export const update = (s, dt) => { s.x += random() * dt; };`,
      0,
      /^$/,
    ],
  ].entries()) {
    const path = join(folder, `game #${index}.${ending}`);
    writeFileSync(path, source);
    const { status, stdout, stderr } = cli("check", path, "--json");
    assert.equal(status, expected, source);
    assert.match(stderr.replace(/.*% done\n/g, ""), message);
    assert.equal(JSON.parse(stdout).passed, expected === 0);
  }
});

test("a slight difference passes unless --strict is given, or has a tolerance of its own", () => {
  const statusWith = (...flags) => cli("check", "examples/game.js", ...flags).status;
  assert.deepEqual(
    [statusWith(), statusWith("--strict"), statusWith("--strict", "--tolerance", "y=2")],
    [0, 1, 0],
  );
});

test("check plays each file of frames", () => {
  const files = ["firefox-144", "firefox-rfp"].map((it) => `tests/fixtures/frames/${it}.txt`);
  const line = `check examples/game.js --loop paced --json --frames ${files.join(" --frames ")}`;
  assert.deepEqual(JSON.parse(output(line)).displays.slice(-2), files);
});
