// The compare page with no collector.
import assert from "node:assert/strict";
import { resolve } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { csvParse } from "d3-dsv";
import jsQR from "jsqr";
import { cardToFragment, cardToJson, framesOf } from "../../build/web/cards/card.js";
import { findCards } from "../../build/web/cards/find.js";
import { finish } from "../../build/web/core/run.js";
import { fromAttributes } from "../../build/web/experiment/attributes.js";
import { attributesInQuery } from "../../build/web/experiment/link.js";
import { cardOf, chatLog, linkTo, recorded } from "../node/made-cards.js";
import { hide } from "./browsers.js";
import {
  drop,
  hostSite,
  keepAsOwn,
  names,
  openCompare,
  ownLink,
  press,
  savedBy,
  textOf,
  typeLabel,
  waitForNames,
  waitForPlots,
  waitForText,
  waitUntilLoaded,
} from "./compare-page.js";
import { inEachEngine } from "./hosts.js";
import { violations } from "./violations.js";
import { eventually, until } from "./waiting.js";

const PHONE = { width: 360, height: 700 };
const ada = cardOf(recorded("firefox-240"), { label: "<img src=x onerror=alert(1)>" });
const bo = cardOf(recorded("firefox-default"), { label: "Bo" });
const machinesIn = async (text) => (await finish(findCards(text))).machines;
const labelsIn = async (text) => (await machinesIn(text)).map(({ card }) => card.label);
const hrefOf = (page) => page.evaluate(() => location.href);
const waitForFocus = (page, name) =>
  until(
    page,
    (it) => (document.activeElement.ariaLabel ?? document.activeElement.textContent) === it,
    name,
  );

