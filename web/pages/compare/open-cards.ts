// The cards that are on show: somebody's that was opened, and beside it this machine's.
import type { Machine } from "../../cards/machine.js";
import { h } from "../../view/dom.js";
import { type CardContext, CardView } from "./card-view.js";
import { difference, standing } from "./contrasts.js";

export class OpenCards {
  readonly #section: HTMLElement;
  readonly #contextOf: (machine: Machine) => CardContext;
  readonly #difference = h("p", { className: "difference" });
  readonly #list = h("div", { className: "machine-cards" });
  #views: CardView[] = [];

  constructor(section: HTMLElement, contextOf: (machine: Machine) => CardContext) {
    this.#section = section;
    this.#contextOf = contextOf;
    section.append(this.#difference, this.#list);
  }

  /** A card that stays is neither rebuilt nor moved, so its label keeps the focus while it is typed. */
  show(opened: Machine | undefined, own: Machine | undefined, gallery: Machine[]): void {
    const machines = [...new Set([opened, own])].filter((machine) => machine !== undefined);
    const views = machines.map((machine) => this.#viewOf(machine));
    for (const view of this.#views) if (!views.includes(view)) view.destroy();
    this.#views = views;
    for (const view of views) {
      if (!view.element.isConnected)
        this.#list[view.machine === own ? "append" : "prepend"](view.element);
      view.update(standing(view.machine, gallery));
    }
    const [theirs, ours] = machines;
    this.#difference.hidden = !ours;
    this.#difference.textContent = theirs && ours ? difference(theirs, ours) : "";
    this.#section.hidden = machines.length === 0;
  }

  /** Gives a card's heading the focus, and scrolls to the card's top if that is not in view. */
  goTo(id: string): void {
    const view = this.#views.find(({ machine }) => machine.id === id);
    if (!view) return;
    view.heading.focus({ preventScroll: true });
    const { top } = view.element.getBoundingClientRect();
    if (top >= 0 && top < innerHeight / 2) return;
    // The sentence above the first card compares the two, so it comes into view too.
    const isFirst = top === this.#list.getBoundingClientRect().top;
    (isFirst ? this.#section : view.element).scrollIntoView({ block: "start" });
  }

  #viewOf(machine: Machine): CardView {
    const context = this.#contextOf(machine);
    const isSame = (view: CardView) => view.machine === machine && view.tag === context.tag;
    return this.#views.find(isSame) ?? new CardView(machine, context);
  }
}
