// Lets the lane view, in the page above, play this one. They talk over a channel of their own, so
// a game that listens for messages hears none of it.
import { type Answer, type FromLane, HELLO, type ToLane, type Uses } from "../lane-messages.js";
import type { Player } from "../messages.js";
import { lockedElement } from "./devices/pointer-lock.js";
import { EndlessLoop } from "./endless.js";
import { keepFocusOutside } from "./focus.js";
import { measureLayout } from "./layout.js";
import { spy } from "./loading.js";
import { setAudible } from "./sound.js";

/** Returns a function that tells what the game uses. */
function watchUses(): () => Uses {
  let wheel = false;
  spy(EventTarget.prototype, "addEventListener", (_target, _result, [type]) => {
    wheel ||= type === "wheel";
  });
  return () => {
    wheel ||= [window, document, document.body, ...document.getElementsByTagName("canvas")].some(
      (it) => it?.onwheel,
    );
    return { wheel, lock: lockedElement() !== undefined };
  };
}

export function openBridge(player: Player): void {
  const { port1: port, port2: hostsEnd } = new MessageChannel();
  const tell = (message: FromLane) => port.postMessage(message);
  const uses = watchUses();
  const answer = (message: Omit<Answer, "uses">) => tell({ ...message, uses: uses() });
  keepFocusOutside();
  // Lanes that share a process would each sit through the same loop before any had loaded.
  addEventListener("error", ({ error }) => {
    if (error instanceof EndlessLoop)
      tell({ endless: { message: error.message, site: error.site } });
  });
  port.onmessage = async ({ data }: MessageEvent<ToLane>) => {
    if ("isAudible" in data) {
      setAudible(data.isAudible);
    } else if ("resume" in data) {
      await player.resume(data.resume);
      answer({ layout: measureLayout() });
    } else {
      const outcome = await player.play(data.play);
      answer({ outcome, layout: data.wantsLayout ? measureLayout() : undefined });
    }
  };
  parent.postMessage({ [HELLO]: location.href }, "*", [hostsEnd]);
}
