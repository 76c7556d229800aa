// What the playground gives to read and to take away: code, numbers, pictures and the long frame.
import assert from "node:assert/strict";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { PARAMS } from "../../build/web/generated/schema.js";
import { run } from "../../dist/lib/index.js";
import { assertNear } from "../node/near.js";
import { open } from "./browsers.js";
import {
  choose,
  enter,
  isFinished,
  numbers,
  press,
  saved,
  scrubTo,
  waitForDescription,
} from "./playground-page.js";
import { playgroundSuite } from "./playground-suite.js";
import { eventually, frames } from "./waiting.js";

const LAPTOP = { viewport: { width: 1280, height: 720 } };

/** In a copied page: the middle of the orange dot, once there is one. */
function findDot() {
  const canvas = document.querySelector("canvas");
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  const at = new Uint32Array(data.buffer).indexOf(0xff0d62e0);
  return at >= 0 && `${at % canvas.width}, ${Math.floor(at / canvas.width)}`;
}

playgroundSuite("the page to copy", (visit) => {
  visit("draws every scene and runs every loop, alone in a folder", "#v=1", async (page, t) => {
    const folder = await mkdtemp(join(tmpdir(), "copied-"));
    t.after(() => rm(folder, { recursive: true }));
    await press(page, "Copy a lane's loop as JavaScript or C");
    const loops = Object.keys(PARAMS.loop.options).toReversed();
    const files = [];
    for (const [index, scene] of Object.keys(PARAMS.scene.options).entries()) {
      await choose(page, "Scene", scene);
      await choose(page, "Loop", loops[index % loops.length]);
      if (index === loops.length) await press(page, "Pause on visibilitychange");
      const { name, text } = await saved(page, () => press(page, "Download"));
      assert.equal(name, `${scene}-${loops[index % loops.length]}.html`);
      assert.equal(text, await page.$eval(".program", (it) => it.textContent));
      files.push(join(folder, name));
      await writeFile(files.at(-1), text);
    }
    const copy = await open(page.browser());
    t.after(() => copy.close());
    for (const file of files) {
      await copy.goto(pathToFileURL(file).href);
      const first = await eventually(() => copy.evaluate(findDot));
      if (file.includes("jump")) await copy.keyboard.down("ArrowRight");
      // A body that is caught or has arrived may have stopped before the first look.
      const hasStopped = () =>
        copy.$eval("#position", (it) => /^. = -?0\.00 /.test(it.textContent));
      await eventually(
        async () =>
          (await copy.evaluate(findDot)) !== first || (/tunnel|follow/.test(file) && hasStopped()),
      );
      assert.deepEqual(copy.errors, [], file);
    }
  });
});

const isStageInView = (page) =>
  page.$eval(".playing", (host) => host.getBoundingClientRect().bottom > 0);

/** Saves a chart, and returns its text alternative and how far across its first lane's colour gets. */
async function savedChart(page, name) {
  await page.evaluate(() => {
    const { toBlob } = Object.getPrototypeOf(document.createElement("canvas"));
    HTMLCanvasElement.prototype.toBlob = function (...rest) {
      const { data } = this.getContext("2d").getImageData(0, 60, this.width, this.height - 60);
      let reach = 0;
      for (let at = 0; at < data.length; at += 4) {
        const isOrange = data[at] - data[at + 2] > 100;
        if (isOrange) reach = Math.max(reach, ((at / 4) % this.width) / this.width);
      }
      window.chart = { words: this.ariaLabel, reach };
      toBlob.apply(this, rest);
    };
  });
  const { text } = await saved(page, () => press(page, `Save the ${name} chart as PNG`));
  assert.equal(text.slice(1, 4), "PNG");
  return page.evaluate(() => window.chart);
}

const longFrames = (page) =>
  page.$$eval('[aria-label="Latest long frame"]:not([hidden]) li', (rows) =>
    rows.map((row) => ({
      text: [...row.children]
        .map((it) => it.textContent)
        .join(" ")
        .trim(),
      bottom: row.getBoundingClientRect().bottom,
      parts: [...row.querySelectorAll("i")].map((it) => it.getBoundingClientRect().width),
    })),
  );

