// The site's own machines: those in its gallery.js, and those of any collector that it names.
import { describeProblem, findCards } from "../../cards/find.js";
import { asGallery, GALLERY_GLOBAL, webAddressIn } from "../../cards/gallery.js";
import type { Machine } from "../../cards/machine.js";
import { InputError } from "../../core/errors.js";
import { type Control, finish } from "../../core/run.js";
import { Collector } from "./collector.js";

export class SiteGallery {
  title = "";
  /** Whether these are the machines that ship with the site, and nobody's real ones. */
  isSample = false;
  collector: Collector | undefined;
  #links: string[] = [];
  #published = new Map<string, Machine>();

  /** The collector's newest come first. A visitor cannot relabel a published card by sending it. */
  get machines(): Machine[] {
    const received = [...(this.collector?.machines.values() ?? [])].reverse();
    return [...received.filter(({ id }) => !this.#published.has(id)), ...this.#published.values()];
  }

  get(id: string): Machine | undefined {
    return this.#published.get(id) ?? this.collector?.machines.get(id);
  }

  /** Reads all of gallery.js but its cards, which is quick. `onChange` hears of a collector's news. */
  open(onChange: () => void): void {
    const file: unknown = Reflect.get(globalThis, GALLERY_GLOBAL);
    if (file === undefined) return;
    const { title, cards, isSample = false, collector } = asGallery(file);
    [this.title, this.#links, this.isSample] = [title, cards, isSample];
    if (collector) this.collector = new Collector(webAddressIn(collector, location.href), onChange);
  }

  /** Throws if a card is damaged, once the rest have loaded. */
  async loadCards(control: Control): Promise<void> {
    const { machines, problems } = await finish(findCards(this.#links.join("\n")), control);
    this.#published = new Map(machines.map((machine) => [machine.id, machine]));
    if (problems[0]) throw new InputError(describeProblem(problems[0]));
  }
}
