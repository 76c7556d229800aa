// The collect command, always on loopback.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import fc from "fast-check";
import jsQR from "jsqr";
import { cardToJson } from "../../build/web/cards/card.js";
import { galleryInScript } from "../../build/web/cards/gallery.js";
import { examine } from "../../build/web/cards/machine.js";
import { addressesOf } from "../../build/web/cli/cards/access.js";
import { Feed } from "../../build/web/cli/cards/feed.js";
import { CardFolder, FOLDER_LIMITS } from "../../build/web/cli/cards/folder.js";
import { eventually } from "../browser/waiting.js";
import { collecting, filesIn, storedIn } from "./collecting.js";
import { cli, scratch } from "./command.js";
import { cardOf, recorded } from "./made-cards.js";
import { SEEDED } from "./seeded.js";

const ada = cardOf(recorded("firefox-240"), { label: "Ada L." });
const visitor = (number) => ({ ...ada, label: `Visitor ${number}`, stepsPerSecond: number });
const labelsOf = (cards) => cards.map(({ label }) => label).sort();

/** What a camera makes of a QR code that is drawn with half blocks, light on dark. */
function scan(text) {
  const rows = text
    .match(/^[█▀▄ ]+$/gm)
    .flatMap((line) => ["█▀", "█▄"].map((lit) => [...line].map((it) => 255 * lit.includes(it))));
  const [width, height] = [4 * rows[0].length, 4 * rows.length];
  const shade = (_, at) => rows[Math.floor(at / 4 / width) >> 2][((at >> 2) % width) >> 2];
  return jsQR(Uint8ClampedArray.from({ length: 4 * width * height }, shade), width, height).data;
}

test("it prints its loopback address and that address's QR code, and serves the site", async (t) => {
  const { page, welcome } = await collecting(t, join(scratch(t), "new/cards"), "--title", "Room 4");
  assert.match(page, /^http:\/\/127\.0\.0\.1:\d+\/compare\.html$/);
  assert.equal(scan(welcome), page);
  assert.match(await (await fetch(page)).text(), /Same game, different machine/);
  const gallery = galleryInScript(await (await fetch(new URL("gallery.js", page))).text());
  assert.deepEqual(gallery, { title: "Room 4", cards: [], collector: "./" });
});

test("on every network, the address of the real one is printed first", () => {
  const at = (address, family = "IPv4", internal = false) => ({ address, family, internal });
  const networks = {
    lo: [at("127.0.0.1", "IPv4", true)],
    docker0: [at("192.0.2.1")],
    wlan0: [at("2001:db8::1", "IPv6"), at("198.51.100.7")],
  };
  assert.deepEqual(addressesOf(new URL("http://0.0.0.0:81/compare.html"), networks).map(String), [
    "http://198.51.100.7:81/compare.html",
    "http://192.0.2.1:81/compare.html",
  ]);
});

test("a card is an ordinary file by the time it is acknowledged, and compare reads the folder", async (t) => {
  const folder = scratch(t);
  const { send, cards } = await collecting(t, folder);
  assert.equal((await send(ada)).status, 201);
  const [name] = filesIn(folder);
  assert.match(name, /^card-ada-l-[\da-f]+\.json$/);
  assert.equal(readFileSync(join(folder, name), "utf8"), cardToJson(ada));
  assert.equal((await send(ada)).status, 200);
  assert.deepEqual([await cards(), storedIn(folder)], [[ada], [ada]]);
  assert.equal(JSON.parse(cli("compare", folder, "--json").stdout).machines[0].name, "Ada L.");
});

