// startLoop on real frames. How many come depends on the machine, so these assert what must hold
// for any of them.
import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { createClock } from "../../dist/lib/loop.js";
import { BROWSERS, hide, launch, open, serve, suiteBrowser } from "./browsers.js";
import { clockPasses, until } from "./waiting.js";

const STEP_MS = 1000 / 60;
let server;
before(async () => {
  server = await serve(".");
});
after(() => server.close());

async function openRecorder(browser, options = {}) {
  const page = await open(browser, `${server.url}/examples/canvas.html`);
  await page.evaluate(async (options) => {
    const { startLoop } = await import("timestep-lab/loop");
    const record = { frames: [], updates: 0 };
    const loop = startLoop({
      update: () => record.updates++,
      render: (_alpha, frame) => record.frames.push(frame),
      onDrop() {},
      ...options,
    });
    Object.assign(window, { record, loop });
  }, options);
  return page;
}

const finish = (page) =>
  page.evaluate(() => {
    loop.stop();
    return { ...record, ledger: loop.ledger() };
  });

for (const hz of [30, 144, 240]) {
  test(`startLoop keeps time in Firefox at a real ${hz} Hz`, async (t) => {
    const browser = await launch("firefox", { "layout.frame_rate": hz });
    t.after(() => browser.close());
    const page = await openRecorder(browser);
    await page.waitForFunction(
      (hz) =>
        record.frames.filter(({ rawMs }) => Math.abs(rawMs * hz - 1000) < 200).length > 2 * hz,
      { polling: 100 },
      hz,
    );
    const { frames, updates, ledger } = await finish(page);

    const elapsedMs = frames.at(-1).timestampMs - frames[0].timestampMs;
    const shownMs = (updates + frames.at(-1).alpha) * STEP_MS + ledger.droppedMs;
    assert.ok(Math.abs(shownMs - elapsedMs) <= 11, `showed ${shownMs} ms of ${elapsedMs}`);
    const inNode = createClock({ onDrop() {} });
    assert.deepEqual(
      frames.map(({ timestampMs }) => inNode.frame(timestampMs)),
      frames,
    );
    assert.deepEqual(page.errors, []);
  });
}

for (const name of BROWSERS) {
  describe(name, () => {
    const browser = suiteBrowser(name);

    test("a hidden tab runs no steps and is not caught up", async () => {
      const page = await openRecorder(browser());
      const updates = () => page.evaluate(() => record.updates);
      await page.waitForFunction(() => record.updates > 10);
      let whileHidden;
      await hide(page, async () => {
        whileHidden = await updates();
        await clockPasses(page, 1500);
        assert.equal(await updates(), whileHidden);
      });
      await page.waitForFunction((count) => record.updates > count + 10, {}, whileHidden);
      const { frames } = await finish(page);
      const gap = frames.find(({ hiddenMs }) => hiddenMs > 1400);
      assert.deepEqual([gap?.steps, gap?.droppedMs], [0, 0]);
      await page.close();
    });

    test("with whenHidden: run, a hidden tab keeps stepping, and no time is lost", async () => {
      const page = await openRecorder(browser(), { whenHidden: "run" });
      await until(page, () => record.updates > 10);
      await hide(page, async () => {
        const [updates, draws] = await page.evaluate(() => [record.updates, record.frames.length]);
        await until(page, (count) => record.updates > count + 60, updates);
        assert.equal(await page.evaluate(() => record.frames.length), draws);
      });
      const draws = await page.evaluate(() => record.frames.length);
      await until(page, (count) => record.frames.length > count + 10, draws);
      const { frames, updates, ledger } = await finish(page);
      const elapsedMs = frames.at(-1).timestampMs - frames[0].timestampMs;
      assert.ok(
        Math.abs(updates * STEP_MS - elapsedMs) < 2 * STEP_MS,
        `${updates} in ${elapsedMs}`,
      );
      assert.deepEqual([ledger.droppedMs, ledger.hiddenMs, page.errors], [0, 0, []]);
      await page.close();
    });

    test("the canvas example jumps to the height of its closed form", async () => {
      const page = await open(browser(), `${server.url}/examples/canvas.html`);
      const game = await page.evaluateHandle(() => import("./canvas.js"));
      await page.keyboard.press("a");
      const landed = ({ player }) => player.highest > 0 && player.height === 0;
      await page.waitForFunction(landed, {}, game);
      // Semi-implicit Euler falls short of v² / 2g by half a step at the launch speed.
      const expected = 600 ** 2 / (2 * 1800) - 600 / 60 / 2;
      assert.ok(Math.abs((await game.evaluate(({ player }) => player.highest)) - expected) < 1e-9);
      assert.deepEqual(page.errors, []);
      await page.close();
    });

    test("the Matter.js example draws its ball down to the floor", async () => {
      const page = await open(browser(), `${server.url}/examples/matter.html`);
      await page.waitForFunction(
        () =>
          document.querySelector("canvas").getContext("2d").getImageData(150, 145, 1, 1).data[3],
      );
      const [engineMs, loopMs] = await page.evaluate(async () => {
        const { engine, loop } = await import("./matter.js");
        return [engine.timing.timestamp, loop.ledger().simulatedMs];
      });
      assert.ok(loopMs > 0 && Math.abs(engineMs - loopMs) < 1e-6);
      assert.deepEqual(page.errors, []);
      await page.close();
    });
  });
}
