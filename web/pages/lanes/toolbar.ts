// The buttons under the lanes.
import { button, h } from "../../view/dom.js";
import { transport } from "../../view/transport.js";
import type { Conductor } from "./conductor.js";
import { setText } from "./text.js";

const SAVE_HELP = "Download what you have played, for timestep-lab check --input";

export interface ToolbarActions {
  restart(): void;
  setGhost(isOn: boolean): void;
  saveInput(): void;
}

export function toolbar(conductor: Conductor, addLane: HTMLElement, actions: ToolbarActions) {
  const setPlaying = (isPlaying: boolean) => Object.assign(conductor, { isPlaying });
  const { element, sync } = transport(
    {
      get isPlaying() {
        return conductor.isPlaying;
      },
      get isSlow() {
        return conductor.isSlow;
      },
      set isSlow(isSlow) {
        conductor.isSlow = isSlow;
      },
      play: () => setPlaying(true),
      pause: () => setPlaying(false),
      restart: actions.restart,
      stepFrame: () => conductor.stepFrame(),
      interrupt: (kind) => conductor.interrupt(kind),
    },
    ["play", "restart", "frame", "slow", "hitch", "hide"],
  );
  const ghost = button("Ghost view", null, { "aria-pressed": "false" });
  ghost.onclick = () => {
    ghost.ariaPressed = `${ghost.ariaPressed !== "true"}`;
    actions.setGhost(ghost.ariaPressed === "true");
  };
  const time = element.appendChild(h("span", { className: "game-time", role: "timer" }));
  const save = button("Save input", actions.saveInput, { title: SAVE_HELP });
  const others = h("div", { className: "transport" }, ghost, addLane, save);
  return {
    element: h("div", { className: "lane-toolbar" }, element, others),
    sync() {
      sync();
      // One frame at 144 fps is 0.007 s, and each press of Next frame should show.
      const digits = conductor.isPlaying ? 1 : 3;
      setText(time, `${(conductor.reachedMs / 1000).toFixed(digits)} s`);
    },
  };
}
