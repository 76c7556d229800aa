// How large a window the game gets, and which part of it the lanes show.
import { LARGEST_WINDOW, USUAL_WINDOW, type WindowSize } from "../../probe/input.js";
import type { Box, Layout } from "../../probe/messages.js";

/** A canvas as large as the window overflows it by the page's margins, and needs no more room. */
const SLACK_PX = 40;

/** Pointer positions are kept to this many parts of the window. */
const AIM_STEPS = 10_000;

const around = (boxes: Box[]): Box => ({
  left: Math.min(...boxes.map((it) => it.left)),
  top: Math.min(...boxes.map((it) => it.top)),
  right: Math.max(...boxes.map((it) => it.right)),
  bottom: Math.max(...boxes.map((it) => it.bottom)),
});

/** Where a point on a screen is in the game's window, as shares of that. */
export function aim(
  screen: HTMLElement,
  { clientX, clientY }: MouseEvent,
): { x: number; y: number } {
  const frame = (screen.firstElementChild as HTMLElement).getBoundingClientRect();
  const share = (px: number, whole: number) => Math.round((AIM_STEPS * px) / whole) / AIM_STEPS;
  return { x: share(clientX - frame.x, frame.width), y: share(clientY - frame.y, frame.height) };
}

export class Framing {
  window: WindowSize = USUAL_WINDOW;
  #mayGrow = true;
  /** It only grows, so that the picture does not jump as menus come and go. */
  #shown: Box | undefined;

  /** The lanes' style sheet reads the result from custom properties of `element`. */
  constructor(private readonly element: HTMLElement) {
    this.#apply();
  }

  /** For another game, or for input that was recorded in `window`. */
  reset(window?: WindowSize): void {
    this.window = window ?? USUAL_WINDOW;
    this.#mayGrow = !window;
    this.refit();
  }

  /** For a new edition, whose first layout will replace the last. */
  refit(): void {
    this.#shown = undefined;
  }

  /** Returns whether the window had to grow, which it does once. The game must then start again. */
  fit({ game, parts }: Layout): boolean {
    const { width, height } = this.window;
    const needs = (least: number, from: number, to: number, most: number) => {
      const px = Math.ceil(to - Math.min(0, from));
      return px > least + SLACK_PX ? Math.min(px, most) : least;
    };
    const wanted = {
      width: needs(width, game.left, game.right, LARGEST_WINDOW.width),
      height: needs(height, game.top, game.bottom, LARGEST_WINDOW.height),
    };
    const grows = this.#mayGrow && (wanted.width > width || wanted.height > height);
    if (grows) {
      this.window = wanted;
      this.#mayGrow = false;
      this.#shown = undefined;
    } else if (parts) {
      const inside = [game, ...parts].filter(
        (it) => it.right > 0 && it.bottom > 0 && it.left < width && it.top < height,
      );
      if (inside.length > 0)
        this.#shown = around([...inside, ...(this.#shown ? [this.#shown] : [])]);
    }
    this.#apply();
    return grows;
  }

  #apply(): void {
    const { width, height } = this.window;
    const { left = 0, top = 0, right = width, bottom = height } = this.#shown ?? {};
    const [x, y] = [Math.max(0, left), Math.max(0, top)];
    const sizes = {
      "window-width": width,
      "window-height": height,
      "shown-left": x,
      "shown-top": y,
      "shown-width": Math.min(right, width) - x,
      "shown-height": Math.min(bottom, height) - y,
    };
    for (const [name, px] of Object.entries(sizes))
      this.element.style.setProperty(`--${name}`, `${Math.round(px)}`);
  }
}
