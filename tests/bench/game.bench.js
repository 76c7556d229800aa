// game.html from file://: how soon each sample's fault is shown, and its cure is running.
import { pathToFileURL } from "node:url";
import { launch, open } from "../browser/browsers.js";
import { atMost, report } from "./report.js";

const browser = await launch("chromium");
try {
  for (const id of ["paddle", "platformer", "shooter", "racer"]) {
    const page = await open(browser, `${pathToFileURL("dist/site/game.html")}#${id}`);
    await page.waitForSelector(".finding");
    const foundMs = await page.evaluate(() => performance.now());
    const curedMs = await page.evaluate(async () => {
      const frames = () => [...document.querySelectorAll(".screen iframe")];
      const [old, startMs] = [frames(), performance.now()];
      document.querySelector(".finding .primary").click();
      // A lane's old page is removed once its new one has drawn.
      while (old.some((it) => it.isConnected)) await new Promise(requestAnimationFrame);
      return performance.now() - startMs;
    });
    report(
      `${id}: from opening the page to its finding`,
      foundMs,
      "ms",
      atMost({ goal: 5000, reached: 2500 }),
    );
    report(
      `${id}: from Apply to running lanes`,
      curedMs,
      "ms",
      atMost({ goal: 1000, reached: 400 }),
    );
    await page.close();
  }
} finally {
  await browser.close();
}
