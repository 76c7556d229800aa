// The keyboard.
import type { KeyInput } from "../../input.js";
import { KEYS } from "../../keys.js";
import { lockedElement, unlockPointer } from "./pointer-lock.js";
import { BUBBLING, largestCanvas } from "./targets.js";
import { typeInto } from "./text-fields.js";

const held = new Set<string>();

/** Games read these from mouse events too, as for a shift-click. */
export const modifiers = () => ({
  shiftKey: held.has("ShiftLeft") || held.has("ShiftRight"),
  ctrlKey: held.has("ControlLeft") || held.has("ControlRight"),
});

export function sendKey(input: KeyInput): void {
  const { type, code } = input;
  const [usualKey = "", usualKeyCode = 0] = KEYS.get(code) ?? [];
  const { key = usualKey, keyCode = usualKeyCode } = input;
  const isDown = type === "keydown";
  // A browser keeps this press to itself.
  if (isDown && code === "Escape" && lockedElement()) {
    unlockPointer();
    return;
  }
  const repeat = isDown && held.has(code);
  held[isDown ? "add" : "delete"](code);
  const focused = document.activeElement;
  const target =
    (focused !== document.body && focused) || largestCanvas() || document.body || document;
  const init = { ...BUBBLING, ...modifiers(), code, key, repeat };
  const send = (name: string, keyCode: number, charCode = 0) =>
    target.dispatchEvent(new KeyboardEvent(name, { ...init, keyCode, which: keyCode, charCode }));
  if (!send(type, keyCode) || !isDown) return;
  const typed = key === "Enter" ? 13 : key.length === 1 ? key.charCodeAt(0) : 0;
  if (!typed || send("keypress", typed, typed)) typeInto(target, key);
}