test("killing it at any moment loses no acknowledged card, and leaves no broken file", async (t) => {
  const folder = scratch(t);
  const acknowledged = [];
  let sent = 0;
  const survives = async (killAfter) => {
    const { send, stop } = await collecting(t, folder);
    const goal = acknowledged.length + killAfter;
    const sendOne = async () => {
      const card = visitor(++sent);
      const { status } = await send(card).catch(() => ({}));
      if (status === 201 && acknowledged.push(card.label) === goal) await stop();
    };
    await Promise.all(Array.from({ length: 40 }, sendOne));
    const stored = labelsOf(storedIn(folder));
    assert.ok(acknowledged.length >= goal && acknowledged.every((it) => stored.includes(it)));
  };
  const killAfter = fc.integer({ min: 1, max: 40 });
  await fc.assert(fc.asyncProperty(killAfter, survives), { ...SEEDED, numRuns: 4 });
  const { cards } = await collecting(t, folder);
  assert.deepEqual(labelsOf(await cards()), labelsOf(storedIn(folder)));
});

test("only its sender can relabel a card, even at the same moment or after a restart", async (t) => {
  const folder = scratch(t);
  const first = await collecting(t, folder);
  const keys = ["a", "b", "c", "d"];
  const answers = await Promise.all(keys.map((key) => first.send({ ...ada, label: key }, key)));
  assert.deepEqual(answers.map(({ status }) => status).sort(), [201, 409, 409, 409]);
  const key = keys[answers.findIndex(({ status }) => status === 201)];
  await first.stop();

  const { send, cards } = await collecting(t, folder);
  for (const guess of [undefined, "", filesIn(folder)[0]]) {
    assert.match((await send({ ...ada, label: "Eve" }, guess)).text, /only its sender/);
  }
  // The timer's tick is no part of what makes two cards the same machine's.
  await send({ ...ada, label: key, timerTickMs: 99 }, "another");
  assert.deepEqual(await cards(), [{ ...ada, label: key }]);
  assert.equal((await send(ada, key)).status, 200);
  assert.deepEqual([await cards(), storedIn(folder)], [[ada], [ada]]);
});

test("a file that is deleted, copied in or broken takes effect by itself", async (t) => {
  const folder = scratch(t);
  const { send, cards, messages } = await collecting(t, folder);
  const shows = (...labels) => eventually(cards, (all) => `${labelsOf(all)}` === `${labels}`);
  await send(ada);
  rmSync(folder, { recursive: true });
  assert.equal((await send(ada)).status, 201, "a deleted card is not taken to be stored");
  writeFileSync(join(folder, "mine.json"), cardToJson(visitor(1)).slice(0, 99));
  await eventually(
    () => cards().then(messages),
    (text) => /mine.json is left out/.test(text),
  );
  writeFileSync(join(folder, "mine.json"), cardToJson(visitor(1)));
  await shows("Ada L.", "Visitor 1");
  rmSync(join(folder, filesIn(folder)[0]));
  await shows("Visitor 1");
});

test("a card that cannot be written is refused, and can be sent again", async (t) => {
  const folder = join(scratch(t), "cards");
  const { send, messages } = await collecting(t, folder);
  rmSync(folder, { recursive: true });
  writeFileSync(folder, "a file is in the way");
  assert.deepEqual(await send(ada), {
    status: 507,
    text: "the collector could not write to its disk",
  });
  await eventually(() => /cannot write a card/.test(messages()));
  rmSync(folder);
  assert.equal((await send(ada)).status, 201);
});

test("--no-labels stores and shows no words of a visitor's", async (t) => {
  const folder = scratch(t);
  writeFileSync(join(folder, "old.json"), cardToJson(visitor(1)));
  const { send, news, cards } = await collecting(t, folder, "--no-labels");
  await send({ ...ada, label: "rude", browser: "rude", system: "rude" });
  const name = filesIn(folder)[0];
  assert.doesNotMatch(name + readFileSync(join(folder, name), "utf8"), /rude/);
  assert.deepEqual([labelsOf(await cards()), (await news()).takesLabels], [["", ""], false]);
});

