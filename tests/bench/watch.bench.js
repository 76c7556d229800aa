// `timestep-lab watch` on four small games: how its lanes run, and how soon it answers.
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { BROWSERS, launch, open } from "../browser/browsers.js";
import { gameFolder, gameSeconds, playsTo, startWatch, textOf } from "../browser/watch-page.js";
import { atMost, heading, median, report } from "./report.js";

const GAMES = process.env.PART?.split(",") ?? ["paddle", "platformer", "shooter", "racer"];
const SECONDS = 5;

/** Runs before the watch page's script, and books each of its callbacks to the frame that it is in. */
function meterCallbacks() {
  if (window !== top) return;
  const frames = [];
  const timed = (callback, isFrame) => (given) => {
    if (isFrame && frames.at(-1)?.time !== given) frames.push({ time: given, ms: 0 });
    const start = performance.now();
    callback(given);
    if (frames.length > 0) frames.at(-1).ms += performance.now() - start;
  };
  const onFrame = requestAnimationFrame;
  window.requestAnimationFrame = (callback) => onFrame(timed(callback, true));
  const { set } = Object.getOwnPropertyDescriptor(MessagePort.prototype, "onmessage");
  Object.defineProperty(MessagePort.prototype, "onmessage", {
    set(callback) {
      set.call(this, timed(callback, false));
    },
  });
  window.meteredFrames = frames;
}

/** The ms of each 60th of a second that go to our scripts, in the page and all its lanes together. */
async function profiledMs(browser) {
  const targets = browser.targets().filter((it) => it.url().startsWith("http"));
  const sessions = await Promise.all(targets.map((it) => it.createCDPSession()));
  const tellAll = (what) => Promise.all(sessions.map((it) => it.send(`Profiler.${what}`)));
  await tellAll("enable");
  await tellAll("start");
  await sleep(1000 * SECONDS);
  const shares = (await tellAll("stop")).map(({ profile: { nodes, samples } }) => {
    const isOurs = ({ callFrame }) => /timestep-lab-|watch\.js|^wasm:/.test(callFrame.url);
    const ours = new Set(nodes.filter(isOurs).map(({ id }) => id));
    return samples.filter((id) => ours.has(id)).length / samples.length;
  });
  return (shares.reduce((sum, share) => sum + share) * 1000) / 60;
}

/** The time at which `condition` first holds in the page, by the clock that Node also reads. */
const timeWhen = async (page, condition) =>
  (await page.waitForFunction(`(${condition})() && Date.now()`, { polling: "raf" })).jsonValue();

async function measure(browser, html, canProfile) {
  const game = gameFolder(html);
  const watch = await startWatch(game.folder);
  const page = await open(browser);
  await page.evaluateOnNewDocument(meterCallbacks);
  const openedAt = Date.now();
  await page.goto(watch.url);
  const foundSeconds =
    ((await timeWhen(page, () => document.querySelector(".finding"))) - openedAt) / 1000;
  await page.click(".finding .place");
  await playsTo(page, 3);
  await page.evaluate(() => meteredFrames.splice(0));
  const from = await gameSeconds(page);
  await sleep(1000 * SECONDS);
  const [played, frames] = await Promise.all([
    gameSeconds(page),
    page.evaluate(() => meteredFrames),
  ]);
  const realSeconds = (frames.at(-1).time - frames[0].time) / 1000;
  const allMs = canProfile ? await profiledMs(browser) : undefined;
  const reloadsMs = [];
  for (let save = 0; save < 3; save++) {
    await page.$$eval("iframe", (all) => all.map((it) => it.classList.add("old")));
    const savedAt = Date.now();
    game.save(`${html}<!-- ${save} -->`);
    // A lane's old iframe goes once its new one has played a frame.
    reloadsMs.push((await timeWhen(page, () => !document.querySelector(".old"))) - savedAt);
    await playsTo(page, 3.5);
  }
  const mishap = await textOf(page, ".mishap");
  await page.close();
  await watch.stop();
  game.remove();
  if (mishap) throw new Error(mishap);
  const times = frames.map(({ ms }) => ms);
  return {
    fps: (frames.length - 1) / realSeconds,
    speed: (played - from) / realSeconds,
    medianMs: median(times),
    meanMs: times.reduce((sum, ms) => sum + ms) / times.length,
    allMs,
    foundSeconds,
    reloadMs: median(reloadsMs),
  };
}

for (const name of BROWSERS) {
  const browser = await launch(name);
  heading(`watch in ${name}: lanes at 30, 60 and 144 fps, with a finding plotted`);
  for (const game of GAMES) {
    const html = readFileSync(`web/pages/game/samples/${game}.html`, "utf8");
    const { fps, speed, medianMs, meanMs, allMs, foundSeconds, reloadMs } = await measure(
      browser,
      html,
      name === "chromium",
    );
    report(`${game}: the page's frame rate`, fps, "fps", {
      goal: { atLeast: 58 },
      reached: { atLeast: 60 },
    });
    report(`${game}: game time for each real second`, speed, "x", {
      goal: { atLeast: 0.97 },
      reached: { atLeast: 0.95 },
    });
    // Firefox's clock ticks once a millisecond: too coarse for one frame, but fair for a mean.
    const [which, ms] = name === "chromium" ? ["median", medianMs] : ["mean", meanMs];
    report(
      `${game}: the view's script in the ${which} frame`,
      ms,
      "ms",
      atMost({ goal: 2, reached: 2 }),
    );
    if (allMs)
      report(
        `${game}: the view and all four probes, in the mean frame`,
        allMs,
        "ms",
        atMost({ goal: 2, reached: 2 }),
      );
    report(
      `${game}: from opening the page to the first finding`,
      foundSeconds,
      "s",
      atMost({ goal: 5, reached: 2.3 }),
    );
    report(
      `${game}: from a save to running lanes`,
      reloadMs,
      "ms",
      atMost({ goal: 1000, reached: 500 }),
    );
  }
  await browser.close();
}
