// The page of `timestep-lab watch`: the lane view, with the command's server behind it.
import type { WatchCalls } from "../../check/page/watch-calls.js";
import { type Edition, LaneView } from "../lanes/index.js";

/** A game on disk may take seconds to build its level, with four lanes sharing the processor. */
const PATIENCE_MS = 3000;

const RETRY_MS = 1000;

const main = document.querySelector("main") as HTMLElement;
const saves = document.getElementById("saves") as HTMLElement;

async function call<Name extends keyof WatchCalls>(
  name: Name,
  given: Parameters<WatchCalls[Name]>[0],
  signal?: AbortSignal,
): Promise<ReturnType<WatchCalls[Name]>> {
  const answer = await fetch(`api/${name}`, {
    method: "POST",
    body: JSON.stringify(given),
    signal,
  });
  if (!answer.ok) throw new Error(await answer.text());
  return answer.json();
}

const sleep = (ms: number) => new Promise((resume) => setTimeout(resume, ms));

/** Makes a call until it is answered, so the page outlives a restart of the command. */
async function insist<Answer>(attempt: (signal: AbortSignal) => Promise<Answer>): Promise<Answer> {
  for (;;) {
    // A browser has six connections to a server, so tabs in the background give theirs up.
    while (document.hidden)
      await new Promise((shown) =>
        document.addEventListener("visibilitychange", shown, { once: true }),
      );
    const hiding = new AbortController();
    document.onvisibilitychange = () => hiding.abort();
    try {
      return await attempt(hiding.signal);
    } catch {
      if (hiding.signal.aborted) continue;
      saves.textContent =
        "timestep-lab watch has stopped. Start it again, and this page will go on.";
      await sleep(RETRY_MS);
    }
  }
}

async function reloadWhenSaved(edition: string): Promise<void> {
  const { file } = await insist((signal) => call("saved", { edition }, signal));
  const why = file ? `: ${file} changed` : "";
  saves.textContent = `Reloaded at ${new Date().toLocaleTimeString()}${why}.`;
  await lanes.reload();
}

async function open(): Promise<Edition> {
  const { edition, domain, entry } = await insist(() => call("open", {}));
  reloadWhenSaved(edition);
  return {
    load(frame, { lane, start, leftFor }) {
      // A lane keeps its site, and so its process, from start to start. Its origin is new each
      // time, which empties its database.
      const port = location.port && `:${location.port}`;
      const origin = `http://${edition}-${start}.${lane}-${domain}${port}`;
      // The game may do all but open windows, download files, and replace this page.
      frame.sandbox.value = "allow-scripts allow-same-origin allow-forms";
      frame.src = leftFor?.startsWith(`${origin}/`) ? leftFor : origin + entry;
    },
    report: (tallies, unseen) => call("report", { edition, tallies, unseen: [...unseen] }),
    locate: async (mishap) => (await call("locate", { edition, mishap })).place,
  };
}

const lanes = new LaneView({
  open,
  designFps: Number(main.dataset.designFps),
  patienceMs: PATIENCE_MS,
});
main.append(lanes.element, lanes.findings);
saves.textContent = "Save a file, and the lanes replay your input on the new code.";
