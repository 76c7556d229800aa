// The guide and the playground for everyone: axe, phones, dark mode, reduced motion, keyboards.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { launch, open, serve } from "./browsers.js";
import { control, numbers, waitForDescription } from "./playground-page.js";
import { violations } from "./violations.js";
import { frames, until } from "./waiting.js";

let browser;
let server;
before(async () => {
  [browser, server] = await Promise.all([launch("chromium"), serve()]);
});
after(() => Promise.all([browser.close(), server.close()]));

async function visit(
  t,
  path,
  { width = 1280, scheme = "light", motion = "no-preference", density = 1 } = {},
) {
  const page = await open(browser, undefined, { width, height: 800, deviceScaleFactor: density });
  await page.emulateMediaFeatures([
    { name: "prefers-color-scheme", value: scheme },
    { name: "prefers-reduced-motion", value: motion },
  ]);
  await page.goto(`${server.url}/${path}`);
  t.after(() => page.close());
  return page;
}

const overflow = (page) => page.evaluate(() => document.documentElement.scrollWidth - innerWidth);

for (const look of [
  { width: 1440, scheme: "light" },
  { width: 360, scheme: "dark" },
]) {
  test(`the playground, all unfolded, at ${look.width} px in ${look.scheme}`, async (t) => {
    const page = await visit(t, "index.html#v=1&preset=jump&loop=paced", look);
    await page.$$eval("details", (all) => all.map((it) => Object.assign(it, { open: true })));
    await page.waitForSelector(".tables table");
    assert.deepEqual(await violations(page), []);
    assert.equal(await overflow(page), 0);
    assert.deepEqual(page.errors, []);
  });
}

test("figures have their text alternatives before they are scrolled to", async (t) => {
  const page = await visit(t, "guide.html");
  await page.waitForSelector("#swarm >>> canvas[aria-label]");
  assert.deepEqual(await violations(page), []);
});

test("reduced motion starts paused at the end, and a keyboard can play and set it", async (t) => {
  const page = await visit(t, "index.html#v=1&preset=energy", { motion: "reduce" });
  await frames(page, 30);
  const atEnd = await numbers(page, ({ Frames }) => Frames[0] > 0);
  assert.deepEqual(atEnd.Frames, [300, 300, 300]);
  const play = await control(page, "Play");
  for (let presses = 0; !(await play.evaluate((it) => it.matches(":focus"))); presses++) {
    assert.ok(presses < 12);
    await page.keyboard.press("Tab");
  }
  await page.keyboard.press("Enter");
  await numbers(page, ({ Frames }) => Frames[0] > 0 && Frames[0] < 300);
  await page.$eval(".playing", (host) => host.shadowRoot.querySelector(".fields input").focus());
  await page.keyboard.press("End");
  await until(page, () => location.hash === "#v=1&preset=energy&fps=240");
});

test("canvases have a pixel for each of a dense screen's", async (t) => {
  const page = await visit(t, "index.html", { density: 2 });
  await waitForDescription(page, /^Drift/);
  const ratios = await page.$eval(".playing", (host) =>
    [...host.shadowRoot.querySelectorAll("canvas[aria-label]")]
      .slice(0, 2)
      .map((it) => it.width / it.clientWidth),
  );
  assert.deepEqual(ratios.map(Math.round), [2, 2]);
});

test("the real spiral stops by itself, with a measured cost", async (t) => {
  const page = await visit(t, "index.html#v=1&preset=spiral");
  await (await control(page, "Try it for real")).click();
  await waitForDescription(page, /This machine, \d\d\.\d ms a step: from/);
  await control(page, "Try it for real");
  assert.deepEqual(page.errors, []);
});

test("without WebAssembly SIMD there is a plain message", async (t) => {
  const page = await visit(t, "icon.svg");
  await page.evaluateOnNewDocument(() => {
    WebAssembly.Module = class {
      constructor() {
        throw new WebAssembly.CompileError("invalid value type 's128'");
      }
    };
  });
  await page.goto(`${server.url}/index.html`);
  await until(page, () =>
    /needs WebAssembly with SIMD/.test(document.querySelector("main").textContent),
  );
});
