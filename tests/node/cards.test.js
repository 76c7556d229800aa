import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import fc from "fast-check";
import { BATTERY, batteryHash, verdictOn } from "../../build/web/cards/battery.js";
import { asLabel, cardToFragment, cardToJson, framesOf } from "../../build/web/cards/card.js";
import { findCards } from "../../build/web/cards/find.js";
import { asGallery, galleryInScript, galleryToScript } from "../../build/web/cards/gallery.js";
import { allFalls, examine } from "../../build/web/cards/machine.js";
import { describeClash, merge } from "../../build/web/cards/merge.js";
import { platformOf } from "../../build/web/cards/platform.js";
import { finish } from "../../build/web/core/run.js";
import { readFrames } from "../../build/web/frames/index.js";
import { seal } from "../../build/web/text/sealed-text.js";
import { cardOf, linkTo, recorded } from "./made-cards.js";
import { assertNear } from "./near.js";
import { damagedCopyOf, SEEDED } from "./seeded.js";

const find = (text, name) => finish(findCards(text, name));
const cardsIn = async (text) => (await find(text)).machines.map(({ card }) => card);
const ada = cardOf(recorded("chromium-default"), { label: "Ada" });
const ben = cardOf(recorded("firefox-144"), { label: "Ben's 电脑 🎮" });

test("the battery gives its pinned hash", async () => {
  assert.equal(verdictOn({ battery: BATTERY, hash: await batteryHash() }), "agrees");
  assert.equal(verdictOn({ battery: BATTERY, hash: "0123456789abcdef" }), "differs");
  assert.equal(verdictOn({ battery: BATTERY + 1, hash: "0123456789abcdef" }), "other");
});

test("a card comes back whole from its link, its file and a gallery", async () => {
  for (const text of [linkTo(ben), cardToJson(ben), galleryToScript({ title: "Ours" }, [ben])]) {
    assert.deepEqual(await cardsIn(text), [ben]);
  }
  const reformatted = JSON.stringify(
    [ada, ben].map((card) => JSON.parse(cardToJson(card))),
    null,
    2,
  );
  assert.deepEqual(await cardsIn(`\ufeff${reformatted}`), [ada, ben]);
  assert.deepEqual(readFrames(cardToJson(ben)).lengthsMs, framesOf(ben));
});

test("links keep to their budgets on every recording, with the longest label", () => {
  for (const file of readdirSync("tests/fixtures/frames").filter((it) => it.endsWith(".txt"))) {
    const frames = recorded(file.replace(".txt", ""));
    const { length } = linkTo(cardOf(frames, { label: "电".repeat(60) }));
    assert.ok(length < (frames.length > 700 ? 4000 : 2000), `${file}: ${length}`);
  }
});

test("the standard fall ends where the closed forms say", () => {
  const machine = examine(cardOf(new Array(1250).fill(8)));
  const falls = allFalls(machine);
  assertNear(machine.rateHz, 125, 1e-6);
  const semiImplicit = (steps, dt) => (-9.81 * dt * dt * steps * (steps + 1)) / 2;
  assertNear(falls["per-frame"].shown, semiImplicit(1250, 1 / 60), 1e-6);
  assertNear(falls.variable.shown, semiImplicit(1250, 0.008), 1e-6);
  assertNear(falls.capped.drift, (-9.81 * 10 * 0.008) / 2, 1e-6);
  assertNear(falls.accumulator.shown, -491.3175, 0.01);
  assertNear(falls.paced.shown, -491.3175, 0.1);
});

test("an altered card file is refused", async () => {
  const file = cardToJson(ada);
  for (const text of [
    file.replace("16.7", "16.8"),
    file.replace("Ada", "Eve"),
    file.slice(0, -9),
  ]) {
    assert.match((await find(text)).problems[0].message, /altered/);
  }
});

test("duplicates merge under the later label, and different machines do not merge", () => {
  const copies = [
    { label: "" },
    {},
    { label: "Renamed" },
    { label: "" },
    { stepsPerSecond: 5 },
    { frames: ben.frames },
  ];
  const { machines, clashes } = merge(copies.map((changes) => examine({ ...ada, ...changes })));
  assert.deepEqual(
    machines.map(({ card }) => card.label),
    ["Renamed", "Ada", "Ada"],
  );
  assert.deepEqual(clashes.map(describeClash), ['"Ada" is now labelled "Renamed"']);
});

test("an iPad is not taken for a Mac", () => {
  const safari = (device) =>
    `Mozilla/5.0 (${device}) AppleWebKit/605.1.15 Version/17.5 Safari/605.1.15`;
  const mac = safari("Macintosh; Intel Mac OS X 10_15_7");
  for (const [userAgent, maxTouchPoints, system] of [
    [mac, 0, "macOS"],
    [mac, 5, "iPadOS"],
    [safari("iPad; CPU OS 17_5 like Mac OS X"), 5, "iPadOS"],
    [safari("iPhone; CPU iPhone OS 17_5 like Mac OS X"), 5, "iOS"],
  ]) {
    assert.deepEqual(platformOf({ userAgent, maxTouchPoints }), { browser: "Safari", system });
  }
});

