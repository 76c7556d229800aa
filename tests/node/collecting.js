// Runs `timestep-lab collect` on loopback, and talks to it as the compare page does.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { cardFromFragment, cardInFile, cardToFragment } from "../../build/web/cards/card.js";
import { CLI } from "./command.js";

export const filesIn = (folder) => readdirSync(folder).filter((name) => !name.startsWith("."));
export const storedIn = (folder) =>
  filesIn(folder).map((name) => cardInFile(readFileSync(join(folder, name), "utf8")));

/** Resolves once it is listening. `stop` kills it with no chance to tidy up. */
export async function startCollector(folder, ...flags) {
  const port = flags.includes("--port") ? [] : ["--port", "0"];
  const server = spawn(process.execPath, [CLI, "collect", folder, ...port, ...flags]);
  const exit = once(server, "exit");
  let messages = "";
  server.stderr.on("data", (text) => {
    messages += text;
  });
  const welcome = `${(await Promise.race([once(server.stdout, "data"), exit]))[0]}`;
  const page = /http:\S+/.exec(welcome)?.[0];
  if (!page) throw new Error(`collect did not start: ${messages}`);
  const address = new URL("cards", page);

  async function post(body, headers) {
    const response = await fetch(address, { method: "POST", body, headers, duplex: "half" });
    return { status: response.status, text: await response.text() };
  }
  const news = async (cursor = "") => (await fetch(`${address}?since=${cursor}`)).json();

  /** Every card that a page opened now would show. */
  async function cards() {
    const links = new Map();
    for (let answer = { hasMore: true }; answer.hasMore; ) {
      answer = await news(answer.cursor);
      for (const [serial, link] of answer.changes) links.set(serial, link);
    }
    return [...links.values()].filter(Boolean).map(cardFromFragment);
  }

  return {
    page,
    port: address.port,
    welcome,
    messages: () => messages,
    post,
    send: (card, key, headers) =>
      post(JSON.stringify({ card: cardToFragment(card), key }), headers),
    news,
    cards,
    stop: () => server.kill("SIGKILL") && exit,
  };
}

/** The same until the test `t` ends. */
export async function collecting(t, folder, ...flags) {
  const collector = await startCollector(folder, ...flags);
  t.after(collector.stop);
  return collector;
}
