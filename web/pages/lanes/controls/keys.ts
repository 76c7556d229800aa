// The real keyboard.
import { type Held, isScreen } from "./held.js";

/** Tab leaves the game, and the browser keeps its shortcuts. */
const isForBrowser = ({ key, ctrlKey, metaKey, altKey }: KeyboardEvent) =>
  key === "Tab" || /^F\d+$/.test(key) || metaKey || altKey || (ctrlKey && /^\w$/.test(key));

export function takeKeys(area: HTMLElement, held: Held): void {
  area.onkeydown = (event) => {
    if (!isScreen(event.target) || isForBrowser(event)) return;
    event.preventDefault();
    const { code, key, keyCode, timeStamp } = event;
    held.hold(code, { type: "keyup", code, key, keyCode });
    held.send({ type: "keydown", code, key, keyCode }, timeStamp);
  };
  area.onkeyup = ({ code, timeStamp }) => held.release(code, timeStamp);
}