test("another site can neither read nor add cards unless --site names it", async (t) => {
  const folder = scratch(t);
  const { page, port, send } = await collecting(t, folder, "--site", "https://example.org/lab/");
  const statusOf = async (headers) => {
    const [response] = await once(get(new URL("cards", page), { headers }), "response");
    return response.resume().statusCode;
  };
  for (const origin of [
    "https://example.com",
    "http://example.org",
    "http://127.0.0.1:1",
    "null",
  ]) {
    assert.equal((await send(ada, "", { origin })).status, 403, origin);
    assert.equal(await statusOf({ origin }), 403, origin);
  }
  assert.deepEqual(filesIn(folder), []);
  assert.match((await send(ada, "", { origin: "https://example.com" })).text, /--site https:/);
  assert.equal((await send(ada, "", { origin: "https://example.org" })).status, 201);
  const names = { "example.com": 403, "example.org": 200, "teacher.local": 200, teacher: 200 };
  for (const [name, status] of Object.entries(names)) {
    assert.equal(await statusOf({ host: `${name}:${port}` }), status, name);
  }
});

test("too large a card and too many sends are refused, with the limit", async (t) => {
  const { post, send } = await collecting(t, scratch(t));
  const large = "x".repeat(100_001);
  for (const body of [large, new Blob([large, large]).stream()]) {
    assert.deepEqual(await post(body), { status: 413, text: "a card may have at most 100 kB" });
  }
  for (let sends = 2; sends < 1200; sends++) assert.equal((await post("")).status, 400);
  assert.deepEqual(await send(ada), {
    status: 429,
    text: "one address may send 1,200 cards a minute; wait a minute",
  });
});

test("a full gallery refuses, even cards that come at one moment", async (t) => {
  for (const limits of [{ cards: 3 }, { bytes: 3.5 * cardToJson(visitor(1)).length }]) {
    const [path, usual] = [scratch(t), { ...FOLDER_LIMITS }];
    const folder = new CardFolder(path, (card) => card);
    Object.assign(FOLDER_LIMITS, limits);
    const adding = [1, 2, 3, 4, 5].map((number) => folder.add(examine(visitor(number)), ""));
    const results = await Promise.allSettled(adding);
    Object.assign(FOLDER_LIMITS, usual);
    assert.equal(filesIn(path).length, 3);
    assert.match(results[4].reason.message, /the gallery is full; it holds/);
  }
});

test("a page that follows the feed has its cards, however seldom it asks", () => {
  const step = fc.oneof(fc.constant("ask"), fc.constant("churn"), fc.constant("add"), fc.nat());
  const keepsUp = (steps) => {
    const [feed, held, shown] = [new Feed(), [], new Map()];
    let news = { cursor: "" };
    const ask = () => {
      news = feed.since(news.cursor);
      if (news.isFromStart) shown.clear();
      for (const [serial, link] of news.changes) shown.set(serial, link);
    };
    for (const [at, step] of steps.entries()) {
      // Two of these links fill an answer, and three churns make the feed start afresh.
      const link = `${at}`.padEnd(130_000);
      if (step === "add") held.push({ link, withdraw: feed.publish(link) });
      else if (step === "churn") for (let i = 0; i < 20_000; i++) feed.publish("gone")();
      else if (step === "ask") ask();
      else held.splice(step % held.length, 1)[0]?.withdraw();
    }
    do ask();
    while (news.hasMore);
    const numbers = (links) => links.filter(Boolean).map(Number);
    assert.deepEqual(numbers([...shown.values()]), numbers(held.map(({ link }) => link)));
  };
  const steps = fc.array(step, { maxLength: 20, size: "max" });
  fc.assert(fc.property(steps, keepsUp), { ...SEEDED, numRuns: SEEDED.numRuns / 10 });
});

test("a bad folder, host or site is named, with status 2", (t) => {
  const folder = scratch(t);
  writeFileSync(join(folder, "file"), "");
  for (const [args, message] of [
    [[join(folder, "file")], /cannot keep cards in .*file: file already exists/],
    [[folder, "--host", "http://localhost"], /--host must be a name or an address/],
    [[folder, "--site", "example.org"], /not an address that begins with https/],
  ]) {
    const { status, stderr } = cli("collect", ...args);
    assert.deepEqual([status, message.test(stderr)], [2, true], stderr);
  }
});
