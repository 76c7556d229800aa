// What a figure costs the page that hosts it.
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { PRESETS } from "../../build/web/experiment/presets.js";
import { launch, open } from "../browser/browsers.js";
import { extremeFigures, strain, TALL } from "../browser/extremes.js";
import {
  blog,
  FOLDER,
  iframeIn,
  SCRIPT,
  snippetsFor,
  untilCharted,
  untilMoving,
} from "../browser/hosts.js";
import { frames } from "../browser/waiting.js";
import { atMost, heading, limit, median, report } from "./report.js";

const COLUMN = "<style>body { width: 700px }</style>";
const SETTLE_MS = 900;
const SMALL = Object.keys(PRESETS).filter((name) => name !== "swarm");
const tag = (preset) => `<timestep-lab preset="${preset}"></timestep-lab>`;
const TWENTY = Array.from({ length: 20 }, (_, index) => tag(SMALL[index % SMALL.length])).join("");
const server = await blog();

/** Runs before the page's own scripts. */
function instrument() {
  const counts = { compiles: 0 };
  const [memories, frameTimes] = [[], []];
  Object.assign(window, { counts, memories, frameTimes });
  const { Module, Instance } = WebAssembly;
  WebAssembly.Module = function counted(bytes) {
    counts.compiles++;
    return new Module(bytes);
  };
  WebAssembly.Instance = function watched(module) {
    const instance = new Instance(module);
    memories.push(new WeakRef(instance.exports.memory));
    return instance;
  };
  const request = requestAnimationFrame;
  window.requestAnimationFrame = (callback) =>
    request((now) => {
      if (!`${callback}`.includes("[native code]")) frameTimes.push(now);
      callback(now);
    });
}

/** Each visit has a context of its own, so nothing is cached or already compiled. */
async function visit(browser, body, measure, { head = SCRIPT, viewport } = {}) {
  const context = await browser.createBrowserContext();
  const page = await open(context, undefined, viewport);
  await page.evaluateOnNewDocument(instrument);
  await page.goto(server.publish(body, COLUMN + head));
  const result = await measure(page);
  if (page.errors.length > 0) throw new Error(page.errors.join("\n"));
  await context.close();
  return result;
}

async function inUse(page) {
  const session = await page.createCDPSession();
  for (let pass = 0; pass < 3; pass++) await session.send("HeapProfiler.collectGarbage");
  const wasm = await page.evaluate(() =>
    memories.flatMap((it) => it.deref()?.buffer.byteLength ?? []),
  );
  return { ...(await page.metrics()), wasm };
}

async function sizes(browser) {
  for (const kind of ["element", "iframe"]) {
    const from = server.requests.length;
    const moving = async (page) => untilMoving(kind === "iframe" ? await iframeIn(page) : page);
    await visit(browser, snippetsFor({ preset: "drift" })[kind], moving, { head: "" });
    const files = server.requests.slice(from).filter((path) => path.startsWith(FOLDER));
    const size = (path) => gzipSync(readFileSync(path.replace(FOLDER, "dist/site/"))).length;
    const bytes = files.reduce((sum, path) => sum + size(path), 0);
    report(
      `${kind}: all that is fetched for a moving frame, gzipped (${bytes} bytes)`,
      bytes / 1000,
      "kB",
      limit(55),
    );
  }
}

/** In the page. A task set while drawing runs once that frame has been handed over. */
function loadAndDraw(src) {
  const { clearRect } = CanvasRenderingContext2D.prototype;
  const script = Object.assign(document.createElement("script"), { src });
  const sinceArrival = () =>
    performance.now() - performance.getEntriesByName(script.src)[0].responseEnd;
  return new Promise((resolve) => {
    CanvasRenderingContext2D.prototype.clearRect = function noted(...area) {
      setTimeout(() => resolve(sinceArrival()));
      clearRect.apply(this, area);
    };
    document.head.append(script);
  });
}

async function firstFrames(browser, name) {
  const measure = async (page) => {
    // The script arrives at a page that is on show, so that starting its process is not counted.
    await sleep(SETTLE_MS);
    return page.evaluate(loadAndDraw, `${FOLDER}timestep-lab.js`);
  };
  const time = async (what, body, budget) => {
    const times = [];
    for (let run = 0; run < 3; run++)
      times.push(await visit(browser, `<p>Text</p>${body}`, measure, { head: "" }));
    report(`${name}: script's arrival to first frame, ${what}`, median(times), "ms", budget);
  };
  for (const preset of ["drift", "spiral", "swarm"])
    await time(preset, tag(preset), atMost({ goal: 100, reached: 79 }));
  await time("with twenty figures to set up", TWENTY, atMost({ reached: 185 }));
}

