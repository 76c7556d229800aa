// A lecture hall sends its cards to one collector from one address, while a projector's page watches.
import { once } from "node:events";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { cardFromFragment, cardToJson } from "../../build/web/cards/card.js";
import { BROWSERS, launch, open } from "../browser/browsers.js";
import { waitForText, waitUntilLoaded } from "../browser/compare-page.js";
import { startCollector } from "../node/collecting.js";
import { chatLog } from "../node/made-cards.js";
import { atMost, heading, limit, median, report } from "./report.js";

const VISITORS = 300;
const PAGE_FILES = ["compare.html", "site.css", "compare.css", "gallery.js", "compare.js"];
/** As the page does. */
const ASK_EVERY_MS = 400;

const cardsFor = (count) =>
  chatLog(count)
    .match(/#card=.*/g)
    .map(cardFromFragment);

async function withFolder(work) {
  const folder = mkdtempSync(join(tmpdir(), "timestep-lab-"));
  await work(folder).finally(() => rmSync(folder, { recursive: true }));
}

/** In the page: notes the time at which the gallery's count first reached each number. */
function watchCount() {
  window.shownAt = [];
  const counter = document.querySelector(".segments").lastChild;
  new MutationObserver(() => {
    while (shownAt.length < /\d+/.exec(counter.textContent)[0]) shownAt.push(Date.now());
  }).observe(counter, { childList: true });
}

/** Asks for news without parsing them. Real visitors do that on their own machines, not on this one. */
async function cursorAfter(cursor, page) {
  const [response] = await once(get(new URL(`cards?since=${cursor}`, page)), "response");
  return /"cursor":"(.*?)"/.exec((await text(response)).slice(-100))[1];
}

/** Each visitor loads the page, keeps asking for news as it would, and sends a card. */
async function fillRoom(folder, browser, overMs) {
  const collector = await startCollector(folder);
  const projector = await open(browser, collector.page);
  await waitUntilLoaded(projector);
  await projector.evaluate(watchCount);
  for (const file of Array(VISITORS).fill(PAGE_FILES).flat()) {
    await (await fetch(new URL(file, collector.page))).arrayBuffer();
  }
  let isOpen = true;
  const cards = cardsFor(VISITORS);
  const pages = cards.map(async (_, at) => {
    await sleep((at * ASK_EVERY_MS) / VISITORS);
    for (let cursor = ""; isOpen; await sleep(ASK_EVERY_MS)) {
      cursor = await cursorAfter(cursor, collector.page);
    }
  });
  await sleep(2 * ASK_EVERY_MS);
  const sends = await Promise.all(
    cards.map(async (card, at) => {
      await sleep((at * overMs) / VISITORS);
      const pressedAt = Date.now();
      const { status } = await collector.send(card);
      return { status, pressedAt, waitMs: Date.now() - pressedAt };
    }),
  );
  const taken = sends.filter(({ status }) => status === 201).length;
  await waitForText(projector, ".segments", new RegExp(`Gallery \\(${taken}\\)`));
  const shownAt = await projector.evaluate(() => shownAt);
  isOpen = false;
  await Promise.all([...pages, projector.close()]);
  await collector.stop();
  return {
    lost: VISITORS - Math.min(taken, readdirSync(folder).length),
    waitsMs: sends.map(({ waitMs }) => waitMs),
    lagsMs: shownAt.map((time, at) => time - sends[at].pressedAt),
  };
}

const browser = await launch("chromium");
for (const [when, overMs, goal] of [
  ["within 10 s", 10_000, 1000],
  ["at one moment", 0],
]) {
  heading(`${VISITORS} visitors with the page open send their cards ${when}`);
  await withFolder(async (folder) => {
    const { lost, waitsMs, lagsMs } = await fillRoom(folder, browser, overMs);
    report("Cards refused or lost", lost, "", limit(0));
    report("From the press to the answer, median", median(waitsMs), "ms");
    report("From the press to the projector, median", median(lagsMs), "ms");
    report("  and at worst", Math.max(...lagsMs), "ms", atMost({ goal, reached: goal }));
  });
}
await browser.close();

/** Until a page that opens on the collector lists `count` cards. */
async function secondsToShow(name, collector, count) {
  const browser = await launch(name);
  const start = performance.now();
  const projector = await open(browser, collector.page);
  await waitForText(
    projector,
    ".segments",
    new RegExp(`Gallery \\(${count.toLocaleString("en")}\\)`),
  );
  const seconds = (performance.now() - start) / 1000;
  await browser.close();
  return seconds;
}

heading("A full collector");
await withFolder(async (folder) => {
  const [last, ...cards] = cardsFor(10_000);
  for (const [at, card] of cards.entries())
    writeFileSync(join(folder, `${at}.json`), cardToJson(card));
  const timed = async (what, work, budget) => {
    const start = performance.now();
    const result = await work();
    report(what, (performance.now() - start) / 1000, "s", budget);
    return result;
  };
  const collector = await timed(
    "Starting with 9,999 cards",
    () => startCollector(folder),
    atMost({ goal: 5, reached: 4.3 }),
  );
  await timed("Taking the last one", () => collector.send(last));
  await timed("Handing them all to a new page", collector.cards);
  for (const name of BROWSERS) {
    const seconds = await secondsToShow(name, collector, 10_000);
    report(
      `A projector opening on them in ${name}`,
      seconds,
      "s",
      atMost({ goal: 10, reached: 6.8 }),
    );
  }
  const { status } = await collector.send({ ...last, stepsPerSecond: 1 });
  report("Cards taken past the limit", Number(status !== 507), "", limit(0));
  await collector.stop();
});
