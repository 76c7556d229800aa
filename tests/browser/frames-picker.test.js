import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { scratch } from "../node/command.js";
import { BROWSERS, open, suiteBrowser } from "./browsers.js";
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

const browser = suiteBrowser("chromium");

async function openPicker(inBrowser = browser()) {
  const page = await open(inBrowser);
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
  await waitForText(page, ".problem", /less than a millisecond.*as timestamps in s.*See Unit/);
  assert.ok(await page.$("button:disabled"));
  await page.select("label:not([hidden]) > [name=unit]", "s");
  assert.deepEqual(await picked(page), ["Pasted frames", 20, 30]);
});

for (const name of BROWSERS) {
  describe(name, () => {
    const own = name === "chromium" ? browser : suiteBrowser(name);
    test("gzip and UTF-16 are read, and a file that holds no frames offers no setting", async (t) => {
      const page = await openPicker(own());
      const fixture = (file) => readFileSync(`tests/fixtures/frame-files/${file}`, "utf8");
      const packed = gzipSync(fixture("mangohud-frames-us.csv"));
      for (const [file, bytes, expected] of [
        ["log.csv.gz", packed, /60 frames in 1.034 s.*agree with "elapsed"/],
        ["cut.csv.gz", packed.subarray(0, -20), /cut.csv.gz: this gzip file is damaged/],
        [
          "dump.txt",
          Buffer.from(`\ufeff${fixture("android-framestats.txt")}`, "utf16le"),
          /60 frames in 1.034 s.*Android/,
        ],
        [
          "samples.csv",
          fixture("mangohud-samples.csv"),
          /log_interval=0 in MangoHud to log every frame.$/,
        ],
      ]) {
        const path = join(scratch(t), file);
        writeFileSync(path, bytes);
        await (await page.$("[type=file]")).uploadFile(path);
        await waitForText(page, "[role=status]", expected);
      }
      assert.ok(await page.$("button:disabled"));
    });
  });
}