async function twentyFigures(page) {
  const before = await inUse(page);
  await page.evaluate((html) => {
    document.body.innerHTML = `${html}<div style="height: 30000px"></div>`;
  }, TWENTY);
  await untilCharted(page, "[preset=step-size]");
  await page.$$eval("timestep-lab", (all) =>
    Promise.all(all.map((figure) => figure.seek(Infinity))),
  );
  await page.$$eval("timestep-lab", (all) => all.map((figure) => figure.play()));
  await sleep(2000);
  const { compiles, perFrame, pixels } = await page.evaluate(() => ({
    ...counts,
    perFrame: frameTimes.length / new Set(frameTimes).size,
    pixels: [...document.querySelectorAll("timestep-lab")]
      .flatMap((figure) => [...figure.shadowRoot.querySelectorAll("canvas[aria-label]")])
      .reduce((sum, { width, height }) => sum + width * height, 0),
  }));
  report("twenty figures in view: compiles", compiles, "", limit(1));
  report("twenty figures in view: requestAnimationFrame callbacks a frame", perFrame, "", limit(1));
  const after = await inUse(page);
  const heap = (after.JSHeapUsedSize - before.JSHeapUsedSize) / 20;
  report(
    "largest figure's WebAssembly memory, plus a twentieth of the heap",
    (Math.max(...after.wasm) + heap) / 1e6,
    "MB",
    atMost({ goal: 2, reached: 1.4 }),
  );
  report(
    "canvas pixels besides, for each figure, at 700 px and 1 dppx",
    (4 * pixels) / 20 / 1e6,
    "MB",
  );

  await page.evaluate(() => scrollTo(0, 1e6));
  await sleep(600);
  const { ScriptDuration } = await page.metrics();
  await sleep(1000);
  report(
    "twenty figures off screen: script time in a second",
    1000 * ((await page.metrics()).ScriptDuration - ScriptDuration),
    "ms",
    limit(0),
  );
}

/** Twenty at a time, each in view for long enough to draw and to start its charts. */
async function churn(page, count) {
  for (let made = 0; made < count; made += 20) {
    await page.evaluate((html) => {
      document.body.innerHTML = html;
    }, TWENTY);
    await frames(page, 3);
  }
  await page.evaluate(() => document.body.replaceChildren());
  await sleep(300);
  await page.evaluate(() => {
    frameTimes.length = 0;
  });
  return inUse(page);
}

async function leaks(page) {
  const before = await churn(page, 200);
  const after = await churn(page, 1000);
  const left = (name) => after[name] - before[name];
  const what = "1,000 created and removed:";
  report(
    `${what} WebAssembly instances left`,
    after.wasm.length - before.wasm.length,
    "",
    limit(0),
  );
  report(
    `${what} nodes and listeners left`,
    left("Nodes") + left("JSEventListeners"),
    "",
    limit(0),
  );
  // The optimiser's code grows the heap a little. One figure that stayed would be tens of kB.
  report(`${what} heap growth for each`, left("JSHeapUsedSize") / 1e6, "kB", limit(1));
}

async function extremes(page) {
  const times = [];
  for (const figure of extremeFigures(20, 2)) times.push(await page.evaluate(strain, figure));
  report(
    "settings at their limits, eight charts in view: longest frame",
    Math.max(...times),
    "ms",
    atMost({ goal: 1000, reached: 92 }),
  );
}

heading("A figure in a post");
const chromium = await launch("chromium");
await sizes(chromium);
await visit(chromium, "", twentyFigures, { viewport: { width: 720, height: 12000 } });
await visit(chromium, "", leaks, {
  head: `${SCRIPT}<style>timestep-lab { position: absolute; top: 0; width: 320px }</style>`,
});
await visit(chromium, "", extremes, { viewport: TALL });
await firstFrames(chromium, "Chromium");
await chromium.close();
const firefox = await launch("firefox");
await firstFrames(firefox, "Firefox");
await firefox.close();
server.close();