inEachEngine((visit, browser) => {
  /** WebKit's driver has one tab, which cannot be hidden. */
  const hasTabs = browser !== "webkit";

  async function openPage(t, fragment = "", viewport) {
    const { address, requests } = await hostSite(t);
    const page = await openCompare(t, visit, address + fragment, { viewport });
    await waitForPlots(page);
    return Object.assign(page, { address, requests });
  }

  test("a link shows its machine, and this one is measured beside it, with nothing sent", async (t) => {
    const page = await openPage(t, cardToFragment(ada));
    assert.match(await textOf(page, ".machine"), /^<img src=x.*Among \d other machines.*240 Hz/s);
    let start = performance.now();
    await press(page, "Measure this machine beside it");
    if (hasTabs) {
      await until(page, () => document.querySelector(".measure progress").value > 0.1);
      await hide(page, () => {
        start = performance.now();
      });
      await waitForText(page, ".measure [role=status]", /started again/);
    }
    const link = await ownLink(page);
    assert.ok(performance.now() - start > 10_000, "all ten seconds follow a hidden tab's return");
    const [{ stats, verdict, card }] = await machinesIn(link);
    assert.ok(link.length < 2000 && stats.seconds >= 10 && card.stepsPerSecond > 0);
    assert.equal(verdict, "agrees");
    assert.match(await textOf(page, ".difference"), /made 240 frames a second and this machine/);
    await page.reload();
    assert.equal(await ownLink(page), link);
    assert.match(await textOf(page, "body > footer"), /Nothing is sent anywhere/);
    assert.doesNotMatch(await textOf(page, "main"), /Send/);
    for (const request of page.requests)
      assert.match(request, /^GET \/[\w/-]+\.(html|css|js|svg|ico)$/);
  });

  test("a card's QR code and file hold the same card as its link", async (t) => {
    const page = await openPage(t, cardToFragment(ada));
    await press(page, "QR code");
    await page.waitForSelector(".qr");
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
    assert.equal(jsQR(rgba, size, size).data, await hrefOf(page));
    assert.equal(await savedBy(page, "Save as JSON"), cardToJson(ada));
  });

  test("a class's cards load, sort, export and replay", async (t) => {
    const page = await openPage(t);
    const log = chatLog(4);
    const odd = { ...ada, label: "=1+1", hash: "0123456789abcdef" };
    const newer = { ...odd, label: "New", battery: 2 };
    await drop(page, {
      "chat.txt": `${log}${log}zed: ${linkTo(bo).slice(0, 400)}`,
      "odd.json": cardToJson(odd),
      "form.csv": [...Buffer.from(`\ufeffName;Link\nNew;${linkTo(newer)}`, "utf16le")],
    });
    const report = /Added 6 cards. Merged 4 duplicates.*chat.txt, row 9 \(zed, labelled "Bo"\)/;
    await waitForText(page, ".importer", report);
    assert.match(await textOf(page, ".machine-table tbody"), /^New.*Other version.*=1\+1.*Differs/);
    await press(page, "Add cards");
    await press(page, "Refresh (Hz)");
    await page.waitForSelector("[aria-sort]");
    assert.deepEqual((await names(page)).slice(2, 4), ["Student 2", "Student 4"]);
    assert.match(await textOf(page, ".importer"), report, "an empty box leaves the report");

    const csv = await savedBy(page, "Export CSV");
    assert.ok(
      csvParse(csv.trim()).some((row) => row.name === "'=1+1" && row.verdict === "differs"),
    );
    assert.equal((await machinesIn(csv)).length, 6);

    await press(page, "Select Student 2");
    await press(page, "Select New");
    await press(page, "Replay side by side");
    const href = await eventually(
      () => hrefOf(page).catch(() => ""),
      (it) => it.includes("index.html"),
    );
    const { lanes } = fromAttributes(attributesInQuery(new URL(href).hash.slice(1)));
    assert.deepEqual(
      lanes.map(({ label }) => label),
      ["Student 2", "New"],
    );
    assert.deepEqual([...lanes[1].frames].slice(0, 2000), [...framesOf(ada)].slice(0, 2000));
  });

  test("after a reload the same cards are listed, and no export has the samples", async (t) => {
    const page = await openPage(t);
    await page.$eval("#links", (box, log) => box.setRangeText(log), chatLog(2));
    await press(page, "Add cards");
    await waitForText(page, ".importer", /Added 2/);
    await page.reload();
    await waitUntilLoaded(page);
    await waitForNames(page, "Student 2", "Student 1");
    await press(page, "All (8)");
    await waitForText(page, ".machine-table", /Sample/);
    for (const button of ["Export cards", "Export CSV"]) {
      assert.deepEqual(await labelsIn(await savedBy(page, button)), ["Student 2", "Student 1"]);
    }
  });

  test("a corrected label wins unless the old one was typed here, and the page says which", async (t) => {
    const page = await openPage(t, cardToFragment({ ...bo, label: "Boo" }));
    await drop(page, { "chat.txt": linkTo(bo) });
    await waitForText(page, ".importer", /"Boo" is now labelled "Bo"/);
    await page.reload();
    await waitUntilLoaded(page);
    assert.equal((await names(page))[0], "Bo", "the first link must not put its label back");
    await press(page, "Bo");
    await page.waitForSelector("[name=label]");
    await typeLabel(page, "Bo's phone");
    await waitForText(page, ".machine-table", /Bo's phone/);
    await page.evaluate((hash) => void Object.assign(location, { hash }), cardToFragment(bo));
    await waitForText(page, "#notice", /"Bo's phone" was typed here, so it was kept over "Bo"/);
    assert.equal((await names(page))[0], "Bo's phone");
  });

  test("a label that release 0.1.0 stored with this machine's card counts as typed here", async (t) => {
    const page = await openPage(t);
    await keepAsOwn(page, bo);
    await drop(page, { "chat.txt": linkTo({ ...bo, label: "Eve" }) });
    await waitForText(page, ".importer", /"Bo" was typed here/);
  });

  if (hasTabs) {
    test("tabs see each other's cards, labels and removals", async (t) => {
      const older = await openPage(t);
      const newer = await openCompare(
        t,
        visit,
        older.address + cardToFragment({ ...bo, label: "" }),
      );
      await typeLabel(newer, "Typed");
      await waitForText(older, ".machine-table", /Typed/);
      await older.bringToFront();
      await drop(older, { "chat.txt": `${linkTo({ ...bo, label: "" })}\n${chatLog(2)}` });
      await waitForNames(newer, "Student 2", "Student 1", "Typed");
      await press(older, "Remove Typed");
      await waitForNames(newer, "Student 2", "Student 1");
      await newer.bringToFront();
      await newer.reload();
      await waitUntilLoaded(newer);
      assert.deepEqual(await labelsIn(await savedBy(newer, "Export cards")), [
        "Student 2",
        "Student 1",
      ]);
    });
  }

  test("a page that has not heard of a change still writes nothing stale", async (t) => {
    const page = await openPage(t);
    await drop(page, { "chat.txt": `${linkTo(bo)}\n${chatLog(2)}` });
    await waitForText(page, ".importer", /Added 3/);
    await press(page, "Student 1");
    // A second copy of the page in a frame shares the store, and is kept from telling this one.
    await page.evaluate(() => {
      document.body.append(Object.assign(document.createElement("iframe"), { src: location.href }));
    });
    await until(page, () => frames[0]?.document.querySelector("[aria-label='Remove Bo']"));
    await page.evaluate(() => {
      frames[0].BroadcastChannel.prototype.postMessage = () => {};
      frames[0].document.querySelector("[aria-label='Remove Student 1']").click();
      frames[0].document.querySelector("[title=Bo]").click();
      const label = frames[0].document.querySelector("[name=label]");
      Object.assign(label, { value: "Typed" }).dispatchEvent(new Event("input"));
    });
    await until(page, () => frames[0].document.querySelector("[title=Typed]"));
    await typeLabel(page, "x");
    await drop(page, { "chat.txt": linkTo(bo) });
    await waitForText(page, ".importer", /"Typed" was typed here/);
    await page.reload();
    await waitUntilLoaded(page);
    assert.deepEqual(await names(page), ["Student 2", "Typed"]);
  });

  test("a browser that stores nothing says so, and its cards still work", async (t) => {
    const page = await openPage(t, cardToFragment(bo));
    await page.evaluate(() => {
      IDBObjectStore.prototype.put = () => {
        throw new DOMException("full", "QuotaExceededError");
      };
    });
    await drop(page, { "chat.txt": chatLog(1) });
    await waitForText(page, "#trouble", /not keeping cards/);
    await typeLabel(page, "Typed");
    await waitForNames(page, "Student 1", "Typed");
  });

  test("a keyboard opens, closes, removes and restores a card without losing its place", async (t) => {
    const page = await openPage(t, "", PHONE);
    await drop(page, { "chat.txt": chatLog(60) });
    await waitForText(page, ".importer", /Added 60/);
    await page.$eval("[title='Student 20']", (name) => name.focus());
    await page.keyboard.press("Enter");
    await waitForFocus(page, "Student 20Shared card");
    const top = await page.$eval(".machine h2", (it) => it.getBoundingClientRect().top);
    assert.ok(top >= 0 && top < 100, `the heading is at ${top} px`);
    for (const [key, focus] of [
      ["Tab", "Close"],
      ["Enter", "Student 20"],
      ["Tab", "Remove Student 20"],
      ["Enter", "Undo removing Student 20"],
      ["Enter", "Student 20"],
    ]) {
      await page.keyboard.press(key);
      await waitForFocus(page, focus);
      assert.equal((await names(page)).includes("Student 20"), !focus.startsWith("Undo"));
    }
    await press(page, "Select every machine");
    await press(page, "Remove ticked");
    await waitForNames(page);
    await press(page, "Undo removing 60 cards");
    await waitForFocus(page, "Student 60");
  });

  test("a cut-off link says so, and the page still works", async (t) => {
    const page = await openPage(t, cardToFragment(ada).slice(0, 500));
    assert.match(await textOf(page, "#trouble"), /cut off or altered/);
  });

  test("the page and its gallery open from a file", async (t) => {
    const address = pathToFileURL(resolve("dist/site/compare.html")) + cardToFragment(ada);
    const page = await openCompare(t, visit, address);
    await waitForText(page, ".comparison", /Gallery: samples recorded in headless test browsers/);
    await waitForPlots(page);
    assert.equal(await textOf(page, "#trouble"), "");
  });

  test("a plot's axis grows to hold a card that is added", async (t) => {
    const page = await openPage(t);
    const spreadPlot = async () => {
      const plot = ".plots .chart:nth-child(3) [aria-label*='140 at'][aria-label*=' at 240']";
      await page.waitForSelector(plot);
      return page.$eval(plot, (it) => it.toDataURL());
    };
    const uneven = Array.from({ length: 200 }, (_, at) => (at % 4 ? 50 : 190));
    await drop(page, { "card.json": cardToJson(cardOf(uneven)) });
    const added = await spreadPlot();
    await page.reload();
    assert.ok(added === (await spreadPlot()), "it differs from the same plot drawn afresh");
  });

  test("a stall flattens neither its card's plot nor the other machines' drifts", async (t) => {
    const frames = [...recorded("firefox-default")].toSpliced(200, 120, 2000);
    const page = await openPage(t, cardToFragment(cardOf(frames)));
    await waitForText(page, ".machine", /runs off the top for a stall of 2 s/);
    const plot = ".plots .chart:nth-child(2) [aria-label*='off the scale']";
    await page.waitForSelector(plot);
    // The stall's own drifts are −20 m and +157 m. The samples' are all within 2 m.
    const described = await page.$eval(plot, (it) => it.ariaLabel);
    for (const [, size] of described.matchAll(/([\d.]+) at/g)) assert.ok(size < 3, described);
  });

  test("on a phone the names stay in view, nothing else scrolls sideways, and axe finds nothing", async (t) => {
    const page = await openPage(t, cardToFragment({ ...ada, label: "W".repeat(60) }), PHONE);
    await drop(page, { "chat.txt": `${chatLog(2)}#card=1\n${linkTo(ada)}` });
    await waitForText(page, ".importer", /Added 2/);
    await press(page, "QR code");
    await press(page, "Remove Student 1");
    await waitForText(page, ".machine-table", /Removed Student 1/);
    const [left, right] = await page.$eval(".comparison .scroller", (scroller) => {
      scroller.scrollLeft = scroller.scrollWidth;
      const { left, right } = scroller.querySelector("tbody th").getBoundingClientRect();
      return [left, right];
    });
    assert.ok(left >= 0 && right < 0.6 * PHONE.width, `the names span ${left} to ${right} px`);
    for (const scheme of browser === "webkit" ? [] : ["light", "dark"]) {
      await page.$eval(
        "html",
        (it, colorScheme) => void Object.assign(it.style, { colorScheme }),
        scheme,
      );
      assert.deepEqual(await violations(page, null, { preload: false }), []);
    }
    assert.ok(await page.evaluate(() => document.body.scrollWidth <= document.body.clientWidth));
  });
});
