// The mouse and its wheel.
import type { PointerInput, WheelInput } from "../../input.js";
import { modifiers } from "./keyboard.js";
import { lockedElement } from "./pointer-lock.js";
import { elementAt, type Point, placed, pointOf } from "./targets.js";
import { focusClicked } from "./text-fields.js";

/** By `button`: its bit in `buttons`, and the event that follows when it is let go. */
const BITS = [1, 4, 2, 8, 16];
const CLICKS = ["click", "auxclick", "contextmenu"];

const POINTER = { pointerId: 1, isPrimary: true, pointerType: "mouse" };

/** Where the input last put the mouse, and where the game sees it, which a lock holds still. */
let last: Point | undefined;
let seen: Point = { x: 0, y: 0 };
let buttons = 0;

function moveTo(point: Point): Element {
  const locked = lockedElement();
  last = point;
  if (!locked) seen = point;
  return locked ?? elementAt(point);
}

export function sendMouse(input: PointerInput): void {
  const point = pointOf(input);
  // The first event has no movement, or a game that is steered by it would lurch.
  const from = last ?? point;
  const { type, button = 0, movementX = point.x - from.x, movementY = point.y - from.y } = input;
  if (type === "pointerdown" && (!last || movementX || movementY))
    sendMouse({ ...input, type: "pointermove" });
  const target = moveTo(point);
  const bit = BITS[button] ?? 0;
  const isChord = (buttons & ~bit) !== 0;
  if (type !== "pointermove") buttons = type === "pointerdown" ? buttons | bit : buttons & ~bit;
  const movement = type === "pointermove" && { movementX, movementY };
  const init = { ...placed(seen), ...modifiers(), ...movement, button, buttons };
  // Each button has its own mousedown, but only the first has a pointerdown.
  target.dispatchEvent(new PointerEvent(isChord ? "pointermove" : type, { ...init, ...POINTER }));
  const isAllowed = target.dispatchEvent(new MouseEvent(type.replace("pointer", "mouse"), init));
  if (type === "pointerdown" && isAllowed) focusClicked(target);
  if (type === "pointerup")
    target.dispatchEvent(new PointerEvent(CLICKS[button] ?? "auxclick", { ...init, detail: 1 }));
}

export function sendWheel(input: WheelInput): void {
  const { deltaX, deltaY } = input;
  const target = moveTo(pointOf(input));
  const init = { ...placed(seen), ...modifiers(), buttons, deltaX, deltaY };
  target.dispatchEvent(new WheelEvent("wheel", init));
}
