// The buttons and the scrubber under a stage.
import type { ButtonName } from "../experiment/vocabulary.js";
import { button, h, icon } from "./dom.js";
import type { Player } from "./player.js";

const PLAY = "M-4-6.5L6.5 0L-4 6.5Z";
const PAUSE = "M-5-6h3.5v12H-5ZM1.5-6H5v12H1.5Z";
const RESTART = "M-6-6h2.5v12H-6ZM6-6v12L-3 0Z";
const NEXT = "M6-6H3.5v12H6ZM-6-6v12L3 0Z";
const SCRUB_STOPS = 1000;

export interface Transport {
  element: HTMLElement;
  sync(): void;
}

/** What the buttons work. A player with no scrubber and no Repeat needs only the first part. */
export type Controls = Pick<
  Player,
  "isPlaying" | "isSlow" | "play" | "pause" | "restart" | "stepFrame" | "interrupt"
> &
  Partial<Pick<Player, "simulation" | "seek" | "repeats">>;

export function transport(player: Controls, names: ButtonName[]): Transport {
  const symbol = (label: string, path: string, onclick: () => void) =>
    button(icon(path), onclick, { className: "symbol", title: label, "aria-label": label });
  const toggle = (label: string, flag: "isSlow" | "repeats") =>
    button(label, () => {
      player[flag] = !player[flag];
      sync();
    });

  const scrub = h("input", { type: "range", max: `${SCRUB_STOPS}`, "aria-label": "Time" });
  scrub.oninput = () => {
    const seconds = player.simulation?.settings.seconds ?? 0;
    player.seek?.((scrub.valueAsNumber * seconds) / SCRUB_STOPS);
  };
  const parts: Record<ButtonName, HTMLElement> = {
    play: symbol("Play", PLAY, () => (player.isPlaying ? player.pause() : player.play())),
    restart: symbol("Restart", RESTART, () => player.restart()),
    frame: symbol("Next frame", NEXT, () => player.stepFrame()),
    scrub,
    slow: toggle("Slow motion", "isSlow"),
    repeat: toggle("Repeat", "repeats"),
    hitch: button("Inject a hitch", () => player.interrupt("hitch")),
    hide: button("Hide the tab", () => player.interrupt("hidden")),
  };

  let shownState = "";
  let shownStop = -Infinity;
  function sync(): void {
    const { simulation, isPlaying, isSlow, repeats } = player;
    const stop = simulation ? (SCRUB_STOPS * simulation.seconds) / simulation.settings.seconds : 0;
    // Moving the thumb costs a layout, so during play it moves in 200ths of the run: about 2 px.
    const least = isPlaying && stop < SCRUB_STOPS ? SCRUB_STOPS / 200 : 0;
    if (Math.abs(stop - shownStop) >= least) scrub.valueAsNumber = shownStop = Math.round(stop);
    if (shownState === `${[isPlaying, isSlow, repeats]}`) return;
    shownState = `${[isPlaying, isSlow, repeats]}`;
    parts.play.title = isPlaying ? "Pause" : "Play";
    parts.play.setAttribute("aria-label", parts.play.title);
    parts.play.replaceChildren(icon(isPlaying ? PAUSE : PLAY));
    parts.slow.setAttribute("aria-pressed", `${isSlow}`);
    parts.repeat.setAttribute("aria-pressed", `${repeats}`);
  }

  return {
    element: h("div", { className: "transport" }, ...names.map((name) => parts[name])),
    sync,
  };
}
