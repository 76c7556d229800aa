// Whatever reaches a collector of the test's own, it stores a whole card or refuses, and lives on.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { connect } from "node:net";
import { test } from "node:test";
import fc from "fast-check";
import { cardToFragment } from "../../build/web/cards/card.js";
import { collecting, storedIn } from "./collecting.js";
import { scratch } from "./command.js";
import { cardOf } from "./made-cards.js";
import { damagedCopyOf, SEEDED } from "./seeded.js";

const small = cardOf(new Array(70).fill(16));
const bodyOf = (card, key) => JSON.stringify({ card: cardToFragment(card), key });

/** More than 1,200 sends in a minute would only meet the limit on their rate. */
const searchOf = (runs) => ({ ...SEEDED, numRuns: Math.min(Math.ceil(runs), 1000) });

test("any body is stored as a whole card or refused with a reason, and the collector lives", async (t) => {
  const folder = scratch(t);
  const { post, cards, messages } = await collecting(t, folder);
  const field = fc.constantFrom(...Object.keys(small));
  const path = fc.constantFrom(
    "../../x",
    "a/b",
    "..\\x",
    ".hidden",
    "CON",
    "\0",
    "𝔸".repeat(30),
    "İ".repeat(60),
  );
  const body = fc.oneof(
    damagedCopyOf([bodyOf(small, "key")]),
    fc.json(),
    fc.uint8Array(),
    fc
      .tuple(field, fc.jsonValue(), fc.jsonValue())
      .map(([name, value, key]) =>
        bodyOf({ ...small, [name]: name === "frames" ? JSON.stringify(value) : value }, key),
      ),
    fc
      .tuple(fc.oneof(path, fc.string({ unit: "binary" })), fc.nat())
      .map(([label, stepsPerSecond]) => bodyOf({ ...small, label, stepsPerSecond }, label)),
    fc.array(fc.nat(9000)).map((frames) => bodyOf(cardOf(frames))),
  );
  let added = 0;
  const isAnswered = async (body) => {
    const { status, text } = await post(body);
    assert.ok([200, 201, 400, 409].includes(status) && text, `${status}: ${text}`);
    added += status === 201;
  };
  await fc.assert(fc.asyncProperty(body, isAnswered), searchOf(SEEDED.numRuns));
  assert.deepEqual([(await cards()).length, storedIn(folder).length], [added, added]);
  assert.deepEqual([readdirSync(folder).length, messages()], [added, ""]);
});

const request = (start, ...rest) =>
  [start, "Host: localhost", "Connection: close", ...rest].join("\r\n");
const BODY = bodyOf(small, "key");
const POST = "POST /cards HTTP/1.1";
const REQUESTS = [
  request(POST, `Content-Length: ${BODY.length}`, "Origin: http://localhost", "", BODY),
  request(POST, "Transfer-Encoding: chunked", "", BODY.length.toString(16), BODY, "0", "", ""),
  request(POST, `Content-Length: ${BODY.length}`, "Expect: 100-continue", "", BODY),
  request("GET /cards?since=a.1 HTTP/1.1", "", ""),
  request("GET /gallery.js HTTP/1.1", "", ""),
  request("GET /manual/%69ndex.html HTTP/1.1", "Range: bytes=5-20", "", ""),
];

/** All that comes back. The sender hangs up if the collector is still waiting for more. */
function answerTo(text, port) {
  return new Promise((resolve) => {
    let answer = "";
    const socket = connect(port, "127.0.0.1", () => socket.write(text));
    socket.setTimeout(50, () => socket.end());
    socket.on("data", (piece) => {
      answer += piece;
    });
    // A collector that refuses a long request may close before all of it is sent.
    socket.on("error", () => {}).on("close", () => resolve(answer));
  });
}

test("a request that is cut off, damaged or swollen stores no other card, and ends nothing", async (t) => {
  const folder = scratch(t);
  const { port, send, cards, messages } = await collecting(t, folder);
  const places = fc
    .constantFrom(...REQUESTS)
    .chain((text) => fc.nat(text.length).map((at) => [text.slice(0, at), text.slice(at)]));
  const swelling = fc.tuple(fc.constantFrom(..."9a/% \n"), fc.constantFrom(30, 9000, 300_000));
  const requests = fc.oneof(
    damagedCopyOf(REQUESTS),
    places.map(([start]) => start),
    fc.tuple(places, swelling).map(([parts, [filler, size]]) => parts.join(filler.repeat(size))),
  );
  const isNoFailure = async (text) =>
    assert.doesNotMatch(await answerTo(text, port), /^HTTP\/1\.1 5/m);
  await fc.assert(fc.asyncProperty(requests, isNoFailure), searchOf(SEEDED.numRuns / 3));

  assert.ok((await send(small)).status < 300);
  assert.deepEqual([await cards(), storedIn(folder), messages()], [[small], [small], ""]);
});
