// Uses the playground for SOAK_MINUTES (20): tab switches, resizes and changes of setting.
// It fails on any error, or if memory is not flat.
import { setTimeout as sleep } from "node:timers/promises";
import { PRESETS } from "../../build/web/experiment/presets.js";
import { hide, launch, open, serve } from "../browser/browsers.js";
import { choose, press, scrubTo } from "../browser/playground-page.js";
import { heading, limit, median, report } from "./report.js";

const minutes = Number(process.env.SOAK_MINUTES ?? 20);
const [browser, server] = await Promise.all([launch("chromium"), serve()]);
const page = await open(browser, `${server.url}/index.html`);
const session = await page.createCDPSession();

let turn = 0;
const next = (items) => items[Math.floor(((++turn * 0.618034) % 1) * items.length)];

const ACTIONS = [
  () => choose(page, "What is going wrong?", next(Object.keys(PRESETS))),
  () => page.setViewport({ width: next([360, 800, 1280, 1700]), height: next([700, 1200]) }),
  () => hide(page, () => sleep(700)),
  () => press(page, next(["Cap dt", "Accumulator", "Pause on visibilitychange"])),
  () => press(page, next(["Inject a hitch", "Hide the tab", "Slow motion", "Restart"])),
  () => choose(page, "Scene", next(["fall", "bounce", "spring", "orbit", "jump", "swarm"])),
  () => press(page, "Add a lane"),
  () => scrubTo(page, next([0.1, 0.6, 1])).then(() => press(page, "Play")),
  () =>
    press(page, "Embed")
      .then(() => sleep(300))
      .then(() => press(page, "Close")),
];

/** Always in the same state, so that two readings can be compared. */
async function weigh() {
  await choose(page, "What is going wrong?", "drift");
  await sleep(500);
  await session.send("HeapProfiler.collectGarbage");
  const { usedSize, backingStorageSize = 0 } = await session.send("Runtime.getHeapUsage");
  const { Nodes, JSEventListeners } = await page.metrics();
  return { megabytes: (usedSize + backingStorageSize) / 1e6, Nodes, JSEventListeners };
}

const readings = [];
for (const end = Date.now() + 60_000 * minutes; Date.now() < end; ) {
  for (const action of ACTIONS) {
    await action();
    await sleep(1000);
  }
  readings.push(await weigh());
}

heading(`${minutes} minutes, ${readings.length * ACTIONS.length} actions`);
// The first quarter is warm-up: code is still being compiled, and presets seen for the first time.
const quarter = (index) =>
  readings.slice((index * readings.length) / 4, ((index + 1) * readings.length) / 4);
for (const [key, most] of Object.entries({ megabytes: 1, Nodes: 200, JSEventListeners: 50 })) {
  const [early, late] = [1, 3].map((index) => median(quarter(index).map((it) => it[key])));
  report(
    `${key}: ${Math.round(late)} at the end; growth since the second quarter`,
    late - early,
    "",
    limit(most),
  );
}
report(`errors ${page.errors.slice(0, 3)}`, page.errors.length, "", limit(0));
await browser.close();
server.close();
