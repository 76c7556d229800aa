// Turns one recorded input into the events that a browser would send for it.
import type { InputEvent } from "../input.js";
import { sendGamepad } from "./devices/gamepads.js";
import { sendKey } from "./devices/keyboard.js";
import { sendMouse, sendWheel } from "./devices/mouse.js";
import { pressButton } from "./devices/start-button.js";
import { sendTouch } from "./devices/touch.js";

let isHidden = false;

export const isPageHidden = (): boolean => isHidden;

export function dispatch(event: InputEvent): void {
  if ("code" in event) sendKey(event);
  else if (event.type === "wheel") sendWheel(event);
  else if (event.type === "gamepad") sendGamepad(event);
  else if ("x" in event) (event.isTouch ? sendTouch : sendMouse)(event);
  else if (event.type === "button") pressButton();
  else {
    isHidden = event.type === "hide";
    document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
  }
}
