// The compare page with a collector, which always listens on loopback.
import assert from "node:assert/strict";
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { cardFromFragment } from "../../build/web/cards/card.js";
import { galleryToScript } from "../../build/web/cards/gallery.js";
import { startCollector, storedIn } from "../node/collecting.js";
import { scratch } from "../node/command.js";
import { cardOf, recorded } from "../node/made-cards.js";
import { INSECURE_HOST } from "./browsers.js";
import {
  hostSite,
  keepAsOwn,
  openCompare,
  ownLink,
  press,
  textOf,
  typeLabel,
  waitForNames,
  waitForText,
} from "./compare-page.js";
import { inEachEngine } from "./hosts.js";
import { violations } from "./violations.js";
import { eventually, until } from "./waiting.js";

/** What a browser logs when the collector is down or refuses. */
const FAILED_REQUEST = /Failed to load resource|Cross-Origin Request Blocked/;

const ada = cardOf(recorded("firefox-144"), { label: "Ada" });
const bo = cardOf(recorded("firefox-default"), { label: "Bo" });
const labelsIn = (folder) => storedIn(folder).map(({ label }) => label);

/** A collector outlives its test's pages, which would log an error if it went while they asked. */
const collectors = [];
after(() => Promise.all(collectors.map(({ stop }) => stop())));
async function collecting(...args) {
  collectors.push(await startCollector(...args));
  return collectors.at(-1);
}

inEachEngine((visit, browser) => {
  // WebKit's driver has one tab, and no way to give loopback another name.
  if (browser !== "webkit") {
    test("over plain HTTP a visitor measures and sends, and the projector's page shows it", async (t) => {
      const folder = scratch(t);
      const { page: address, port } = await collecting(folder);
      const projector = await openCompare(t, visit, address);
      const page = await openCompare(t, visit, address.replace("127.0.0.1", INSECURE_HOST));
      assert.equal(await page.evaluate(() => isSecureContext), false);
      await press(page, "Invite by QR code");
      await page.waitForSelector(".invitation .qr");
      await press(page, "Measure this machine");
      await ownLink(page);
      await typeLabel(page, "Ada");
      assert.deepEqual(labelsIn(folder), []);
      await press(page, `Send this card to ${INSECURE_HOST}:${port}`);
      await waitForText(page, ".send", /It is in the gallery/);
      assert.deepEqual(labelsIn(folder), ["Ada"]);
      await waitForText(page, ".invitation", /1 machine so far.*Latest: Ada/);
      await waitForNames(projector, "Ada");
      await press(page, "Copy link");
      await waitForText(page, ".machine footer", /Copied/);
    });
  }

  test("cards come and go without taking the focus, and only the sender's can be sent", async (t) => {
    const folder = scratch(t);
    const { page: address, send } = await collecting(folder);
    const page = await openCompare(t, visit, address);
    assert.match(await textOf(page, "body > footer"), /sends a card there only when you press/);
    await send(ada);
    await waitForNames(page, "Ada");
    await page.$eval("[title=Ada]", (name) => name.focus());
    await send(bo);
    await waitForNames(page, "Bo", "Ada");
    await page.keyboard.press("Enter");
    await waitForText(page, ".machine h2", /AdaGallery/);
    assert.equal(await page.$$eval(".send, [name=label]", (all) => all.length), 0);
    rmSync(join(folder, readdirSync(folder)[0]));
    await waitForNames(page, "Bo");
    await until(page, () => !document.querySelector(".machine"));
  });

  test("a card that could not be sent is kept and sent again, and its label corrected", async (t) => {
    const folder = scratch(t);
    const first = await collecting(folder);
    const viewport = { width: 360, height: 700 };
    const page = await openCompare(t, visit, first.page, { viewport, expected: FAILED_REQUEST });
    await keepAsOwn(page, ada);
    await first.stop();
    await press(page, "Send this card");
    await waitForText(page, ".send", /could not be reached. The card is kept here/);
    await waitForText(page, ".comparison", /No new cards are coming from 127/);
    if (browser !== "webkit")
      assert.deepEqual(await violations(page, null, { preload: false }), []);
    assert.ok(await page.evaluate(() => document.body.scrollWidth <= document.body.clientWidth));

    const second = await collecting(folder, "--port", first.port);
    await press(page, "Send this card");
    await waitForText(page, ".send", /Send again to 127.*It is in the gallery/);
    assert.doesNotMatch(await textOf(page, ".comparison"), /No new cards/);
    await page.reload();
    await waitForText(page, ".send", /Send again to 127.*It is in the gallery/);
    await typeLabel(page, "Ada's phone");
    await waitForText(page, ".machine h2", /Ada's phone/);
    await press(page, "Send the new label");
    await eventually(second.cards, (cards) => cards[0]?.label === "Ada's phone");
    await eventually(() => readdirSync(folder).length === 1);
  });

  test("a static site's gallery names a collector elsewhere, which gets no label", async (t) => {
    const folder = scratch(t);
    let collector;
    const gallery = () => galleryToScript({ title: "Readers", collector: collector.page }, [bo]);
    const { address } = await hostSite(t, { gallery });
    collector = await collecting(folder);
    const page = await openCompare(t, visit, address, { expected: FAILED_REQUEST });
    await waitForText(page, ".comparison", /start it with --site http:\/\/127/);

    collector = await collecting(folder, "--no-labels", "--site", address);
    await keepAsOwn(page, ada);
    await waitForText(page, ".send", /but no label/);
    await page.waitForSelector(".machine footer [name=label]");
    await page.evaluate(() => {
      const { fetch } = window;
      window.fetch = (url, request) => {
        window.sent = request.body ?? window.sent;
        return fetch(url, request);
      };
    });
    await press(page, `Send this card to 127.0.0.1:${collector.port}`);
    await waitForText(page, ".send", /Send again to 127.*It is in the gallery/);
    const { card } = JSON.parse(await page.evaluate(() => window.sent));
    assert.deepEqual([cardFromFragment(card).label, labelsIn(folder)], ["", [""]]);
    await collector.send({ ...bo, label: "" });
    await collector.send({ ...bo, stepsPerSecond: 1 });
    await press(page, "Gallery (3)");
    await waitForNames(page, "Firefox on Linux", "Firefox on Linux", "Bo");
  });
});
