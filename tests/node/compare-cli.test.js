// The frames and compare commands, and the examples in their docs.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { csvParse } from "d3-dsv";
import { cardToJson } from "../../build/web/cards/card.js";
import { galleryInScript } from "../../build/web/cards/gallery.js";
import { CLI } from "./command.js";
import { cardOf, chatLog, linkTo, recorded } from "./made-cards.js";
import { assertNear } from "./near.js";

const cwd = mkdtempSync(join(tmpdir(), "timestep-lab-"));
after(() => rmSync(cwd, { recursive: true }));

function cli(line, input) {
  const words = line.match(/"[^"]*"|\S+/g).map((word) => word.replaceAll('"', ""));
  return spawnSync(process.execPath, [CLI, ...words], { cwd, input, encoding: "utf8" });
}

const json = (line, input) => JSON.parse(cli(`${line} --json`, input).stdout);
const read = (name) => readFileSync(join(cwd, name), "utf8");
const write = (name, text) => writeFileSync(join(cwd, name), text);
const card = cardOf(recorded("firefox-144"), { label: "Ada" });

mkdirSync(join(cwd, "site"));
copyFileSync("tests/fixtures/captures/presentmon-1.csv", join(cwd, "capture.csv"));
write("times.txt", "0\n0.02\n0.05\n");
write("chat.txt", chatLog(3));
write("card.json", cardToJson(card));

test("the examples in the docs run", () => {
  const docs = ["frames", "compare"].map((name) => readFileSync(`docs/${name}.md`, "utf8"));
  const examples = docs.join("").match(/(?<=^timestep-lab ).*/gm);
  assert.ok(examples.length > 5);
  for (const line of examples) assert.equal(cli(line).status, 0, line);
});

test("frames prints its summary, and its assumptions apart from it", () => {
  const { stdout, stderr } = cli("frames capture.csv --json");
  const { frames, seconds, medianMs, worstMs } = JSON.parse(stdout);
  assert.deepEqual([frames, worstMs], [24, 41.25]);
  assertNear(seconds, 0.202346, 1e-9);
  assertNear(medianMs, 7.0195, 1e-9);
  assert.match(stderr, /longest of 3 streams: game.exe.*--stream.*\n.*--stream 2 is dwm.exe/);
  assert.match(
    cli("frames -", "20\n10\n").stderr,
    /frame lengths.*--kind.*\n.*milliseconds.*--unit/,
  );
});

test("run replays a file's frames", () => {
  const { frames, position } = json("run --frames times.txt --unit s");
  assert.equal(frames, 2);
  assertNear(position, -9.81 * (0.02 * 0.02 + 0.05 * 0.03), 1e-12);
});

test("a bad file or flag is named, with status 2", () => {
  for (const [line, message] of [
    ["frames times.txt", /times.txt: read as timestamps in ms.*--unit/],
    ["frames missing.csv", /cannot read missing.csv: no such file/],
    ["frames site", /cannot read site/],
    ["frames chat.txt", /formats accepted/],
    ["run --unit s", /needs --frames/],
    ["compare times.txt", /no cards were found/],
    ["compare card.json --gallery nowhere/gallery.js", /cannot write nowhere/],
  ]) {
    const { status, stdout, stderr } = cli(line);
    assert.deepEqual([status, stdout], [2, ""], line);
    assert.match(stderr, message);
  }
});

test("compare's results are those that run gives on the same frames", () => {
  const [machine] = json(`compare card.json ${linkTo(card)}`).machines;
  const { drift } = json(
    "run --frames card.json --seconds 10 --loop accumulator --presentation extrapolate",
  );
  assertNear(machine.driftAccumulator, drift, 1e-9);
});

test("compare fails on a hash that differs, and not on another battery's", () => {
  const hash = "0123456789abcdef";
  assert.equal(cli("compare chat.txt -", linkTo({ ...card, hash })).status, 1);
  assert.equal(cli("compare chat.txt -", linkTo({ ...card, hash, battery: 99 })).status, 0);
});

test("compare reports a damaged row, and prints the rest", () => {
  const { status, stdout, stderr } = cli(
    "compare - --json",
    `${chatLog(2)}${linkTo(card).slice(0, 200)}`,
  );
  assert.deepEqual([status, JSON.parse(stdout).machines.length], [2, 2]);
  assert.match(stderr, /row 3 \(labelled "Ada"\): this card was cut off/);
});

test("the CSV's first columns stay where release 0.1.0 had them", () => {
  const first =
    "name,browser,system,frames,seconds,fps,p5Ms,medianMs,p95Ms,p99Ms,worstMs,refreshHz," +
    "missedFrames,clockTickMs,spreadMs,timerTickMs,stepsPerSecond,driftPerFrame,driftVariable," +
    "driftCapped,driftAccumulator,driftPaced,battery,hash,verdict,";
  const { stdout } = cli("compare card.json --csv");
  assert.equal(stdout.slice(0, first.length), first);
});

test("labels stay text in a terminal and in CSV", () => {
  const link = linkTo({ ...card, label: '=HYPERLINK("x"),\x1b[2J' });
  assert.ok(!cli("compare -", link).stdout.includes("\x1b"));
  assert.equal(csvParse(cli("compare - --csv", link).stdout)[0].name, `'=HYPERLINK("x"), [2J`);
});

test("a gallery replaces the sample, then only grows, and never overwrites another file", () => {
  copyFileSync("dist/site/gallery.js", join(cwd, "gallery.js"));
  cli("compare chat.txt --gallery gallery.js --title Ours");
  cli("compare card.json card.json --gallery gallery.js");
  const { title, cards } = galleryInScript(read("gallery.js"));
  assert.deepEqual([title, cards.length], ["Ours", 4]);
  const before = read("chat.txt");
  assert.match(cli("compare card.json --gallery chat.txt").stderr, /not a gallery/);
  assert.equal(read("chat.txt"), before);
});
