// The sortable table of machines, a page at a time.
import { VERDICTS } from "../../cards/battery.js";
import { nameOf } from "../../cards/card.js";
import type { Machine } from "../../cards/machine.js";
import { button, h } from "../../view/dom.js";
import { formatNumber, formatShort } from "../../view/format.js";

const PAGE_ROWS = 50;

interface Column {
  heading: string;
  value(machine: Machine): number | string | null;
  format?(value: number): string;
}

const COLUMNS: Column[] = [
  { heading: "Machine", value: ({ card }) => nameOf(card) },
  { heading: "Refresh (Hz)", value: ({ rateHz }) => rateHz },
  { heading: "Spread (ms)", value: ({ spreadMs }) => Math.round(spreadMs * 1e3) / 1e3 },
  { heading: "Worst (ms)", value: ({ stats }) => stats.worstMs },
  { heading: "Missed", value: ({ stats }) => stats.missedFrames, format: formatShort },
  { heading: "Clock (ms)", value: ({ stats }) => stats.clockTickMs, format: formatShort },
  { heading: "Million steps/s", value: ({ card }) => card.stepsPerSecond / 1e6 },
  { heading: "Drift (m), ignores dt", value: ({ falls }) => falls["per-frame"].drift },
  { heading: "Drift (m), variable dt", value: ({ falls }) => falls.variable.drift },
  { heading: "Drift (m), fixed step", value: ({ falls }) => falls.accumulator.drift },
  { heading: "Hash", value: ({ verdict }) => VERDICTS[verdict] },
  { heading: "Browser", value: ({ card }) => `${card.browser}, ${card.system}` },
];

const collator = new Intl.Collator(undefined, { numeric: true });

/** What is not known goes last in either direction. */
function sorted(machines: Machine[], { value }: Column, sign: number): Machine[] {
  const keyed = machines.map((machine) => ({ machine, key: value(machine) }));
  keyed.sort(({ key: a }, { key: b }) => {
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    return sign * (typeof a === "string" ? collator.compare(a, b as string) : a - (b as number));
  });
  return keyed.map(({ machine }) => machine);
}

export interface TableHost {
  tagOf(machine: Machine): string;
  onOpen(machine: Machine): void;
  onSelect(): void;
  isRemovable(machine: Machine): boolean;
  onRemove(machine: Machine): void;
}

interface Row {
  /** What the row was built from. It is built again only if this changes. */
  look: string;
  element: HTMLElement;
  box: HTMLInputElement;
  name: HTMLElement;
}

/** Unlike `replaceChildren`, leaves alone a child that stays, which so keeps the keyboard's focus. */
function arrange(parent: HTMLElement, children: HTMLElement[]): void {
  for (const child of [...parent.children]) {
    if (!children.includes(child as HTMLElement)) child.remove();
  }
  for (const [at, child] of children.entries()) {
    if (parent.children[at] !== child) parent.insertBefore(child, parent.children[at] ?? null);
  }
}

