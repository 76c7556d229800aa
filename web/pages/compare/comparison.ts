// Many machines at once: which to show, their plots, their table and what can be done with them.
import { galleryToJson } from "../../cards/gallery.js";
import type { Machine } from "../../cards/machine.js";
import { summaryOf } from "../../cards/summary.js";
import { MOST_LANES } from "../../experiment/experiment.js";
import { csvLines } from "../../text/csv.js";
import { button, h } from "../../view/dom.js";
import { counted, formatShort } from "../../view/format.js";
import { download } from "../parts/download.js";
import type { Collection } from "./collection.js";
import { Plots } from "./plots.js";
import { linkTo, replayLink } from "./share.js";
import { MachineTable } from "./table.js";

const ABOUT_PLOTS =
  "Each mark is a machine. Drift is how far a falling ball ends from the exact answer on its frames.";

const SCOPES = { all: "All", collected: "Collected", gallery: "Gallery" };
type Scope = keyof typeof SCOPES;

export interface SiteGallery {
  title: string;
  machines: Machine[];
}

export interface ComparisonHost {
  collection: Collection;
  tagOf(machine: Machine): string;
  onOpen(machine: Machine): void;
  /** Cards were removed or brought back. */
  onChange(): void;
}

export class Comparison {
  readonly element: HTMLElement;
  gallery: SiteGallery = { title: "", machines: [] };
  scope: Scope = "all";
  readonly #host: ComparisonHost;
  readonly #scopes = new Map<Scope, HTMLElement>();
  readonly #galleryNote = h("p", { className: "note" });
  readonly #plots = new Plots();
  readonly #table: MachineTable;
  readonly #results: HTMLElement;
  readonly #replay = button("Replay side by side", () =>
    location.assign(replayLink(this.#table.selected)),
  );
  readonly #remove = button("Remove", () => this.#removeSelected());
  readonly #hint = h("span", { className: "note" });
  readonly #undo = h("span", { className: "row", role: "status" });

  constructor(host: ComparisonHost) {
    this.#host = host;
    this.#table = new MachineTable({ ...host, onSelect: () => this.#showSelection() });
    for (const scope of Object.keys(SCOPES) as Scope[]) {
      const choose = () => {
        this.scope = scope;
        this.show();
      };
      this.#scopes.set(scope, button("", choose));
    }
    const actions = h(
      "div",
      { className: "row" },
      this.#replay,
      this.#remove,
      button("Export CSV", () => this.#exportCsv()),
      button("Export cards", () =>
        download("cards.json", galleryToJson("Cards", this.#cards()), "application/json"),
      ),
      this.#hint,
    );
    this.#results = h(
      "div",
      { className: "stack", hidden: true },
      h("p", { className: "note" }, ABOUT_PLOTS),
      this.#plots.element,
      actions,
      this.#table.element,
    );
    const scopes = h(
      "div",
      { className: "segments", role: "group", "aria-label": "Machines to show" },
      ...this.#scopes.values(),
    );
    this.element = h(
      "div",
      { className: "stack comparison" },
      h("div", { className: "row" }, scopes, this.#galleryNote, this.#undo),
      this.#results,
    );
  }

  /** Resolves once the plots are drawn. */
  async show(): Promise<void> {
    const { collection } = this.#host;
    const collected = [...collection.machines.values()].reverse();
    const { title, machines: gallery } = this.gallery;
    const lists = {
      collected,
      gallery,
      all: [...collected, ...gallery.filter(({ id }) => !collection.machines.has(id))],
    };
    for (const [scope, element] of this.#scopes) {
      element.textContent = `${SCOPES[scope]} (${formatShort(lists[scope].length)})`;
      element.hidden = scope === "gallery" && gallery.length === 0;
      element.setAttribute("aria-pressed", `${scope === this.scope}`);
    }
    this.#galleryNote.textContent =
      this.scope !== "collected" && gallery.length > 0 ? `Gallery: ${title}` : "";
    const machines = lists[this.scope];
    this.#results.hidden = machines.length === 0;
    this.#table.show(machines);
    if (machines.length > 0) await this.#plots.show(machines, collection.own);
  }

  #removable(): Machine[] {
    return this.#table.selected.filter(({ id }) => this.#host.collection.machines.has(id));
  }

  #showSelection(): void {
    const count = this.#table.selected.length;
    this.#replay.disabled = count === 0 || count > MOST_LANES;
    this.#remove.disabled = this.#removable().length === 0;
    const limit = count > MOST_LANES ? ` A replay takes up to ${MOST_LANES}.` : "";
    this.#hint.textContent = count
      ? `${formatShort(count)} selected.${limit}`
      : "Tick machines to replay or remove them. Choose a name to see its card.";
  }

  #removeSelected(): void {
    const { collection, onChange } = this.#host;
    const removed = this.#removable().reverse();
    const undo = button("Undo", () => {
      collection.add(removed);
      this.#undo.replaceChildren();
      onChange();
    });
    collection.remove(removed);
    this.#undo.replaceChildren(`Removed ${counted(removed.length, "card")}.`, undo);
    onChange();
    undo.focus();
  }

  /** Those that are ticked, or else all in the table. */
  #exported(): Machine[] {
    const { selected, machines } = this.#table;
    return selected.length > 0 ? selected : machines;
  }

  #cards() {
    return this.#exported().map(({ card }) => card);
  }

  #exportCsv(): void {
    const rows = this.#exported().map((machine) => ({
      ...summaryOf(machine),
      link: linkTo(machine.card),
    }));
    // Excel needs the byte-order mark to read names as UTF-8.
    download("machines.csv", ["\ufeff", ...csvLines(rows)], "text/csv");
  }
}
