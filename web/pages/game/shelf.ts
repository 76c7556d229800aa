// The row of games to choose from: the samples, and then the visitor's own.
import { h } from "../../view/dom.js";
import type { Drafts } from "./drafts.js";
import { SAMPLES } from "./samples.js";

/** A link names a game that is already here. It never holds one. */
export const linkTo = (id: string): string => `#${encodeURIComponent(id)}`;

export function showShelf(shelf: HTMLElement, drafts: Drafts, current: string): void {
  const ids = [...SAMPLES.keys(), ...drafts.ownIds];
  const links = ids.map((id) => {
    const sample = SAMPLES.get(id);
    const detail = sample ? (drafts.get(id) ? "Edited" : sample.symptom) : "Your game";
    // Keeping a link keeps the keyboard's focus on it.
    const old = [...shelf.querySelectorAll("a")].find(({ hash }) => hash === linkTo(id));
    const link = old ?? h("a", { href: linkTo(id) });
    link.ariaCurrent = id === current ? "true" : null;
    link.replaceChildren(h("b", {}, sample?.label ?? id), " ", h("small", {}, detail));
    return link;
  });
  if (links.length !== shelf.children.length || links.some((it, at) => it !== shelf.children[at]))
    shelf.replaceChildren(...links);
}
