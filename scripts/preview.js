// Redraws web/pages/preview.png, the picture that a shared link shows, from a real figure.
// It is tracked, so that a build needs no browser. Run `make dist && node scripts/preview.js`.
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { PREVIEW, SITE_NAME } from "./pages.js";

/** The picture is laid out small and magnified, so that its labels can be read in a thumbnail. */
const ZOOM = 1.5;

const CARD = `<!doctype html>
<style>
  body { display: grid; grid-template: 100% / 270px 1fr; gap: 20px; align-items: center;
    box-sizing: border-box; height: 100vh; margin: 0; padding: 24px 20px 24px 36px;
    background: #15181d; color: #e8ebf0; font: 18px / 1.35 Inter, system-ui, sans-serif }
  h1 { margin: 0; font-size: 36px; letter-spacing: -0.03em }
  p { color: #a0a9b8 }
  timestep-lab { height: 100% }
</style>
<div>
  <h1>${SITE_NAME}</h1>
  <p>See, measure and fix why a game behaves differently at another frame rate.</p>
</div>
<timestep-lab lanes="fps:30; fps:60; fps:144; fps:240" controls="none" theme="dark"></timestep-lab>`;

/** @type {{ launch(name: string): Promise<import("puppeteer-core").Browser> }} */
const { launch } = await import(pathToFileURL(resolve("tests/browser/browsers.js")).href);
const browser = await launch("chromium");
const page = await browser.newPage();
const [width, height] = [PREVIEW.width / ZOOM, PREVIEW.height / ZOOM];
await page.setViewport({ width, height, deviceScaleFactor: ZOOM });
await page.setContent(CARD);
await page.addScriptTag({ path: "dist/site/timestep-lab.js" });
await page.evaluate('document.querySelector("timestep-lab").seek(Infinity)');
// The figure has settled when two pictures in a row are the same.
const picture = () => page.screenshot({ encoding: "base64" });
for (let last = ""; last !== (await picture()); ) last = await picture();
await page.screenshot({ path: `web/pages/${PREVIEW.file}` });
await browser.close();
