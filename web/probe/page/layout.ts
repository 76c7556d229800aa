// Finds the part of the window that a game uses, so that a small lane need not show the rest.
import type { Box, Layout } from "../messages.js";

/** On a page with more elements than this, only the first are looked at. */
const MOST_ELEMENTS = 400;

const SEEN = "canvas, img, svg, video, button, input, select";

const boxOf = ({ left, top, right, bottom }: DOMRect): Box => ({ left, top, right, bottom });

const isShown = (element: Element) =>
  element.checkVisibility({ opacityProperty: true, visibilityProperty: true });

/** A heading's own box is as wide as the page, so its words are measured instead. */
function boxesIn(element: Element): DOMRect[] {
  if (element.matches(SEEN)) return [element.getBoundingClientRect()];
  return [...element.childNodes]
    .filter((node) => node instanceof Text && node.data.trim())
    .map((words) => {
      const range = new Range();
      range.selectNode(words);
      return range.getBoundingClientRect();
    });
}

export function measureLayout(): Layout {
  const { scrollWidth, scrollHeight } = document.documentElement;
  const canvases = [...document.querySelectorAll("canvas")]
    .filter(isShown)
    .map((canvas) => canvas.getBoundingClientRect())
    .filter(({ width, height }) => width * height > 0)
    .sort((a, b) => b.width * b.height - a.width * a.height);
  const [canvas] = canvases;
  if (!canvas) return { game: { left: 0, top: 0, right: scrollWidth, bottom: scrollHeight } };
  const elements = [...document.querySelectorAll("body *")].slice(0, MOST_ELEMENTS);
  const parts = elements.filter(isShown).flatMap(boxesIn);
  return { game: boxOf(canvas), parts: parts.filter(({ width }) => width > 0).map(boxOf) };
}
