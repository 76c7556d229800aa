// Tables of results, as the playground and the cards show them.
import type { Cell } from "../../core/tables.js";
import { h } from "../../view/dom.js";
import { formatShort } from "../../view/format.js";

function cellText(cell: Cell | number[]): string {
  if (Array.isArray(cell)) return cell.map(cellText).join(", ");
  if (typeof cell === "boolean") return cell ? "yes" : "no";
  return typeof cell === "number" ? formatShort(cell, 7) : (cell ?? "–");
}

export const head = (headings: string[]): HTMLElement =>
  h("thead", {}, h("tr", {}, ...headings.map((text) => h("th", { scope: "col" }, text))));

export function table(
  caption: string,
  headings: string[],
  rows: (Cell | number[])[][],
): HTMLTableElement {
  const row = ([first = null, ...rest]: (Cell | number[])[]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, cellText(first)),
      ...rest.map((cell) => h("td", {}, cellText(cell))),
    );
  return h(
    "table",
    {},
    h("caption", {}, caption),
    head(headings),
    h("tbody", {}, ...rows.map(row)),
  );
}

export const scroller = (label: string, ...children: Node[]): HTMLElement =>
  h("div", { className: "scroller", tabIndex: 0, role: "group", "aria-label": label }, ...children);
