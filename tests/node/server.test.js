import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { HttpError, startServer, staticFiles } from "../../build/web/cli/server.js";
import { CLI, scratch, serving } from "./command.js";

/** Sends a request exactly as written, which fetch() would first tidy, and gives its status. */
async function statusOf(url, line, { host = "localhost", header = "Accept: */*" } = {}) {
  const socket = connect(new URL(url).port, "127.0.0.1");
  socket.write(`${line} HTTP/1.1\r\nHost: ${host}\r\n${header}\r\nConnection: close\r\n\r\n`);
  return Number((await text(socket)).split(" ")[1]);
}

async function started(t, handler, options) {
  const server = await startServer(handler, options);
  t.after(server.close);
  return server.url;
}

test("serve answers bad ranges and bad URLs, and goes on serving", async (t) => {
  const url = await serving(t, CLI);
  for (const [line, status, options] of [
    ["GET /", 416, { header: "Range: bytes=5-2" }],
    ["GET /", 416, { header: "Range: bytes=99999999-" }],
    ["GET /%", 400],
    ["GET /%00", 400],
    ["GET //", 200],
    ["GET /", 400, { host: "[" }],
    ["OPTIONS *", 400],
    [`GET /${"a".repeat(5000)}`, 404],
    ["GET /index.html/more", 404],
    ["GET /../lib/index.js", 403],
    ["POST /", 405],
    ["not a request", 400],
    ["GET /guide", 200],
    ["GET /", 200, { host: "forwarded.example" }],
  ]) {
    assert.equal(await statusOf(url, line, options), status, `${line} ${JSON.stringify(options)}`);
  }
});

test("static files come in the ranges asked for, and hidden files stay hidden", async (t) => {
  const folder = scratch(t);
  for (const name of ["digits.txt", ".env"]) writeFileSync(join(folder, name), "0123456789");
  const url = await started(t, staticFiles(folder));
  const part = async (range) => (await fetch(`${url}digits.txt`, { headers: { range } })).text();
  assert.deepEqual([await part("bytes=0-0"), await part("bytes=-3")], ["0", "789"]);
  const hidden = await fetch(`${url}.env`);
  assert.deepEqual([hidden.status, await hidden.text()], [404, "Not Found"]);
  assert.equal(await statusOf(url, "GET /digits.txt", { host: "other.example" }), 403);
});

test("a handler that throws fails only its own request", async (t) => {
  const notes = t.mock.method(process.stderr, "write", () => true);
  const url = await started(t, async (_request, response, { pathname }) => {
    if (pathname === "/refused") throw new HttpError(413, "Too big");
    if (pathname === "/half") response.write("half");
    if (pathname !== "/") throw new Error("a bug");
    response.end("fine");
  });
  const refused = await fetch(`${url}refused`);
  assert.deepEqual([refused.status, await refused.text()], [413, "Too big"]);
  assert.equal((await fetch(`${url}bug`)).status, 500);
  assert.match(notes.mock.calls[0].arguments[0], /a request failed: Error: a bug/);
  await assert.rejects(fetch(`${url}half`).then((answer) => answer.text()));
  assert.equal(await (await fetch(url)).text(), "fine");
});
