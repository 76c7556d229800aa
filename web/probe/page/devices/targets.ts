// Where in the page an input lands.
import type { PointerInput } from "../../input.js";

export const BUBBLING = { bubbles: true, cancelable: true, composed: true, view: window };

/** In CSS px from the top left of the window. */
export type Point = { x: number; y: number };

const area = (element: Element) => element.clientWidth * element.clientHeight;

export const largestCanvas = (): HTMLCanvasElement | undefined =>
  [...document.querySelectorAll("canvas")].sort((a, b) => area(b) - area(a))[0];

export function pointOf({ x, y, onCanvas }: Pick<PointerInput, "x" | "y" | "onCanvas">): Point {
  const canvas = onCanvas ? largestCanvas() : undefined;
  const box =
    canvas && area(canvas) > 0
      ? canvas.getBoundingClientRect()
      : { x: 0, y: 0, width: innerWidth, height: innerHeight };
  return { x: box.x + x * box.width, y: box.y + y * box.height };
}

/** A canvas may be larger than the window, and a point outside the window has no element. */
export const elementAt = ({ x, y }: Point): Element =>
  document.elementFromPoint(x, y) ?? largestCanvas() ?? document.documentElement;

/** What every event at this point is made with. */
export const placed = ({ x, y }: Point) => ({
  ...BUBBLING,
  clientX: x,
  clientY: y,
  screenX: x,
  screenY: y,
});