export class MachineTable {
  readonly element: HTMLElement;
  readonly #host: TableHost;
  #selected = new Set<string>();
  readonly #all = h("input", { type: "checkbox", "aria-label": "Select every machine" });
  readonly #headings = COLUMNS.map((column) => this.#heading(column));
  readonly #body = h("tbody");
  readonly #range = h("span", { role: "status" });
  readonly #pager = h(
    "div",
    { className: "row" },
    this.#turner("Previous", -1),
    this.#turner("Next", 1),
    this.#range,
  );
  #machines: Machine[] = [];
  #order: { column: Column; sign: number } | undefined;
  #page = 0;
  /** Those of this page, by id. */
  #rows = new Map<string, Row>();
  #message: { at: number; element: HTMLElement } | undefined;

  constructor(host: TableHost) {
    this.#host = host;
    this.#headings[0]?.prepend(this.#all);
    this.#all.onchange = () => {
      this.#select(this.#machines, this.#all.checked);
      this.#draw();
    };
    const head = h("thead", {}, h("tr", {}, ...this.#headings, h("td")));
    const table = h("table", { className: "machine-table" }, head, this.#body);
    const scroller = h(
      "div",
      { className: "scroller", tabIndex: 0, role: "region", "aria-label": "Table of machines" },
      table,
    );
    this.element = h("div", { className: "stack" }, scroller, this.#pager);
  }

  /** In the table's order. */
  get machines(): Machine[] {
    return this.#machines;
  }

  get selected(): Machine[] {
    return this.#machines.filter(({ id }) => this.#selected.has(id));
  }

  /** A machine that is no longer listed loses its tick. */
  show(machines: Machine[]): void {
    this.#selected = new Set(machines.map(({ id }) => id).filter((id) => this.#selected.has(id)));
    const order = this.#order;
    this.#machines = order ? sorted(machines, order.column, order.sign) : machines;
    this.#select([], false);
    this.#draw();
  }

  /** From the next `show`, a row with `content` stands where the first of `machines` now is. */
  leaveInPlaceOf(machines: Machine[], ...content: (Node | string)[]): void {
    const ids = new Set(machines.map(({ id }) => id));
    const at = Math.max(
      0,
      [...this.#rows.keys()].findIndex((id) => ids.has(id)),
    );
    const words = h("span", { className: "row" }, ...content);
    const cell = h("td", { colSpan: COLUMNS.length + 1 }, words);
    this.#message = { at, element: h("tr", { className: "message" }, cell) };
  }

  clearMessage(): void {
    this.#message = undefined;
  }

  get isEmpty(): boolean {
    return this.#machines.length === 0 && !this.#message;
  }

  /** Gives a machine's name the focus, turning to its page. Returns whether it is listed. */
  focusOn(id: string): boolean {
    const at = this.#machines.findIndex((machine) => machine.id === id);
    if (at < 0) return false;
    this.#page = Math.floor(at / PAGE_ROWS);
    this.#draw();
    this.#rows.get(id)?.name.focus();
    return true;
  }

  #select(machines: Machine[], isSelected: boolean): void {
    for (const { id } of machines) this.#selected[isSelected ? "add" : "delete"](id);
    const count = this.selected.length;
    this.#all.checked = count > 0 && count === this.#machines.length;
    this.#all.indeterminate = count > 0 && !this.#all.checked;
    this.#host.onSelect();
  }

  #heading(column: Column): HTMLElement {
    const sort = button(column.heading);
    const heading = h("th", { scope: "col" }, sort);
    sort.onclick = () => {
      const sign = this.#order?.column === column ? -this.#order.sign : 1;
      this.#order = { column, sign };
      this.#page = 0;
      for (const other of this.#headings) other.removeAttribute("aria-sort");
      heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
      this.show(this.#machines);
    };
    return heading;
  }

  #turner(text: string, pages: number): HTMLElement {
    return button(text, () => {
      this.#page += pages;
      this.#draw();
    });
  }

  #draw(): void {
    const total = this.#machines.length;
    this.#page = Math.max(0, Math.min(this.#page, Math.ceil(total / PAGE_ROWS) - 1));
    const first = this.#page * PAGE_ROWS;
    const page = this.#machines.slice(first, first + PAGE_ROWS);
    this.#rows = new Map(page.map((machine) => [machine.id, this.#rowOf(machine)]));
    for (const [id, { box }] of this.#rows) box.checked = this.#selected.has(id);
    const elements = [...this.#rows.values()].map(({ element }) => element);
    if (this.#message) elements.splice(this.#message.at, 0, this.#message.element);
    arrange(this.#body, elements);
    this.#pager.hidden = total <= PAGE_ROWS;
    const [from, to, of] = [first + 1, first + page.length, total].map((it) => formatShort(it));
    this.#range.textContent = `${from} to ${to} of ${of}`;
  }

  #rowOf(machine: Machine): Row {
    const [name, tag] = [nameOf(machine.card), this.#host.tagOf(machine)];
    const look = `${tag}:${name}`;
    const known = this.#rows.get(machine.id);
    if (known?.look === look) return known;
    const box = h("input", { type: "checkbox", "aria-label": `Select ${name}` });
    box.onchange = () => this.#select([machine], box.checked);
    const open = button(name, () => this.#host.onOpen(machine), { title: name });
    const cells = COLUMNS.slice(1).map(({ value, format = formatNumber }) => {
      const cell = value(machine) ?? "–";
      const text = typeof cell === "number" ? format(cell) : cell;
      return h("td", text === VERDICTS.differs ? { className: "differs" } : {}, text);
    });
    const heading = h(
      "th",
      { scope: "row" },
      box,
      open,
      tag && h("span", { className: "tag" }, tag),
    );
    const remove =
      this.#host.isRemovable(machine) &&
      button("Remove", () => this.#host.onRemove(machine), { "aria-label": `Remove ${name}` });
    const element = h("tr", {}, heading, ...cells, h("td", {}, remove));
    return { look, element, box, name: open };
  }
}
