// Records the sample gallery again in the test browsers:
//   make modules && node tests/browser/record-gallery.js
import { writeFile } from "node:fs/promises";
import { findCards } from "../../build/web/cards/find.js";
import { galleryToScript } from "../../build/web/cards/gallery.js";
import { finish } from "../../build/web/core/run.js";
import { launch, open, serve } from "./browsers.js";
import { ownLink, press } from "./compare-page.js";

const TITLE =
  "samples recorded in headless test browsers on one Linux computer, with a software timer for a screen.";

const keepBusy = () => {
  const work = () => {
    for (const end = performance.now() + 20; performance.now() < end; );
    requestAnimationFrame(work);
  };
  work();
};

const SAMPLES = [
  ["Test Chromium", "chromium"],
  ["Test Chromium, 20 ms of work a frame", "chromium", {}, keepBusy],
  ["Test Firefox, resisting fingerprinting", "firefox", { "privacy.resistFingerprinting": true }],
  ...[30, 144, 240].map((hz) => [
    `Test Firefox, timer at ${hz} Hz`,
    "firefox",
    { "layout.frame_rate": hz },
  ]),
];

const server = await serve();
const cards = [];
for (const [label, name, prefs, disturb] of SAMPLES) {
  const browser = await launch(name, prefs);
  const page = await open(browser, `${server.url}/compare.html`);
  await press(page, "Measure this machine");
  if (disturb) await page.evaluate(disturb);
  const { machines } = await finish(findCards(await ownLink(page)));
  cards.push({ ...machines[0].card, label });
  await browser.close();
}
server.close();
await writeFile("web/pages/gallery.js", galleryToScript({ title: TITLE, isSample: true }, cards));
