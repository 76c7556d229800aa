// The keyboard and touch controls of a playable scene.
import { button, h } from "./dom.js";
import type { Player } from "./player.js";

const [LEFT, RIGHT, JUMP] = [1, 2, 4];
const KEYS: Record<string, number> = {
  ArrowLeft: LEFT,
  KeyA: LEFT,
  ArrowRight: RIGHT,
  KeyD: RIGHT,
  ArrowUp: JUMP,
  KeyW: JUMP,
  Space: JUMP,
};

/** Returns the touch buttons. Keys are taken only while `stage` or one of those has the focus. */
export function gamepad(stage: HTMLElement, player: Player): HTMLElement {
  let held = 0;
  const set = (bits: number, isDown: boolean) => {
    const next = isDown ? held | bits : held & ~bits;
    if (next !== held) player.press(next);
    held = next;
  };
  const listen = (target: HTMLElement, own?: number) => {
    target.onkeydown = target.onkeyup = (event) => {
      const bits = (/Space|Enter/.test(event.code) && own) || KEYS[event.code];
      if (!bits || event.ctrlKey || event.metaKey || event.altKey || target.tabIndex < 0) return;
      event.preventDefault();
      set(bits, event.type === "keydown");
    };
    target.onblur = () => set(LEFT | RIGHT | JUMP, false);
  };
  const key = (text: string, label: string, bits: number) => {
    const element = button(text, null, { "aria-label": label });
    element.onpointerdown = () => set(bits, true);
    element.onpointerup = element.onpointerleave = element.onpointercancel = () => set(bits, false);
    element.oncontextmenu = (event) => event.preventDefault();
    listen(element, bits);
    // A button lets its keys go when it loses the focus. So none takes it, and two can be held.
    element.onmousedown = (event) => {
      event.preventDefault();
      stage.focus({ preventScroll: true });
    };
    return element;
  };
  listen(stage);
  return h(
    "div",
    { className: "gamepad" },
    key("←", "Run left", LEFT),
    key("→", "Run right", RIGHT),
    key("Jump", "Jump", JUMP),
    button("Demo", () => player.playDemo(), { title: "Let the hero play by itself" }),
  );
}
