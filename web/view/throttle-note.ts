// WebKit sends half as many frames to an iframe from another origin, or a sandboxed one, until it
// is tapped. A figure that shows "This screen" there would pass a 60 Hz screen off as a 30 Hz one.
import type { Simulation } from "../experiment/simulation.js";
import { h } from "./dom.js";

const TEXT = "This screen: Safari halves an iframe's frame rate until it is tapped.";

function isHalved(): boolean {
  // Every browser on iOS is WebKit too, and has this vendor.
  if (!navigator.vendor.startsWith("Apple") || top === self) return false;
  const isForeign = origin === "null" || origin !== [...location.ancestorOrigins].at(-1);
  return isForeign && !navigator.userActivation.hasBeenActive;
}

export function throttleNote(frame: HTMLElement) {
  const element = h("p", { className: "throttled" });
  frame.onclick = frame.onkeyup = () => element.replaceChildren();
  return {
    element,
    show(simulation?: Simulation): void {
      const showsScreen =
        simulation?.lanes.some(({ settings }) => settings.display === "screen") ||
        simulation?.experiment.charts?.includes("clocks");
      element.textContent = showsScreen && isHalved() ? TEXT : "";
    },
  };
}
