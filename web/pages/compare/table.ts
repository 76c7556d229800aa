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

  constructor(host: TableHost) {
    this.#host = host;
    this.#headings[0]?.prepend(this.#all);
    this.#all.onchange = () => {
      this.#select(this.#machines, this.#all.checked);
      this.#draw();
    };
    const head = h("thead", {}, h("tr", {}, ...this.#headings));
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
    this.#body.replaceChildren(...page.map((machine) => this.#row(machine)));
    this.#pager.hidden = total <= PAGE_ROWS;
    const [from, to, of] = [first + 1, first + page.length, total].map((it) => formatShort(it));
    this.#range.textContent = `${from} to ${to} of ${of}`;
  }

  #row(machine: Machine): HTMLElement {
    const [name, tag] = [nameOf(machine.card), this.#host.tagOf(machine)];
    const box = h("input", {
      type: "checkbox",
      checked: this.#selected.has(machine.id),
      "aria-label": `Select ${name}`,
    });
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
    return h("tr", {}, heading, ...cells);
  }
}
