// Lets the lane view, in the page above, play this one. They talk over a channel of their own, so
// a game that listens for messages hears none of it.
import { type FromLane, HELLO, type Player, type ToLane } from "../messages.js";
import { keepFocusOutside } from "./focus.js";
import { measureLayout } from "./layout.js";
import { spy } from "./loading.js";
import { setAudible } from "./sound.js";

export function openBridge(player: Player): void {
  const { port1: port, port2: hostsEnd } = new MessageChannel();
  let readsPixels = false;
  const answer = (message: Omit<FromLane, "readsPixels">) =>
    port.postMessage({ ...message, readsPixels });
  for (const [kind, key] of [
    [CanvasRenderingContext2D, "getImageData"],
    [globalThis.WebGLRenderingContext, "readPixels"],
    [globalThis.WebGL2RenderingContext, "readPixels"],
  ] as const) {
    spy(kind?.prototype, key, () => {
      readsPixels = true;
    });
  }
  keepFocusOutside();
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
