// Beside the cap's switch: what each lane's loop did with its latest long frame.
import type { LongFrame } from "../../core/lane.js";
import type { LiveLane, Simulation } from "../../experiment/simulation.js";
import { button, h } from "../../view/dom.js";
import { longFrameFate, longFrameText } from "../../view/ledger-text.js";
import { laneIcon } from "../../view/palette.js";
import type { Player } from "../../view/player.js";
import type { Store } from "./store.js";

const REFRESH_MS = 200;

/** The bar is the whole frame, in three parts that are to scale. */
function row({ index, label }: LiveLane, frame: LongFrame | undefined): HTMLElement {
  const part = (className: string, ms = 0) => {
    const element = h("i", { className });
    element.style.width = `${(100 * Math.max(ms, 0)) / (frame?.rawMs ?? 1)}%`;
    return element;
  };
  const [used, dropped] = [part("used", frame?.usedMs), part("dropped", frame?.droppedMs)];
  used.style.background = `var(--lane-${index + 1})`;
  return h(
    "li",
    { title: label },
    h("span", { role: "img", "aria-label": label }, laneIcon(index)),
    h("b", {}, frame ? longFrameText(frame) : "–"),
    h("span", { className: frame?.droppedMs ? "problem" : "note" }, frame && longFrameFate(frame)),
    h("span", { className: "bar" }, used, dropped, part("paused", frame?.hiddenMs)),
  );
}

/** A stutter of this screen's own must not open the list, which moves the switches under it. */
const wasAskedFor = ({ lanes, interruptions }: Simulation): boolean =>
  interruptions.length > 0 ||
  lanes.some(({ lane, settings }) => settings.display !== "screen" && lane.longFrame());

export function longFrames(store: Store, player: Player): HTMLElement {
  const list = h("ul", { "aria-label": "Latest long frame", hidden: true });
  const hint = h("span", { className: "note" });
  let frames: (LongFrame | undefined)[] = [];
  let shown = "";
  const refresh = () => {
    const { simulation } = player;
    if (!simulation) return;
    // A repeat starts the lanes afresh, and the frame from the run before stays on show.
    frames = simulation.lanes.map(({ lane, index }) => lane.longFrame() ?? frames[index]);
    const isOpen = !list.hidden || wasAskedFor(simulation);
    const state = JSON.stringify([isOpen, frames]);
    if (state === shown) return;
    shown = state;
    list.hidden = !isOpen;
    hint.textContent = isOpen ? "Latest long frame" : "Try one of half a second";
    list.replaceChildren(...simulation.lanes.map((live) => row(live, frames[live.index])));
  };
  store.onReplaced(() => {
    [frames, shown, list.hidden] = [[], "", true];
    refresh();
  });
  refresh();
  setInterval(refresh, REFRESH_MS);
  const inject = button("Inject a hitch", () => player.interrupt("hitch"));
  return h(
    "div",
    { className: "long-frames stack" },
    h("div", { className: "row" }, hint, inject),
    list,
  );
}
