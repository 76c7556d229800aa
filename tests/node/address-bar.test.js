// The playground's address bar, against a history with Safari 17's limit.
import assert from "node:assert/strict";
import { test } from "node:test";
import { AddressBar } from "../../build/web/pages/playground/address-bar.js";

function setUp(t) {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const entries = [];
  let changes = 0;
  const write = (link, replaces) => {
    if (++changes > 100) throw new DOMException("more than 100 times", "SecurityError");
    if (replaces) entries.pop();
    entries.push(link);
  };
  globalThis.history = {
    pushState: (_state, _title, link) => write(link, false),
    replaceState: (_state, _title, link) => write(link, true),
  };
  t.after(() => delete globalThis.history);
  return { entries, bar: new AddressBar(assert.ifError) };
}

test("thirty seconds of dragging are one entry, and are never refused", (t) => {
  const { bar, entries } = setUp(t);
  for (let move = 1; move <= 3000; move++) {
    bar.record(() => `fps=${move}`, "fps");
    t.mock.timers.tick(10);
  }
  t.mock.timers.tick(1000);
  assert.deepEqual(entries, ["fps=3000"]);
});

test("Back returns to where a drag ended, however soon the next edit came", (t) => {
  const { bar, entries } = setUp(t);
  for (const fps of [30, 40, 50]) bar.record(() => `fps=${fps}`, "fps");
  bar.record(() => "loop=paced");
  assert.deepEqual(entries, ["fps=50", "loop=paced"]);
});

test("an address that the visitor has gone to is not written over", (t) => {
  const { bar, entries } = setUp(t);
  for (const fps of [30, 40]) bar.record(() => `fps=${fps}`, "fps");
  bar.forget();
  t.mock.timers.tick(1000);
  assert.deepEqual(entries, ["fps=30"]);
});
