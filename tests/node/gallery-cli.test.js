// What `compare` must never lose: cards and labels in a gallery, a folder or its own output.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import {
  chmodSync,
  copyFileSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { cardFromFragment, cardToJson } from "../../build/web/cards/card.js";
import { galleryInScript } from "../../build/web/cards/gallery.js";
import { CLI, cli, scratch } from "./command.js";
import { cardOf, chatLog, linkTo, recorded } from "./made-cards.js";

const ada = cardOf(recorded("firefox-default"), { label: "Ada" });
const other = (number) => ({ ...ada, label: `Other ${number}`, stepsPerSecond: number });
const galleryAt = (path) => galleryInScript(readFileSync(path, "utf8"));
const labelsIn = (path) => galleryAt(path).cards.map((link) => cardFromFragment(link).label);
const add = (path, ...cards) => cli("compare", ...cards.map(linkTo), "--gallery", path);
const namesIn = ({ stdout }) => JSON.parse(stdout).machines.map(({ name }) => name);

test("a corrected label replaces the old one, and the command says so", (t) => {
  const path = join(scratch(t), "gallery.js");
  add(path, { ...ada, label: "Adda" }, other(1));
  assert.match(add(path, ada).stderr, /gallery.js, "Adda" is now labelled "Ada"/);
  assert.doesNotMatch(add(path, { ...ada, label: "" }).stderr, /labelled/);
  assert.deepEqual(labelsIn(path), ["Ada", "Other 1"]);
});

test("runs at the same moment each add their card, by any path to the gallery", async (t) => {
  const folder = scratch(t);
  const [path, link, log] = ["gallery.js", "link.js", "chat.txt"].map((it) => join(folder, it));
  // Reading 200 cards takes each run long enough for the others to overlap with it.
  writeFileSync(log, chatLog(200));
  cli("compare", log, "--gallery", path);
  symlinkSync("gallery.js", link);
  const run = (target, at) =>
    promisify(execFile)(process.execPath, [CLI, "compare", linkTo(other(at)), "-o", target]);
  await Promise.all([path, link, path, link].map(run));
  assert.deepEqual(
    labelsIn(path).slice(200).sort(),
    [0, 1, 2, 3].map((at) => `Other ${at}`),
  );
  assert.deepEqual(readdirSync(folder), ["chat.txt", "gallery.js", "link.js"]);
});

test("a linked gallery stays a link, even before its file exists, and keeps its permissions", (t) => {
  const folder = scratch(t);
  const [path, link] = [join(folder, "site/real.js"), join(folder, "gallery.js")];
  mkdirSync(join(folder, "site"));
  symlinkSync("site/real.js", link);
  add(link, ada);
  chmodSync(path, 0o640);
  add(link, other(1));
  assert.ok(lstatSync(link).isSymbolicLink());
  assert.deepEqual([labelsIn(path), statSync(path).mode & 0o777], [["Ada", "Other 1"], 0o640]);
});

test("each line says whose it is, and the last can be deleted", (t) => {
  const path = join(scratch(t), "gallery.js");
  add(path, other(1), ada);
  writeFileSync(path, readFileSync(path, "utf8").replace(/^ *\/\* Ada \*\/.*\n/m, ""));
  assert.equal(add(path, other(2)).status, 0);
  assert.deepEqual(labelsIn(path), ["Other 1", "Other 2"]);
});

test("a gallery of release 0.1.0 grows, and one with a damaged card is left alone", (t) => {
  const path = join(scratch(t), "gallery.js");
  copyFileSync("tests/fixtures/cards/v1/gallery.js", path);
  add(path, other(1));
  assert.deepEqual(labelsIn(path), ["Stored café", "Other 1"]);
  const damaged = readFileSync(path, "utf8").replace(/..",\n ]/, '",\n ]');
  writeFileSync(path, damaged);
  assert.match(add(path, other(2)).stderr, /row 2 \(labelled "Other 1"\): this card was cut off/);
  assert.equal(readFileSync(path, "utf8"), damaged);
});

test("a gallery keeps its collector until it is given none", (t) => {
  const path = join(scratch(t), "gallery.js");
  const name = (collector) => cli("compare", "--gallery", path, "--collector", collector).status;
  assert.deepEqual([name("javascript:alert(1)"), name("https://example.org/cards")], [2, 0]);
  add(path, ada);
  assert.equal(galleryAt(path).collector, "https://example.org/cards/");
  name("none");
  assert.deepEqual([galleryAt(path).collector, labelsIn(path)], [undefined, ["Ada"]]);
});

test("a file that cannot be read is named, and the rest of a folder and the other files load", (t) => {
  const folder = scratch(t);
  writeFileSync(join(folder, "ada.json"), cardToJson(ada));
  writeFileSync(join(folder, "empty.json"), "");
  writeFileSync(join(folder, "workbook.csv"), "PK\x03\x04\0\0");
  writeFileSync(join(folder, ".hidden.json"), "");
  symlinkSync("nowhere", join(folder, "broken.json"));
  const result = cli("compare", join(folder, "missing.txt"), folder, linkTo(other(1)), "--json");
  assert.deepEqual([result.status, namesIn(result)], [2, ["Ada", "Other 1"]]);
  const named = JSON.parse(result.stdout).problems.map(({ file }) => file.slice(folder.length + 1));
  assert.deepEqual(named.sort(), ["broken.json", "empty.json", "missing.txt", "workbook.csv"]);
});

test("the command reads its own CSV and JSON back, even as PowerShell saves them", (t) => {
  const links = [ada, { ...other(1), label: '="a, b"' }].map(linkTo);
  for (const format of ["csv", "json"]) {
    const path = join(scratch(t), `machines.${format}`);
    const { stdout } = cli("compare", ...links, `--${format}`);
    for (const saved of [
      stdout,
      Buffer.from(`\ufeff${stdout.replaceAll("\n", "\r\n")}`, "utf16le"),
    ]) {
      writeFileSync(path, saved);
      assert.equal(cli("compare", path, `--${format}`).stdout, stdout);
    }
  }
});
