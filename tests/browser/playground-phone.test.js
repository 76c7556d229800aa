// The playground on a phone 360 px wide, and for readers who prefer reduced motion.
import assert from "node:assert/strict";
import { PRESETS } from "../../build/web/experiment/presets.js";
import { canvasTexts, faultsIn, noteCanvasText } from "./canvas-text.js";
import { choose, control, laneNames, scrubTo, waitForDescription } from "./playground-page.js";
import { playgroundSuite } from "./playground-suite.js";
import { eventually, frames, until } from "./waiting.js";

const reduceMotion = (page) =>
  page.emulateMediaFeatures([{ name: "prefers-reduced-motion", value: "reduce" }]);

/** Tall enough to have every canvas in view, and so drawn. */
const PHONE = {
  viewport: { width: 360, height: 2400, isMobile: true, hasTouch: true },
  setUp: (page) => Promise.all([reduceMotion(page), page.evaluateOnNewDocument(noteCanvasText)]),
};

const CROWDED = [
  "preset=damping&smoothing=exponential",
  "preset=damping&smoothing=exponential&loop=per-frame&lanes=default",
  "preset=spiral&trouble-at=9.4",
  "preset=hidden-tab&hitch-ms=200&trouble-at=7.5",
  "preset=interpolation&hitch-ms=300&trouble-at=0",
  "preset=drift&loop=capped&hitch-ms=500",
  "preset=jump&ledge=0.1",
];

const EIGHT_LANES =
  "fps:30;fps:60,loop:capped;fps:144,integrator:verlet;fps:240,loop:paced;fps:20,jitter-ms:3;fps:20;fps:75,seed:2;loop:accumulator";

async function goTo(page, query) {
  await page.evaluate(
    (hash) =>
      new Promise((done) => {
        addEventListener("hashchange", () => done(), { once: true });
        location.hash = hash;
      }),
    `v=1&${query}`,
  );
}

const wordsOn = (canvas) => canvas.texts.map(({ text }) => text);

playgroundSuite(
  "on a phone",
  (visit) => {
    visit(
      "no label of the stage or the loop panel is cut or covered",
      "#v=1",
      async (page) => {
        const presets = Object.keys(PRESETS).map(
          (name) => `preset=${name}${name === "swarm" ? "&seconds=0.2" : ""}`,
        );
        const faults = new Set();
        for (const query of [...presets, ...CROWDED]) {
          await goTo(page, query);
          for (const share of [0.15, 0.3, 0.96, 1]) {
            await scrubTo(page, share);
            await frames(page, 2);
            const canvases = await eventually(
              () => canvasTexts(page, ".drawing"),
              ([stage]) => !/catching/.test(wordsOn(stage)),
            );
            assert.ok(
              canvases.length === 2 && canvases.every(({ texts }) => texts.length > 2),
              query,
            );
            for (const fault of canvases.flatMap(faultsIn)) faults.add(`${query}: ${fault}`);
          }
        }
        assert.deepEqual([...faults], []);
      },
      PHONE,
    );

    visit(
      "a late hitch has its caption, and the damping its formula",
      `#v=1&${CROWDED[2]}`,
      async (page) => {
        const stageSays = (text) =>
          eventually(
            () => canvasTexts(page, ".stage"),
            ([stage]) => wordsOn(stage).includes(text),
          );
        await stageSays("hitch 500 ms");
        await goTo(page, CROWDED[0]);
        await stageSays("x += (target - x)*(1 - exp(-3.078*dt))");
      },
      PHONE,
    );

    visit(
      "eight lanes can be told apart on the stage, in the loop panel and in every legend",
      `#v=1&lanes=${EIGHT_LANES}`,
      async (page) => {
        await waitForDescription(page, /^Energy.* at 10.0\.$/);
        const names = await laneNames(page);
        const canvases = await eventually(
          () => canvasTexts(page, ":is(.drawing, .chart)"),
          (all) => all.every(({ texts }) => texts.some(({ text }) => /fps/.test(text))),
        );
        assert.equal(canvases.length, 4);
        for (const canvas of canvases) {
          const shown = wordsOn(canvas).filter((text) => /fps|Euler|Verlet/.test(text));
          const lanesThatFit = (text) =>
            names.filter((name) =>
              text
                .replace("…", "")
                .split(", ")
                .every((part) => name.split(", ").includes(part)),
            );
          assert.deepEqual(shown.flatMap(lanesThatFit), names, `${shown.join("\n")}`);
          assert.deepEqual(
            faultsIn(canvas).filter((fault) => !fault.startsWith("cut")),
            [],
          );
        }
        for (const { height, texts } of canvases.slice(2)) {
          const legendEnd = texts.findLast(({ text }) => /fps/.test(text)).middle;
          assert.ok(height - legendEnd > 140, `${height - legendEnd} px for the plot and its axis`);
        }
      },
      PHONE,
    );

    visit(
      "the jump speaks of touch, and its buttons suit a thumb",
      "#v=1&preset=jump",
      async (page) => {
        await waitForDescription(page, /To play, tap the buttons below\.$/);
        for (const name of ["Run left", "Run right", "Jump", "Demo", "Play", "Restart", "Paced"]) {
          const { width, height } = await (await control(page, name)).boundingBox();
          assert.ok(
            Math.min(width, height) >= (name === "Paced" ? 40 : 44),
            `${name}: ${width} by ${height}`,
          );
        }
        await (await control(page, "Jump")).tap();
        await waitForDescription(page, /You are playing/);
      },
      PHONE,
    );

    visit(
      "with reduced motion, each experiment opens still, at its end",
      "",
      async (page) => {
        await waitForDescription(page, /^30 fps: 1.6[34].m too low\. 60 fps: 0.81[78].m too low/);
        await control(page, "Play");
        await choose(page, "What is going wrong?", "tunnelling");
        await waitForDescription(page, /^No cure: fell through/);
        await page.goto(page.url().replace(/index.html.*/, "guide.html#per-frame"));
        await until(
          page,
          () =>
            document.querySelector("#per-frame timestep-lab, timestep-lab#per-frame").results[0]
              ?.status === "ok",
        );
      },
      { setUp: reduceMotion },
    );
  },
  ["chromium"],
);
