import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { build } from "esbuild";
import { launch, open } from "./browsers.js";
import { press, waitForText } from "./compare-page.js";

const { outputFiles } = await build({
  stdin: {
    contents: `import { framesPicker } from "./web/pages/playground/frames-picker.ts";
      document.body.append(framesPicker((frames, label) => { window.picked = [label, ...frames]; }));`,
    resolveDir: ".",
  },
  bundle: true,
  write: false,
  loader: { ".wasm": "binary" },
});

let browser;
before(async () => {
  browser = await launch("chromium");
});
after(() => browser.close());

async function openPicker() {
  const page = await open(browser);
  await page.addScriptTag({ content: outputFiles[0].text });
  return page;
}

async function picked(page) {
  await press(page, "Use these frames");
  return page.evaluate(() => window.picked);
}

test("a capture's longest stream is taken, and another can be chosen", async () => {
  const page = await openPicker();
  await (await page.$("[type=file]")).uploadFile("tests/fixtures/captures/presentmon-1.csv");
  await waitForText(page, "[role=status]", /24 frames.*longest of 3 streams.*under Stream/);
  await page.select("[name=stream]", "2");
  await waitForText(page, "[role=status]", /8 frames/);
  assert.deepEqual(await picked(page), ["dwm.exe", ...new Array(8).fill(16.667)]);
});

test("absurd pasted numbers are refused until the setting that is named is changed", async () => {
  const page = await openPicker();
  await page.type("textarea", "0 0.02 0.05");
  await waitForText(page, ".problem", /less than a millisecond.*See Kind and Unit/);
  assert.ok(await page.$("button:disabled"));
  await page.select("label:not([hidden]) > [name=unit]", "s");
  assert.deepEqual(await picked(page), ["Pasted frames", 20, 30]);
});
