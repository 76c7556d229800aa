// Starts `timestep-lab watch`, and works its page as a user would.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { eventually } from "./waiting.js";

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

export const findings = (page) => page.$$eval(".finding", (all) => all.map((it) => it.innerText));
