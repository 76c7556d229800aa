// Fingers. Desktop Firefox has no Touch or TouchEvent, so plain objects stand in for them.
import type { PointerInput } from "../../input.js";
import { BUBBLING, elementAt, placed, pointOf } from "./targets.js";

const TOUCH_TYPES = { pointerdown: "touchstart", pointermove: "touchmove", pointerup: "touchend" };

/** The mouse is pointer 1. */
const FIRST_POINTER_ID = 2;

const down = new Map<number, { target: Element }>();

const listOf = <Item>(items: Item[]) => Object.assign(items, { item: (at: number) => items[at] });

export function sendTouch(input: PointerInput): void {
  const { type, finger = 0 } = input;
  const point = pointOf(input);
  const isUp = type === "pointerup";
  // A finger's events all go to the element that it came down on.
  const target = down.get(finger)?.target ?? elementAt(point);
  const init = { ...placed(point), buttons: isUp ? 0 : 1 };
  const touch = { ...placed(point), identifier: finger, target, pageX: point.x, pageY: point.y };
  if (isUp) down.delete(finger);
  else down.set(finger, touch);
  const isPrimary = finger === 0;
  const pointer = { pointerId: FIRST_POINTER_ID + finger, isPrimary, pointerType: "touch" };
  target.dispatchEvent(new PointerEvent(type, { ...init, ...pointer }));
  const lists = {
    touches: listOf([...down.values()]),
    targetTouches: listOf([...down.values()].filter((it) => it.target === target)),
    changedTouches: listOf([touch]),
  };
  target.dispatchEvent(Object.assign(new Event(TOUCH_TYPES[type], BUBBLING), lists));
  if (isUp && isPrimary) target.dispatchEvent(new PointerEvent("click", { ...init, detail: 1 }));
}
