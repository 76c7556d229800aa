// Many machines at once: which to show, their plots, their table and what can be done with them.
import { nameOf } from "../../cards/card.js";
import { galleryToJson } from "../../cards/gallery.js";
import type { Machine } from "../../cards/machine.js";
import { summaryOf } from "../../cards/summary.js";
import { MOST_LANES } from "../../experiment/experiment.js";
import { counted } from "../../text/counts.js";
import { csvLines } from "../../text/csv.js";
import { button, h } from "../../view/dom.js";
import { formatShort } from "../../view/format.js";
import { pageAddress } from "../parts/address.js";
import { download } from "../parts/download.js";
import type { Collection } from "./collection.js";
import { Plots } from "./plots.js";
import { replayLink } from "./share.js";
import type { SiteGallery } from "./site-gallery.js";
import { MachineTable } from "./table.js";

const ABOUT_PLOTS =
  "Each mark is a machine. Drift is how far a falling ball ends from the exact answer on its frames.";

const SCOPES = { all: "All", kept: "Kept here", gallery: "Gallery" };
type Scope = keyof typeof SCOPES;

export interface ComparisonHost {
  collection: Collection;
  gallery: SiteGallery;
  tagOf(machine: Machine): string;
  onOpen(machine: Machine): void;
  /** Cards were removed or brought back. */
  onChange(): void;
}

export class Comparison {
  readonly element: HTMLElement;
  readonly #host: ComparisonHost;
  readonly #scopes = new Map<Scope, HTMLElement>();
  readonly #galleryNote = h("p", { className: "note" });
  readonly #collectorTrouble = h("p", { className: "problem", role: "status" });
  readonly #plots = new Plots();
  readonly #table: MachineTable;
  readonly #results: HTMLElement;
  readonly #replay = button("Replay side by side", () =>
    location.assign(replayLink(this.#table.selected)),
  );
  readonly #removeTicked = button("Remove ticked", () => this.#remove(this.#table.selected));
  readonly #hint = h("span", { className: "note" });
  #chosenScope: Scope | undefined;

  constructor(host: ComparisonHost) {
    this.#host = host;
    this.#table = new MachineTable({
      ...host,
      onSelect: () => this.#showSelection(),
      isRemovable: (machine) => this.#isKept(machine),
      onRemove: (machine) => this.#remove([machine]),
    });
    for (const scope of Object.keys(SCOPES) as Scope[]) {
      const choose = () => {
        this.#chosenScope = scope;
        this.show();
      };
      this.#scopes.set(scope, button("", choose));
    }
    const actions = h(
      "div",
      { className: "row" },
      this.#replay,
      this.#removeTicked,
      button("Export CSV", () => this.#exportCsv()),
      button("Export cards", () => this.#exportCards()),
      this.#hint,
    );
    this.#results = h(
      "div",
      { className: "stack" },
      h("p", { className: "note" }, ABOUT_PLOTS),
      this.#plots.element,
      actions,
    );
    this.#results.hidden = this.#table.element.hidden = true;
    const scopes = h(
      "div",
      { className: "segments", role: "group", "aria-label": "Machines to show" },
      ...this.#scopes.values(),
    );
    this.element = h(
      "div",
      { className: "stack comparison" },
      h("div", { className: "row" }, scopes, this.#galleryNote, this.#collectorTrouble),
      this.#results,
      this.#table.element,
    );
  }

  /** Goes back to the list that suits the cards, which shows any that have just been added. */
  forgetScope(): void {
    this.#chosenScope = undefined;
  }

  /** Returns whether the machine is listed. */
  focusOn(id: string): boolean {
    return this.#table.focusOn(id);
  }

  /** Resolves once the plots are drawn. */
  async show(): Promise<void> {
    const { collection, gallery } = this.#host;
    const kept = [...collection.machines.values()].reverse();
    const published = gallery.machines;
    const all = [...kept, ...published.filter((machine) => !this.#isKept(machine))];
    const lists = { all, kept, gallery: published };
    const shown = this.#scope();
    const hasGallery = published.length > 0 || gallery.collector !== undefined;
    for (const [scope, element] of this.#scopes) {
      element.textContent = `${SCOPES[scope]} (${formatShort(lists[scope].length)})`;
      element.hidden = scope === "gallery" && !hasGallery;
      element.setAttribute("aria-pressed", `${scope === shown}`);
    }
    this.#galleryNote.textContent =
      shown !== "kept" && hasGallery ? `Gallery: ${gallery.title}` : "";
    const { name, trouble } = gallery.collector ?? {};
    const complaint = trouble ? `No new cards are coming from ${name}: ${trouble}.` : "";
    this.#collectorTrouble.textContent = complaint;
    const machines = lists[shown];
    this.#table.show(machines);
    this.#results.hidden = machines.length === 0;
    this.#table.element.hidden = this.#table.isEmpty;
    const own = machines.find(({ id }) => id === collection.own?.id);
    if (machines.length > 0) await this.#plots.show(machines, own);
  }

  /** Someone who has gathered other people's cards sees just those, unless a gallery is filling up. */
  #scope(): Scope {
    const { collection, gallery } = this.#host;
    const gathered = [...collection.machines.keys()].filter((id) => !collection.isOwn(id));
    return this.#chosenScope ?? (gathered.length > 1 && !gallery.collector ? "kept" : "all");
  }

  #isKept({ id }: Machine): boolean {
    return this.#host.collection.machines.has(id);
  }

  #showSelection(): void {
    const { selected } = this.#table;
    const count = selected.length;
    this.#replay.disabled = count === 0 || count > MOST_LANES;
    this.#removeTicked.disabled = !selected.some((machine) => this.#isKept(machine));
    const limit = count > MOST_LANES ? ` A replay takes up to ${MOST_LANES}.` : "";
    this.#hint.textContent = count
      ? `${formatShort(count)} selected.${limit}`
      : `An export takes ${counted(this.#exported().length, "card")}, or those that you tick. Choose a name to see its card.`;
  }

  /** The offer to undo takes the place of the removed row, and the focus goes to it and back. */
  async #remove(machines: Machine[]): Promise<void> {
    const { collection, onChange } = this.#host;
    const removed = machines.filter((machine) => this.#isKept(machine));
    const [first] = removed;
    if (!first) return;
    this.#chosenScope = this.#scope();
    const what = removed.length > 1 ? counted(removed.length, "card") : nameOf(first.card);
    const undo = button("Undo", null, { "aria-label": `Undo removing ${what}` });
    this.#table.leaveInPlaceOf(removed, `Removed ${what}.`, undo);
    const restored = collection.remove(removed);
    undo.onclick = async () => {
      await (await restored)();
      this.#table.clearMessage();
      onChange();
      if (!this.focusOn(first.id)) this.#scopes.get("kept")?.focus();
    };
    await restored;
    onChange();
    undo.focus();
  }

  /** Those that are ticked, or else all in the table. The samples stay out of real cards' company. */
  #exported(): Machine[] {
    const { selected, machines } = this.#table;
    if (selected.length > 0) return selected;
    const real = this.#host.gallery.isSample ? machines.filter((it) => this.#isKept(it)) : machines;
    return real.length > 0 ? real : machines;
  }

  #exportCards(): void {
    const cards = this.#exported().map(({ card }) => card);
    download("cards.json", galleryToJson({ title: "Cards" }, cards), "application/json");
  }

  #exportCsv(): void {
    const rows = this.#exported().map((machine) => summaryOf(machine, pageAddress()));
    // Excel needs the byte-order mark to read names as UTF-8.
    download("machines.csv", ["\ufeff", ...csvLines(rows)], "text/csv");
  }
}
