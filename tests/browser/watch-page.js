// Starts `timestep-lab watch`, and works its page as a user would.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { open } from "./browsers.js";
import { eventually, frames, until } from "./waiting.js";

export async function startWatch(game, ...flags) {
  const port = flags.includes("--port") ? [] : ["--port", "0"];
  const child = spawn(process.execPath, ["dist/lib/cli.cjs", "watch", game, ...port, ...flags], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const ended = once(child, "exit");
  const [line] = await Promise.race([once(child.stdout, "data"), ended]);
  const [url] = /http:\S+/.exec(line);
  return { url, stop: () => child.kill() && ended };
}

export const textOf = (page, selector) => page.$eval(selector, (it) => it.textContent);

export const gameSeconds = async (page) => Number.parseFloat(await textOf(page, ".game-time"));

export const playsTo = (page, seconds) =>
  eventually(
    () => gameSeconds(page),
    (now) => now >= seconds,
  );

/** Presses the `nth` button of this name. */
export const press = (page, name, nth = 0) =>
  page.$$eval(
    "button",
    (buttons, name, nth) =>
      buttons.filter((it) => (it.ariaLabel ?? it.textContent) === name)[nth].click(),
    name,
    nth,
  );

export const findings = (page) =>
  page.$$eval(".finding", (all) =>
    all.map((it) => [...it.children].map((part) => part.textContent).join("\n")),
  );

export const GAME = readFileSync("tests/fixtures/lanes-game.html", "utf8");

export const inEachFrame = (code) => GAME.replace("// In each frame", code);
export const atTheStart = (code) => GAME.replace("// At the start", code);

/** A folder with this as its index.html, which is removed by `remove()`. */
export function gameFolder(html = GAME) {
  const folder = mkdtempSync(join(tmpdir(), "watch-"));
  const save = (text, name = "index.html") => writeFileSync(join(folder, name), text);
  save(html);
  return { folder, save, remove: () => rmSync(folder, { recursive: true }) };
}

/**
 * What the test game has noted in each lane on show. It is asked by message, since Puppeteer now and
 * then loses an iframe that replaces another. A lane that is still loading is asked again.
 */
export const seenInLanes = (page) =>
  eventually(
    () =>
      page.evaluate(() => {
        const lanes = [...document.querySelectorAll(".screen iframe:last-child")];
        const ask = (lane) =>
          new Promise((answer) => {
            const { port1, port2 } = new MessageChannel();
            port1.onmessage = ({ data }) => answer(data);
            AbortSignal.timeout(1000).onabort = () => answer(null);
            lane.contentWindow.postMessage("seen?", "*", [port2]);
          });
        return Promise.all(lanes.map(ask));
      }),
    (lanes) => lanes.length > 0 && lanes.every(Boolean),
  );

export const inLanes = async (page, key) => (await seenInLanes(page)).map((seen) => seen[key]);

/** Pauses, and gives what each lane has seen once they have all come to rest. */
export async function pause(page) {
  await press(page, "Pause");
  return atRest(page);
}

export async function atRest(page) {
  await frames(page, 2);
  await until(page, () => document.querySelector(".game-lanes").ariaBusy === "false");
  return seenInLanes(page);
}

/** Types a number into a setting of the `nth` lane. */
export const setDisplay = (page, nth, label, value) =>
  page.$$eval(
    `.lane-settings input[aria-label="${label}"]`,
    (inputs, nth, value) => {
      inputs[nth].value = value;
      inputs[nth].dispatchEvent(new Event("change"));
    },
    nth,
    value,
  );

export const drop = (page, name, text) =>
  page.$eval(
    ".screen",
    (screen, name, text) => {
      const event = new Event("drop", { bubbles: true, cancelable: true });
      screen.dispatchEvent(
        Object.assign(event, { dataTransfer: { files: [new File([text], name)] } }),
      );
    },
    name,
    text,
  );

/** The text that Save input offers. */
export async function savedInput(page) {
  await page.evaluate(() => {
    HTMLAnchorElement.prototype.click = function () {
      window.offered = this.href;
    };
  });
  await press(page, "Save input");
  return page.evaluate(async () => (await fetch(window.offered)).text());
}

export const allSame = (list) =>
  assert.deepEqual(
    list,
    list.map(() => list[0]),
  );

export const shows = (page, selector, pattern) =>
  eventually(
    () => textOf(page, selector),
    (text) => pattern.test(text),
  );

export const playsOn = async (page, seconds) => playsTo(page, (await gameSeconds(page)) + seconds);

export async function hold(page, key, seconds) {
  await page.focus(".screen");
  await page.keyboard.down(key);
  await playsOn(page, seconds);
  await page.keyboard.up(key);
  await playsOn(page, 0.3);
}

/** Ways to open a game under `watch` for the length of a test: by its address, or by its HTML. */
export function visitsIn(browser) {
  async function visit(t, game, viewport) {
    const watch = await startWatch(game);
    const page = await open(browser(), watch.url, viewport);
    t.after(async () => {
      await page.close();
      await watch.stop();
    });
    return Object.assign(page, { watch });
  }

  async function watching(t, html, viewport) {
    const game = gameFolder(html);
    t.after(game.remove);
    return Object.assign(await visit(t, game.folder, viewport), { game });
  }

  return { visit, watching };
}
