// Thousands of cards, dropped on the compare page as one chat log and given to the command.
import { execFileSync } from "node:child_process";
import { BROWSERS, launch, open, serve } from "../browser/browsers.js";
import { waitForPlots } from "../browser/compare-page.js";
import { cardOf, chatLog, linkTo, recorded } from "../node/made-cards.js";
import { atMost, heading, limit, medianMs, report } from "./report.js";

const BUDGETS = [
  { cards: 1000, goal: 1, reached: 0.76 },
  { cards: 10_000, goal: 10, reached: 5.6 },
];
const logs = new Map(BUDGETS.map(({ cards }) => [cards, chatLog(cards)]));

/** From the drop until the page reports, which it does once its plots are drawn. */
async function dropAndTime(cards) {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([window.log], "chat.txt"));
  const status = document.querySelector(".importer [role=status]");
  const start = performance.now();
  dispatchEvent(new DragEvent("drop", { dataTransfer }));
  let [last, stallMs, seconds] = [start, 0, 0];
  // Storing the cards goes on after that, and could also stall the page.
  while (!seconds || last - start < 1000 * seconds + 1000) {
    await new Promise(requestAnimationFrame);
    [stallMs, last] = [Math.max(stallMs, performance.now() - last), performance.now()];
    if (!seconds && status.textContent) seconds = (last - start) / 1000;
  }
  if (status.textContent !== `Added ${cards.toLocaleString("en")} cards.`)
    throw new Error(status.textContent);
  return { seconds, stallMs };
}

for (const name of BROWSERS) {
  heading(`The compare page in ${name}`);
  const browser = await launch(name);
  for (const { cards, ...seconds } of BUDGETS) {
    const server = await serve();
    const page = await open(browser, `${server.url}/compare.html`);
    await waitForPlots(page);
    await page.evaluate((log) => void Object.assign(window, { log }), logs.get(cards));
    const timed = await page.evaluate(dropAndTime, cards);
    report(`${cards} cards loaded and plotted`, timed.seconds, "s", atMost(seconds));
    report("  longest wait for a frame", timed.stallMs, "ms", atMost({ goal: 250, reached: 132 }));
    await page.close();
    server.close();
  }
  await browser.close();
}

heading("timestep-lab compare");
for (const { cards, reached } of BUDGETS) {
  const compare = () =>
    execFileSync(process.execPath, ["dist/lib/cli.cjs", "compare", "-"], {
      input: logs.get(cards),
      stdio: ["pipe", "ignore", "ignore"],
    });
  report(`${cards} cards`, (await medianMs(compare, 1)) / 1000, "s", atMost({ reached }));
}

heading("A card's link, on real recordings");
for (const [name, most] of [
  ["chromium-default", 2000],
  ["firefox-default", 2000],
  ["firefox-240", 4000],
]) {
  report(name, linkTo(cardOf(recorded(name))).length, "chars", limit(most));
}
