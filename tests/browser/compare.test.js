import assert from "node:assert/strict";
import { resolve } from "node:path";
import { describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { csvParse } from "d3-dsv";
import jsQR from "jsqr";
import sirv from "sirv";
import { cardToFragment, cardToJson, framesOf } from "../../build/web/cards/card.js";
import { findCards } from "../../build/web/cards/find.js";
import { finish } from "../../build/web/core/run.js";
import { fromAttributes } from "../../build/web/experiment/attributes.js";
import { attributesInQuery } from "../../build/web/experiment/link.js";
import { cardOf, chatLog, linkTo, recorded } from "../node/made-cards.js";
import { BROWSERS, hide, open, serve, suiteBrowser } from "./browsers.js";
import { drop, ownLink, press, textOf, waitForPlots, waitForText } from "./compare-page.js";
import { violations } from "./violations.js";

const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";
const ada = cardOf(recorded("firefox-240"), { label: "<img src=x onerror=alert(1)>" });
const machinesIn = async (text) => (await finish(findCards(text))).machines;
const names = (page) =>
  page.$$eval(".machine-table tbody button", (all) => all.map((it) => it.textContent));
const tick = (page, name) => page.click(`[aria-label="Select ${name}"]`);

/** The text of the file that a button would save. */
async function savedBy(page, button) {
  await page.evaluate(() => {
    URL.createObjectURL = (blob) => {
      window.saved = blob;
      return "";
    };
    HTMLAnchorElement.prototype.click = () => {};
  });
  await press(page, button);
  return page.evaluate(() => window.saved.text());
}

for (const name of BROWSERS) {
  describe(name, () => {
    const browser = suiteBrowser(name);

    /** Each visit has an origin of its own, so an empty store, on a sub-path under a strict policy. */
    async function visit(context, fragment = "", viewport) {
      const files = sirv("dist", { dev: true });
      const server = await serve((request, response) => {
        response.setHeader("Content-Security-Policy", POLICY);
        files(request, response);
      });
      const page = await open(browser(), `${server.url}/site/compare.html${fragment}`, viewport);
      context.after(async () => {
        await page.close();
        server.close();
        assert.deepEqual(page.errors, []);
      });
      await waitForText(page, ".comparison", /Gallery: /);
      await waitForPlots(page);
      return page;
    }

    test("a link shows its machine, and this one is measured beside it though the tab was hidden", async (t) => {
      const page = await visit(t, cardToFragment(ada));
      assert.match(await textOf(page, ".machine"), /^<img src=x.*Among \d other machines.*240 Hz/s);
      await press(page, "Measure this machine beside it");
      await page.waitForFunction(() => document.querySelector(".measure progress").value > 0.1);
      let returned;
      await hide(page, () => {
        returned = performance.now();
      });
      assert.match(await textOf(page, ".measure [role=status]"), /started again/);
      const link = await ownLink(page);
      assert.ok(performance.now() - returned > 10_000, "all ten seconds are recorded again");
      const [{ stats, verdict, card }] = await machinesIn(link);
      assert.ok(link.length < 2000 && stats.seconds >= 10 && card.stepsPerSecond > 0);
      assert.equal(verdict, "agrees");
      assert.match(await textOf(page, ".difference"), /made 240 frames a second and this machine/);
      await page.reload();
      assert.equal(await ownLink(page), link);
    });

    test("a card's QR code and file hold the same card as its link", async (t) => {
      const page = await visit(t, cardToFragment(ada));
      await press(page, "QR code");
      const { pixels, size } = await page.$eval(".qr", (qr) => {
        const size = 3 * qr.width;
        const pen = new OffscreenCanvas(size, size).getContext("2d");
        pen.imageSmoothingEnabled = false;
        pen.drawImage(qr, 0, 0, size, size);
        const shades = pen.getImageData(0, 0, size, size).data.filter((_, at) => at % 4 === 0);
        return { size, pixels: Array.from(shades, Math.sign).join("") };
      });
      const rgba = Uint8ClampedArray.from(
        { length: 4 * pixels.length },
        (_, at) => 255 * pixels[at >> 2],
      );
      assert.equal(jsQR(rgba, size, size).data, page.url());
      assert.equal(await savedBy(page, "Save as JSON"), cardToJson(ada));
    });

    test("a class's cards load, sort, export and replay", async (t) => {
      const page = await visit(t);
      const log = chatLog(4);
      const odd = { ...ada, label: "=1+1", hash: "0123456789abcdef" };
      await drop(page, {
        "chat.txt": `${log}${log}zed: ${linkTo(ada).slice(0, 400)}`,
        "odd.json": cardToJson(odd),
        "form.csv": `Name;Link\nNew;${linkTo({ ...odd, label: "New", battery: 2 })}`,
      });
      await waitForText(
        page,
        ".importer",
        /Added 6 cards. Merged 4 duplicates.*chat.txt, row 9 \(zed:\)/,
      );
      assert.match(
        await textOf(page, ".machine-table tbody"),
        /^New.*Other version.*=1\+1.*Differs/,
      );
      await press(page, "Refresh (Hz)");
      assert.deepEqual((await names(page)).slice(2, 4), ["Student 2", "Student 4"]);

      const csv = await savedBy(page, "Export CSV");
      assert.ok(
        csvParse(csv.trim()).some((row) => row.name === "'=1+1" && row.verdict === "differs"),
      );
      assert.equal((await machinesIn(csv)).length, 6);
      assert.equal((await machinesIn(await savedBy(page, "Export cards"))).length, 6);

      await tick(page, "Student 2");
      await tick(page, "New");
      await Promise.all([page.waitForNavigation(), press(page, "Replay side by side")]);
      const { lanes } = fromAttributes(attributesInQuery(new URL(page.url()).hash.slice(1)));
      assert.deepEqual(
        lanes.map(({ label }) => label),
        ["Student 2", "New"],
      );
      assert.deepEqual([...lanes[1].frames].slice(0, 2000), [...framesOf(ada)].slice(0, 2000));
    });

    test("cards are kept, renamed, removed and brought back", async (t) => {
      const page = await visit(t);
      await page.$eval("#links", (box, log) => box.setRangeText(log), chatLog(3));
      await press(page, "Add cards");
      await waitForText(page, ".importer", /Added 3/);
      await tick(page, "Student 3");
      await press(page, "Remove");
      assert.deepEqual(await names(page), ["Student 2", "Student 1"]);
      await press(page, "Undo");
      await tick(page, "Student 1");
      await press(page, "Remove");
      await press(page, "Student 2");
      await page.locator("[name=label]").fill("Bo");
      await waitForText(page, ".machine-table", /Bo/);
      const second = await open(browser(), page.url());
      t.after(() => second.close());
      await waitForText(second, ".comparison", /Collected \(2\).*Bo/);
      assert.deepEqual((await names(second)).slice(0, 2), ["Student 3", "Bo"]);
    });

    test("a cut-off link says so, and the page still works", async (t) => {
      const page = await visit(t, cardToFragment(ada).slice(0, 500));
      assert.match(await textOf(page, "#trouble"), /cut off or altered/);
    });

    test("the page and its gallery open from a file", async () => {
      const url = pathToFileURL(resolve("dist/site/compare.html"));
      const page = await open(browser(), url + cardToFragment(ada));
      await waitForText(page, ".comparison", /Gallery: samples recorded in headless test browsers/);
      await waitForPlots(page);
      assert.deepEqual([page.errors, await textOf(page, "#trouble")], [[], ""]);
      await page.close();
    });

    test("a plot's axis grows to hold a card that is added", async (t) => {
      const page = await visit(t);
      const spreadPlot = async () => {
        const plot = await page.waitForSelector(
          ".plots .chart:nth-child(3) [aria-label*='140 at']",
        );
        await page.waitForFunction((it) => / at 240/.test(it.ariaLabel), {}, plot);
        return plot.evaluate((it) => it.toDataURL());
      };
      const uneven = Array.from({ length: 200 }, (_, at) => (at % 4 ? 50 : 190));
      await drop(page, { "card.json": cardToJson(cardOf(uneven)) });
      const added = await spreadPlot();
      await page.reload();
      assert.ok(added === (await spreadPlot()), "it differs from the same plot drawn afresh");
    });

    test("a phone needs no sideways scrolling, and axe finds nothing in light or dark", async (t) => {
      const page = await visit(t, cardToFragment({ ...ada, label: "W".repeat(60) }), {
        width: 360,
        height: 700,
      });
      await drop(page, { "chat.txt": `${chatLog(2)}#card=1` });
      await waitForText(page, ".importer", /Added 2/);
      await press(page, "QR code");
      for (const scheme of ["light", "dark"]) {
        await page.$eval(
          "html",
          (it, colorScheme) => void Object.assign(it.style, { colorScheme }),
          scheme,
        );
        assert.deepEqual(await violations(page, null, { preload: false }), []);
      }
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    });
  });
}
