// What the playground costs in each frame: every callback that it runs, charts included.
import { setTimeout as sleep } from "node:timers/promises";
import { BROWSERS, launch, open, serve } from "../browser/browsers.js";
import { atMost, heading, median, percentile, report } from "./report.js";

/** Runs before the page's scripts, and books the time of each callback to the frame that it is in. */
function meterCallbacks() {
  const frames = [];
  const timed = (callback, isFrame) => (time) => {
    if (isFrame && frames.at(-1)?.time !== time) frames.push({ time, ms: 0 });
    const start = performance.now();
    callback(time);
    if (frames.length > 0) frames.at(-1).ms += performance.now() - start;
  };
  const { requestAnimationFrame: onFrame, setTimeout: onTimer } = window;
  window.requestAnimationFrame = (callback) => onFrame(timed(callback, true));
  window.setTimeout = (callback, ms) => onTimer(timed(callback, false), ms);
  window.meteredFrames = frames;
}

/** Tall enough that the charts and the loop panel are in view, and so at work. */
const VIEWPORT = { width: 1280, height: 1200 };

async function measure(browser, url, seconds) {
  const page = await open(browser, undefined, VIEWPORT);
  await page.evaluateOnNewDocument(meterCallbacks);
  await page.goto(url);
  await sleep(1000);
  await page.evaluate(() => meteredFrames.splice(0));
  await sleep(1000 * seconds);
  const frames = await page.evaluate(() => meteredFrames);
  await page.close();
  const times = frames.map(({ ms }) => ms);
  const fps = (1000 * (frames.length - 1)) / (frames.at(-1).time - frames[0].time);
  return { times, fps, mean: times.reduce((sum, ms) => sum + ms) / times.length };
}

const SCENES = ["fall", "race", "bounce", "spring", "tunnel", "orbit", "jump", "follow", "swarm"];
const EIGHT_LANES = [300, 600, 1440, 2400, 750, 900, 1200, 1650]
  .map((fps) => `fps:${fps}`)
  .join(";");
const part = process.env.PART ?? "";

const server = await serve();
for (const name of BROWSERS) {
  const browser = await launch(name);
  const visit = (query, seconds) => measure(browser, `${server.url}/index.html${query}`, seconds);
  heading(`The playground in ${name}`);
  // Firefox's clock ticks once a millisecond: too coarse for one frame, but fair for a mean.
  const isFine = name === "chromium";
  if ("default".includes(part)) {
    const { times, mean } = await visit("", 8.5);
    report(
      "default page, script time: mean frame",
      mean,
      "ms",
      atMost({ reached: isFine ? 1.2 : 2.3 }),
    );
    if (isFine)
      report(
        "default page, script time: median frame",
        median(times),
        "ms",
        atMost({ goal: 1, reached: 0.9 }),
      );
    if (isFine)
      report(
        "default page, script time: 99th percentile",
        percentile(times, 0.99),
        "ms",
        atMost({ goal: 4, reached: 3.4 }),
      );
  }
  if ("swarm".includes(part)) {
    const { fps, mean } = await visit("#v=1&preset=swarm&bodies=1000000", 5);
    report("swarm of 1,000,000: frames a second", fps, "fps", {
      goal: { atLeast: 59 },
      reached: { atLeast: 60 },
    });
    report("swarm of 1,000,000: script time, mean frame", mean, "ms", atMost({ reached: 8.8 }));
  }
  for (const scene of "scenes".includes(part) ? SCENES : []) {
    const usual = await visit(`#v=1&scene=${scene}&lanes=fps:30;fps:60;fps:144`, 1);
    const heavy = await visit(`#v=1&scene=${scene}&loop=paced&step-hz=600&lanes=${EIGHT_LANES}`, 1);
    report(
      `${scene}, 3 lanes: script time, mean frame`,
      usual.mean,
      "ms",
      atMost({ reached: isFine ? 1.8 : 3.2 }),
    );
    report(
      `${scene}, 8 paced lanes at ten times the rates: the same`,
      heavy.mean,
      "ms",
      atMost({ goal: 8, reached: isFine ? 3.3 : 5.9 }),
    );
  }
  await browser.close();
}
server.close();