playgroundSuite(
  "the playground's results",
  (visit) => {
    visit(
      "Numbers follows a lane's edit while the stage is out of view",
      "#v=1&seconds=0.5",
      async (page) => {
        await press(page, "Repeat");
        await press(page, "Reference tables");
        await page.waitForSelector(".tables table");
        await page.$eval(".section", (it) => it.scrollIntoView());
        assert.equal(await isStageInView(page), false);
        for (const [fps, control] of [
          [30, "Play"],
          [144, "Pause"],
        ]) {
          // Once while it plays, and once after it has been paused.
          await page.$eval(
            ".playing",
            (host, name) => host.shadowRoot.querySelector(`[title=${name}]`)?.click(),
            control,
          );
          await enter(page, "Frame rate", `${fps}`, ".lane");
          const table = await numbers(
            page,
            (rows) => isFinished(rows) && rows.Frames[0] === fps / 2,
          );
          assert.deepEqual(table["Final hash"], [(await run({ fps, seconds: 0.5 })).hash]);
          assert.equal(await isStageInView(page), false);
        }
      },
      LAPTOP,
    );

    visit(
      "exports hold the whole run, and leave the stage where it was",
      "",
      async (page) => {
        await scrubTo(page, 0.1);
        await press(page, "Export samples and charts");
        const { words, reach } = await savedChart(page, "drift");
        assert.match(
          words,
          /30 fps: from 0 at 0 to −1.6[34] at 10.0\..*This screen: from 0 at 0 to \S+ at 10.0\.$/,
        );
        assert.ok(reach > 0.97, `${reach}`);
        const { text } = await saved(page, () => press(page, "Save every frame as CSV"));
        assert.match(text.trim().split("\n").at(-1), /^This screen,ok,10,/);
        assert.equal((await numbers(page)).Frames[0], 30);
      },
      LAPTOP,
    );

    visit(
      "charts that do work of their own are saved whole, though never seen",
      "#v=1&preset=tunnelling&charts=drift,loop,energy-ratio,moved,error,scan,clocks",
      async (page) => {
        await press(page, "Export samples and charts");
        for (const name of ["scan", "clocks"]) {
          const { reach } = await savedChart(page, name);
          assert.ok(reach > 0.5, `${name}: ${reach}`);
        }
      },
      LAPTOP,
    );

    visit(
      "the latest long frame stays beside the cap's switch, to scale",
      "#v=1&lanes=fps:60;fps:240&seconds=2",
      async (page) => {
        await press(page, "Cap dt");
        await enter(page, "dt cap", "50");
        await scrubTo(page, 0.99);
        await press(page, "Inject a hitch", ".mechanism");
        const rows = await eventually(
          () => longFrames(page),
          (all) => /dropped/.test(all[0]?.text),
        );
        const expected = ["517 ms → 50 ms 467 ms dropped", "504 ms → 50 ms 454 ms dropped"];
        assert.deepEqual(
          rows.map(({ text }) => text),
          expected,
        );
        assertNear(rows[0].parts[1] / rows[0].parts[0], 466.67 / 50, 0.05);
        assert.ok(
          rows[1].bottom < LAPTOP.viewport.height && (await page.evaluate(() => scrollY)) === 0,
        );
        await waitForDescription(
          page,
          /240 fps: .* Latest long frame: 504 ms → 50 ms, 454 ms dropped/,
        );
        await press(page, "Restart");
        await numbers(page, ({ Dropped, Frames }) => Dropped[0] === 0 && Frames[0] > 30);
        assert.deepEqual(
          (await longFrames(page)).map(({ text }) => text),
          expected,
        );
        await press(page, "Cap dt");
        assert.deepEqual(await longFrames(page), []);
      },
      LAPTOP,
    );

    visit(
      "in the loop's bars, the dropped part's area is to scale",
      "#v=1&loop=capped&dt-cap-ms=50&hitch-ms=500&trouble-at=0&seconds=1",
      async (page) => {
        await scrubTo(page, 0.52);
        await waitForDescription(page, /raw dt 517 ms → capped 50.0 ms/);
        await frames(page);
        const { red, orange, top } = await page.$eval(".playing", (host) => {
          const canvas = host.shadowRoot.querySelector(".charts > :first-child canvas");
          const { data } = canvas
            .getContext("2d")
            .getImageData(canvas.width / 2, 17, canvas.width / 2, 42);
          const counts = { red: 0, orange: 0, top: canvas.getBoundingClientRect().top };
          for (let at = 0; at < data.length; at += 4)
            if (data[at] - data[at + 2] > 80) counts[data[at + 1] < 90 ? "red" : "orange"]++;
          return counts;
        });
        assertNear(red / orange, 466.67 / 50, 1.5);
        assert.ok(top + 60 < LAPTOP.viewport.height, `${top}`);
      },
      LAPTOP,
    );
  },
  ["chromium"],
);
