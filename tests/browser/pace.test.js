// timestep-lab-pace.js and timestep-lab-loop.js on real frames, and under a strict policy.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, describe, test } from "node:test";
import { BROWSERS, hide, launch, open, serve, suiteBrowser } from "./browsers.js";
import { clockPasses, until } from "./waiting.js";

const FILES = {
  "/": `<!doctype html><link rel="icon" href="data:,">
    <script src="timestep-lab-pace.js" data-hz="50"></script>
    <script src="timestep-lab-loop.js"></script>
    <script src="game.js"></script>`,
  "/game.js": `var drawn = [];
    requestAnimationFrame(function onFrame(timestampMs) {
      drawn.push({ timestampMs, nowMs: performance.now() });
      requestAnimationFrame(onFrame);
    });
    var clocks = Array.from({ length: 500 }, () => timestepLabLoop.createClock());`,
};

let repository, strict;
before(async () => {
  repository = await serve(".");
  strict = await serve(({ url }, response) => {
    response.setHeader("Content-Security-Policy", "script-src 'self'");
    response.setHeader("Content-Type", url === "/" ? "text/html" : "text/javascript");
    response.end(FILES[url] ?? readFileSync(`dist/site${url}`));
  });
});
after(() => {
  repository.close();
  strict.close();
});

for (const hz of [30, 144]) {
  test(`a game that counts frames gets 60 a second in Firefox at a real ${hz} Hz`, async (t) => {
    const browser = await launch("firefox", { "layout.frame_rate": hz });
    t.after(() => browser.close());
    const page = await open(browser, `${repository.url}/examples/pace.html`);
    // A loaded machine loses frames, so this waits for a second in which it lost none.
    // The document's timeline is the one clock that the script leaves alone.
    const { realMs, movedPx } = await page.evaluate(async () => {
      for (let run = []; ; ) {
        const timestampMs = await new Promise(requestAnimationFrame);
        if (timestampMs - run.at(-1)?.timestampMs > 17) run = [];
        run.push({ timestampMs, realMs: document.timeline.currentTime, x });
        if (run.length > 60)
          return { realMs: run[60].realMs - run[0].realMs, movedPx: x - run[0].x };
      }
    });
    assert.equal(movedPx, 120);
    // Either end of the run may fall in a long frame, of up to 250 ms. Unpaced, it takes 2000 or 417.
    assert.ok(Math.abs(realMs - 1000) < 260, `60 frames took ${realMs} ms`);
    assert.deepEqual(page.errors, []);
  });
}

for (const name of BROWSERS) {
  describe(name, () => {
    const browser = suiteBrowser(name);

    test("both scripts run under script-src 'self', with data-hz and 500 clocks", async () => {
      const page = await open(browser(), `${strict.url}/`);
      await until(page, () => drawn.length > 50);
      const seen = await page.evaluate(() => ({ frames: drawn, clocks: clocks.length }));
      const lengths = seen.frames
        .slice(1)
        .map((it, i) => it.timestampMs - seen.frames[i].timestampMs);
      const usual = lengths.toSorted((a, b) => a - b)[lengths.length >> 1];
      assert.deepEqual([usual.toFixed(6), seen.clocks, page.errors], ["20.000010", 500, []]);
      assert.ok(seen.frames.every(({ timestampMs, nowMs }) => nowMs >= timestampMs - 1e-6));
      await page.close();
    });

    test("a paced game does not rush when its tab comes back, and its clock ran on", async () => {
      const page = await open(browser(), `${strict.url}/`);
      await until(page, () => drawn.length > 5);
      await hide(page, () => clockPasses(page, 1500));
      const count = await page.evaluate(() => drawn.length);
      await until(page, (count) => drawn.length > count + 5, count);
      const times = await page.evaluate(() => drawn.map(({ timestampMs }) => timestampMs));
      const skippedMs = times.at(-1) - times[0] - 20 * (times.length - 1);
      // Firefox gives a hidden tab a frame now and then, and a loaded machine skips more.
      assert.ok(skippedMs > 1000, `only ${skippedMs} ms passed without frames`);
      await page.close();
    });
  });
}
