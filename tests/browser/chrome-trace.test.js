// Records real traces, and checks the frames read from them against what the page itself saw.
import assert from "node:assert/strict";
import { test } from "node:test";
import { readFrames } from "../../build/web/frames/index.js";
import { open, serve, suiteBrowser } from "./browsers.js";

const browser = suiteBrowser("chromium");

/** Those of the Performance panel's categories that have events about frames, and its profiler. */
const PANEL = [
  "-*",
  "devtools.timeline",
  "disabled-by-default-devtools.timeline",
  "disabled-by-default-devtools.timeline.frame",
  "disabled-by-default-devtools.timeline.stack",
  "disabled-by-default-v8.cpu_profiler",
];

/** Runs in the page: 60 frames with two callbacks each and two hitches. Gives their timestamps. */
async function play(draws) {
  const pen = document.querySelector("canvas").getContext("2d");
  const stamps = [];
  while (stamps.length < 61) {
    requestAnimationFrame(() => {});
    stamps.push(await new Promise(requestAnimationFrame));
    if (draws) pen.fillRect(stamps.length, 0, 1, 9);
    const busyUntil = performance.now() + (stamps.length % 25 === 0 ? 70 : 0);
    while (performance.now() < busyUntil);
  }
  return stamps;
}

async function record(t, categories, draws) {
  const server = await serve((_, response) =>
    response.setHeader("content-type", "text/html").end("<canvas></canvas>"),
  );
  const page = await open(browser(), server.url);
  t.after(() => Promise.all([page.close(), server.close()]));
  await page.tracing.start({ categories, screenshots: !categories });
  const stamps = await page.evaluate(play, draws);
  const trace = new TextDecoder().decode(await page.tracing.stop());
  const seen = stamps.slice(1).map((stamp, at) => stamp - stamps[at]);
  return { seen, url: server.url, ...readFrames(trace) };
}

for (const [what, categories, draws] of [
  ["the Performance panel's trace", PANEL, true],
  ["Puppeteer's trace, with screenshots", undefined, true],
  ["the trace of a loop that draws nothing", PANEL, false],
]) {
  test(`${what} gives the frames that the page saw`, async (t) => {
    const { seen, lengthsMs, streams, url } = await record(t, categories, draws);
    assert.ok(streams[0].name.startsWith(url), streams[0].name);
    // The first or last frame is left out if the recording lacks its refresh. The page's own clock
    // is rounded to 0.1 ms, with noise.
    const matchesFrom = (start) =>
      lengthsMs.every((ms, at) => Math.abs(ms - seen[start + at]) < 0.35);
    assert.ok(lengthsMs.length >= 58 && [0, 1].some(matchesFrom), `${lengthsMs}\n${seen}`);
  });
}

test("a trace with no events about refreshes still has every frame", async (t) => {
  const { seen, stats } = await record(t, ["-*", "devtools.timeline"], true);
  assert.equal(stats.frames, seen.length);
  assert.ok(stats.worstMs >= 70);
});
