// timestep-lab/testing, by itself and under two published loops.
import assert from "node:assert/strict";
import { test } from "node:test";
import { displayFrames, InputError } from "../../dist/lib/index.js";
import { fakeBrowser } from "../../dist/lib/testing.js";
import { LOOPS, score } from "./scoring.js";

function open(t, display) {
  const browser = fakeBrowser(display);
  t.after(browser.restore);
  return browser;
}

function everyFrame(callback) {
  requestAnimationFrame((timestampMs) => {
    everyFrame(callback);
    callback(timestampMs);
  });
}

test("callbacks get the display's timestamps, and performance.now() agrees", (t) => {
  const display = { fps: 144, clockTickMs: 1, missed: 0.1, phaseMs: 500, seconds: 2 };
  const browser = open(t, display);
  const seen = [];
  everyFrame((timestampMs) => seen.push([timestampMs, performance.now()]));
  assert.equal(browser.run(Infinity), seen.length);
  assert.deepEqual(
    seen,
    Array.from(displayFrames(display), ({ timestampMs }) => [timestampMs, timestampMs]),
  );
  assert.equal(browser.frame(), undefined);
});

test("recorded frames are played to their end", (t) => {
  const browser = open(t, { frames: [10, 0, 30] });
  const seen = [];
  everyFrame((timestampMs) => seen.push(Math.round(timestampMs)));
  browser.run(1);
  assert.deepEqual(seen, [0, 10, 10, 40]);
});

test("runs shorter than a frame add up", (t) => {
  const browser = open(t, { fps: 10 });
  let frames = 0;
  for (let i = 0; i < 2000; i++) frames += browser.run(0.03);
  assert.equal(frames, 601);
});

test("a request made in a frame waits for the next, and a cancelled one never runs", (t) => {
  const browser = open(t);
  const seen = [];
  requestAnimationFrame(() => {
    seen.push("first");
    cancelAnimationFrame(second);
    requestAnimationFrame(() => seen.push("next frame"));
  });
  const second = requestAnimationFrame(() => seen.push("cancelled"));
  browser.frame();
  assert.deepEqual(seen, ["first"]);
  browser.frame();
  assert.deepEqual(seen, ["first", "next frame"]);
});

test("a hidden gap fires visibilitychange at both ends", (t) => {
  const browser = open(t, { fps: 10, hideMs: 5000, troubleAt: 1 });
  const seen = [];
  document.addEventListener("visibilitychange", () =>
    seen.push([document.visibilityState, document.hidden, Math.round(performance.now())]),
  );
  browser.run(10);
  assert.deepEqual(seen.flat(), ["hidden", true, 1000, "visible", false, 6100]);
});

test("hide() holds callbacks back while time passes", (t) => {
  const browser = open(t, { fps: 10 });
  const seen = [];
  everyFrame((timestampMs) => seen.push(Math.round(timestampMs)));
  browser.frame();
  browser.hide();
  browser.run(1);
  browser.show();
  browser.frame();
  assert.deepEqual(seen, [0, 1100]);
});

test("restore() leaves every global as it was", () => {
  const snapshot = () => [globalThis, performance].map(Object.getOwnPropertyDescriptors);
  const before = snapshot();
  const browser = fakeBrowser();
  assert.notDeepEqual(snapshot(), before);
  browser.restore();
  browser.restore();
  assert.deepEqual(snapshot(), before);
  assert.throws(() => browser.run(1), /used after restore/);
});

test("an existing window and document are borrowed and given back", (t) => {
  const own = () => {};
  const page = { window: { requestAnimationFrame: own }, document: new EventTarget() };
  Object.assign(globalThis, page);
  t.after(() => delete globalThis.window && delete globalThis.document);
  const browser = fakeBrowser();
  const callback = t.mock.fn();
  page.window.requestAnimationFrame(callback);
  page.document.addEventListener("visibilitychange", callback);
  browser.frame();
  browser.hide();
  browser.restore();
  assert.equal(callback.mock.callCount(), 2);
  assert.deepEqual(globalThis.window, { requestAnimationFrame: own });
  assert.equal("hidden" in globalThis.document, false);
});

