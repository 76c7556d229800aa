// Text that is set again and again. Leaving it alone unless it differs keeps a selection in it, and
// spares a screen reader.
import { h } from "../../view/dom.js";

export function setText(element: HTMLElement, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/** The same for a sentence of a report, where names stand between backticks. */
export function setProse(element: HTMLElement, text: string): void {
  const parts = text.split("`");
  if (element.textContent === parts.join("")) return;
  element.replaceChildren(...parts.map((part, at) => (at % 2 ? h("code", {}, part) : part)));
}
