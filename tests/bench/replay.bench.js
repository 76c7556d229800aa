// `timestep-lab watch` after a long sitting: how soon the lanes have replayed it, and what it weighs.
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { Tape } from "../../build/web/pages/lanes/tape.js";
import { USUAL_WINDOW } from "../../build/web/probe/input.js";
import { launch, open } from "../browser/browsers.js";
import { gameWith } from "../browser/game-page.js";
import {
  drop,
  gameFolder,
  gameSeconds,
  playsTo,
  startWatch,
  textOf,
} from "../browser/watch-page.js";
import { atMost, heading, report } from "./report.js";

/** The paddle game's replay is mostly its own drawing. That of the single ball is mostly our work. */
const GAMES = {
  paddle: readFileSync("web/pages/game/samples/paddle.html", "utf8"),
  ball: gameWith("ball.x += 2;"),
};

const SITTINGS = (process.env.PART ?? "paddle 1,paddle 10,ball 10,ball 60").split(",");

/** A player who never rests: a mouse that moves in each frame at 60 Hz, and two presses a second. */
function busyTape(seconds) {
  const tape = new Tape();
  for (let frame = 0; frame < 60 * seconds; frame++) {
    const ms = (1000 * frame) / 60;
    const x = Math.round(5000 + 4000 * Math.sin(frame / 40)) / 10_000;
    tape.add({ type: "pointermove", x, y: 0.8125 }, ms);
    const code = ["ArrowLeft", "Space", "ArrowRight"][Math.floor(frame / 30) % 3];
    if (frame % 15 === 0) tape.add({ type: frame % 30 ? "keyup" : "keydown", code }, ms);
  }
  return tape.text(seconds, USUAL_WINDOW);
}

/** The processor time that the whole browser has used, in seconds. */
async function cpuSeconds(browser) {
  const session = await browser.target().createCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  return processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
}

/** The JavaScript heaps of the page and all its lanes. */
async function heapMb(browser) {
  let bytes = 0;
  for (const target of browser.targets().filter((it) => it.url().startsWith("http"))) {
    const session = await target.createCDPSession();
    await session.send("HeapProfiler.collectGarbage");
    bytes += (await session.send("Runtime.getHeapUsage")).usedSize;
  }
  return bytes / 1e6;
}

heading("watch in chromium: replaying a busy player in four lanes");
for (const sitting of SITTINGS) {
  const [name, minutes] = sitting.split(" ");
  const game = gameFolder(GAMES[name]);
  const [browser, watch] = await Promise.all([launch("chromium"), startWatch(game.folder)]);
  try {
    const [page, input] = [await open(browser, watch.url), busyTape(60 * minutes)];
    await playsTo(page, 0.5);
    const [startMs, startCpu] = [performance.now(), await cpuSeconds(browser)];
    await drop(page, "input.json", input);
    // The driver gives up on any one wait after three minutes.
    while ((await gameSeconds(page)) < 60 * minutes) await sleep(250);
    const seconds = (performance.now() - startMs) / 1000;
    const cpu = (await cpuSeconds(browser)) - startCpu;
    const mishap = await textOf(page, ".mishap");
    if (mishap) throw new Error(mishap);
    report(`${sitting} min: the replay`, seconds, "s", atMost({ goal: 6 * minutes }));
    report(`${sitting} min: its processor time`, cpu, "s");
    report(`${sitting} min: the heaps of the page and its lanes`, await heapMb(browser), "MB");
    report(`${sitting} min: input.json`, input.length / 1e6, "MB");
  } finally {
    await Promise.all([browser.close(), watch.stop()]);
    game.remove();
  }
}