test("misuse is named, and a refused display installs nothing", (t) => {
  assert.throws(() => fakeBrowser({ fps: -1 }), /fps must be/);
  assert.throws(() => fakeBrowser({ hz: 60 }), /"hz" is not a setting/);
  assert.throws(() => fakeBrowser(60), /must be an object/);
  assert.equal(globalThis.requestAnimationFrame, undefined);
  const browser = open(t);
  assert.throws(() => fakeBrowser(), /already installed/);
  assert.throws(() => browser.run(), /needs a number of seconds/);
});

test("MainLoop.js, which keeps requestAnimationFrame as it loads, runs in one fake after another", (t) => {
  for (const fps of [30, 144]) {
    const browser = open(t, { fps });
    const loop = LOOPS["MainLoop.js"]();
    browser.run(10);
    const { steps, alpha } = loop.read();
    assert.ok(Math.abs(steps + alpha - 600) < 1e-6);
    loop.stop();
    browser.run(1);
    assert.equal(loop.read().steps, steps);
    browser.restore();
  }
});

test("the Matter.js Runner is caught rounding 59.94 Hz to 60", async () => {
  const { drift } = await score(LOOPS["Matter.js"], { fps: 59.94 });
  assert.ok(Math.abs(drift - 120e3 * (59.94 / 60 - 1)) < 0.1, `${drift} ms`);
});

test("a refusal is the main entry's InputError", () => {
  assert.throws(() => fakeBrowser({ fps: -1 }), InputError);
});

test("Date, timers and event.timeStamp follow the frames", (t) => {
  const browser = open(t, { fps: 10 });
  const [start, seen] = [Date.now(), []];
  const note = (what) => seen.push([what, Math.round(performance.now()), Date.now() - start]);
  setTimeout(note, 150, "timeout");
  clearTimeout(setTimeout(note, 10, "cleared"));
  const interval = setInterval(note, 120, "interval");
  browser.run(0.3);
  clearInterval(interval);
  browser.run(1);
  assert.deepEqual(seen.flat(), ["interval", 120, 120, "timeout", 150, 150, "interval", 240, 240]);
  assert.deepEqual(
    [Date.parse(new Date().toISOString()) - start, new Event("key").timeStamp].map(Math.round),
    [1300, 1300],
  );
  assert.ok(new Date() instanceof Date && new Date(5).getTime() === 5);
});

test("runAsync lets a loop that awaits its frames run", async (t) => {
  const browser = open(t, { fps: 30 });
  let frames = 0;
  (async () => {
    for (;;) frames += (await new Promise(requestAnimationFrame)) >= 0;
  })();
  assert.equal(await browser.runAsync(2), 61);
  assert.equal(frames, 61);
});

test("a test can still await a real timer while no frames are played", async (t) => {
  open(t);
  await new Promise((resume) => setTimeout(resume, 5));
  assert.equal(performance.now(), 0);
});

test("a runner's fake timers still fire when the runner advances them, and once only", (t) => {
  t.mock.timers.enable({ apis: ["setTimeout", "Date"], now: 5000 });
  const browser = fakeBrowser();
  try {
    const callback = t.mock.fn();
    setTimeout(callback, 100);
    t.mock.timers.tick(100);
    assert.deepEqual([callback.mock.callCount(), Date.now()], [1, 5100]);
    browser.run(1);
    assert.equal(callback.mock.callCount(), 1);
  } finally {
    browser.restore();
  }
});

test("a timer that keeps setting itself slows to 4 ms, as in a browser", (t) => {
  const browser = open(t);
  let calls = 0;
  const again = () => setTimeout(() => again(calls++));
  again();
  browser.run(1);
  assert.equal(calls, 5 + 250);
});
