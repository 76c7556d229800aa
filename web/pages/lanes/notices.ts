// The words under the lanes: how to play, what keeps them from playing, and what went wrong.
import { usesTouch } from "../../view/device.js";
import { h } from "../../view/dom.js";
import type { PlacedMishap } from "./backend.js";
import type { Conductor } from "./conductor.js";
import type { Session } from "./session.js";
import { setText } from "./text.js";

/** Below this share of full speed, the slowing is told. */
const FULL_SPEED = 0.9;

/** A lane that has not answered for this long is stuck, or is stopped in a debugger. */
const LONGEST_SILENCE_MS = 5000;

function statusOf(conductor: Conductor, { lanes, isStopped }: Session): string {
  if (isStopped) return "Stopped, until the code changes or you press Restart.";
  const stuck = lanes.find((lane) => lane.silentMs > LONGEST_SILENCE_MS);
  if (stuck) {
    const why = stuck.isLoading ? "has not finished loading" : "is not answering";
    return `The ${stuck.plan.title} lane ${why}, and the others wait for it.`;
  }
  if (lanes.every((lane) => lane.isLoading)) return "Loading the game…";
  if (conductor.isReplaying)
    return `Replaying your input, to ${Math.ceil(conductor.goalMs / 1000)} s. Restart forgets it.`;
  if (!conductor.isPlaying || conductor.speed >= FULL_SPEED) return "";
  const percent = Math.max(5, 5 * Math.round(20 * conductor.speed));
  return `This machine cannot keep up, so all lanes slow down together, to ${percent}% of full speed.`;
}

/** The style sheet shows one of these, as the game has the focus or not. */
function hints(): HTMLElement {
  const [before, during] = usesTouch()
    ? ["Tap a lane to play them all.", "Tap outside the lanes to scroll again."]
    : ["Click a lane, or Tab to it, to play them all.", "You are playing every lane. Tab leaves."];
  return h(
    "p",
    { className: "note" },
    h("span", { className: "unfocused" }, before),
    h("span", { className: "focused" }, during),
  );
}

export class Notices {
  readonly #status = h("p", { className: "lane-status", role: "status" });
  readonly line = h("div", { className: "lane-line" }, hints(), this.#status);
  readonly mishap = h("div", { className: "mishap", role: "alert" });
  /** What was wrong with the last file. */
  readonly problem = h("p", { className: "problem", role: "alert" });

  showStatus(conductor: Conductor, session: Session): void {
    setText(this.#status, statusOf(conductor, session));
  }

  showMishap(mishap: PlacedMishap | undefined): void {
    const { message = "", place } = mishap ?? {};
    const where = place ? [h("strong", {}, `${place.file}:${place.line}`), " "] : [];
    const code = place ? [h("code", {}, place.code)] : [];
    this.mishap.replaceChildren(...(mishap ? [h("p", {}, ...where, message), ...code] : []));
  }
}
