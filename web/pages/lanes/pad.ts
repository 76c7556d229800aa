// Takes the real keyboard, pointer and touch on the lanes' screens. No game ever gets them directly.
import type { Input } from "./tape.js";

/** Where a point of the page is in the game's window, as shares of it. */
export type Aim = (screen: HTMLElement, event: PointerEvent) => { x: number; y: number };

const isScreen = (target: EventTarget | null): target is HTMLElement =>
  target instanceof HTMLElement && target.classList.contains("screen");

/** Tab leaves the game, and the browser keeps its shortcuts. */
const isForBrowser = ({ key, ctrlKey, metaKey, altKey }: KeyboardEvent) =>
  key === "Tab" || /^F\d+$/.test(key) || metaKey || altKey || (ctrlKey && /^\w$/.test(key));

/** Listens on `area` for all the screens in it. Returns a function that lets go of every key. */
export function listenForInput(
  area: HTMLElement,
  aim: Aim,
  onInput: (input: Input, atMs: number) => void,
): () => void {
  const held = new Map<string, Input>();
  const release = (name: string, atMs: number) => {
    const letGo = held.get(name);
    if (held.delete(name)) onInput(letGo as Input, atMs);
  };
  const releaseAll = () => {
    for (const name of held.keys()) release(name, performance.now());
  };

  area.onkeydown = (event) => {
    if (!isScreen(event.target) || isForBrowser(event)) return;
    event.preventDefault();
    const { code, key, keyCode, timeStamp } = event;
    held.set(code, { type: "keyup", code, key, keyCode });
    onInput({ type: "keydown", code, key, keyCode }, timeStamp);
  };
  area.onkeyup = ({ code, timeStamp }) => release(code, timeStamp);

  let button = 0;
  const onPointer = (event: PointerEvent) => {
    const { target: screen, type, pointerType, isPrimary, timeStamp } = event;
    if (!isScreen(screen) || !isPrimary) return;
    const isTouch = pointerType === "touch";
    // Until a tap has chosen the game, a finger on it scrolls the page.
    if (type === "pointerdown" && !isTouch) screen.focus({ preventScroll: true });
    if (!isScreen(document.activeElement)) return;
    // A mouse that crosses this window on its way to the editor is not playing.
    if (type === "pointermove" && !document.hasFocus()) return;
    if (type === "pointerdown") button = event.button;
    const at = { ...aim(screen, event), ...(isTouch && { isTouch }), ...(button && { button }) };
    if (type === "pointerdown" || held.has("pointer"))
      held.set("pointer", { type: "pointerup", ...at });
    if (type === "pointerdown") screen.setPointerCapture(event.pointerId);
    if (type === "pointerdown" || type === "pointermove") onInput({ type, ...at }, timeStamp);
    else release("pointer", timeStamp);
    if (!held.has("pointer")) button = 0;
  };
  area.onpointerdown = area.onpointermove = area.onpointerup = onPointer;
  area.onpointercancel = ({ timeStamp }) => release("pointer", timeStamp);
  area.onclick = ({ target }) => isScreen(target) && target.focus({ preventScroll: true });
  area.oncontextmenu = (event) => isScreen(event.target) && event.preventDefault();
  area.addEventListener("focusout", ({ relatedTarget }) => isScreen(relatedTarget) || releaseAll());
  return releaseAll;
}