test("limits apply to what a card unpacks to", async () => {
  const refusal = async (card) => (await find(linkTo(card))).problems[0].message;
  assert.match(await refusal(cardOf(new Float64Array(900_000).fill(0.01))), /at most 25000 frames/);
  assert.match(await refusal(cardOf([3e6])), /from 1 to 120 s/);
  assert.match(await refusal(cardOf([])), /from 1 to 120 s/);
  await assert.rejects(find("#card=1\n".repeat(50_001)), /limit is 50,000 cards/);
});

test("a label cannot carry control characters, nor a gallery code", async () => {
  const [card] = await cardsIn(linkTo({ ...ada, label: "a\x1b[2J\n\u202eb" }));
  assert.equal(card.label, "a [2J  b");
  const title = '"};alert(1)//</script>';
  assert.equal(galleryInScript(galleryToScript({ title }, [ada])).title, title);
  assert.throws(() => galleryInScript("alert(1)"), /not a gallery/);
});

test("whatever its labels, a gallery's script sets only its data, and any card's line can go", async () => {
  const label = fc.oneof(
    fc.string({ unit: "binary" }).map(asLabel),
    fc.constantFrom("*/ ran = 1, /*", '"], ran: ["', "#card=1", "%23card%3D1", "// \\"),
  );
  const survives = async (labels, title, place) => {
    const cards = labels.map((label) => ({ ...ada, label }));
    const lines = galleryToScript({ title }, cards).split("\n");
    const gone = place % cards.length;
    lines.splice(lines.indexOf(' "cards": [') + 1 + gone, 1);
    const script = lines.join("\n");
    const left = cards.toSpliced(gone, 1);
    const globals = {};
    runInNewContext(script, globals);
    const expected = { title, cards: left.map(cardToFragment) };
    assert.deepEqual(Object.keys(globals), ["timestepLabGallery"]);
    assert.deepEqual(asGallery(structuredClone(globals.timestepLabGallery)), expected);
    assert.deepEqual(galleryInScript(script), expected);
    const { machines, problems } = await find(script.slice(script.lastIndexOf(' "cards": [')));
    assert.deepEqual([machines.map(({ card }) => card), problems], [left, []]);
  };
  const labels = fc.array(label, { minLength: 1, maxLength: 3 });
  await fc.assert(fc.asyncProperty(labels, fc.string(), fc.nat(), survives), SEEDED);
});

test("what version 1 stored still opens", async () => {
  for (const name of ["link.txt", "card.json", "gallery.js"]) {
    const { machines, problems } = await find(
      readFileSync(`tests/fixtures/cards/v1/${name}`, "utf8"),
    );
    const { card, verdict } = machines[0];
    assert.deepEqual(
      [problems, card.label, card.browser, verdict],
      [[], "Stored café", "Firefox", "agrees"],
    );
    assert.deepEqual(framesOf(card), recorded("firefox-default"));
  }
});

test("damage never yields a card other than the original", async () => {
  const texts = [linkTo(ada), cardToJson(ada), galleryToScript({ title: "Ours" }, [ada])];
  const isSafe = async (text) => {
    const found = await find(text).catch((error) =>
      assert.equal(error.name, "InputError", error.stack),
    );
    for (const { card } of found?.machines ?? []) assert.deepEqual(card, ada);
  };
  await fc.assert(fc.asyncProperty(damagedCopyOf(texts), isSafe), SEEDED);
});

test("any details and frames under a right checksum give finite results or a problem", async () => {
  const field = fc.constantFrom(...Object.keys(ada).filter((key) => key !== "frames"));
  const frames = fc.array(fc.oneof(fc.nat(50), fc.nat(60_000)), { size: "medium" });
  const anyJson = fc
    .json()
    .map((json) => `#card=${seal(`1.${Buffer.from(json).toString("base64url")}.${ada.frames}`)}`);
  const odd = fc
    .tuple(frames, field, fc.jsonValue(), fc.boolean())
    .map(([lengths, key, value, isChanged]) =>
      cardToFragment(cardOf(lengths, isChanged ? { [key]: value } : {})),
    );
  const survives = async (text) => {
    const { machines, problems } = await find(text);
    assert.equal(machines.length + problems.length, 1);
    for (const it of machines) assert.ok(Number.isFinite(it.rateHz + allFalls(it).paced.drift));
  };
  await fc.assert(fc.asyncProperty(fc.oneof(anyJson, odd), survives), SEEDED);
});
