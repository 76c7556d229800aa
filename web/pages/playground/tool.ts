// The parts that the tools under the lanes share.
import type { Cell } from "../../core/csv.js";
import type { Control } from "../../core/run.js";
import { h, messageOf } from "../../view/dom.js";
import { formatShort } from "../../view/format.js";

/** A folded tool, which costs nothing until it is opened. */
export function tool(title: string, build: (isOpen: () => boolean) => Node[]): HTMLElement {
  const details = h("details", { className: "tool" }, h("summary", {}, title));
  const fill = () => details.append(h("div", { className: "stack" }, ...build(() => details.open)));
  details.addEventListener("toggle", fill, { once: true });
  return details;
}

/** A button for long work, which shows its progress and becomes Cancel meanwhile. */
export function jobButton(label: string, work: (control: Control) => Promise<void>): HTMLElement {
  const button = h("button", { type: "button" }, label);
  const progress = h("progress", { hidden: true, "aria-label": label });
  const status = h("span", { className: "problem", role: "status" });
  let job: AbortController | undefined;
  button.onclick = async () => {
    if (job) return job.abort();
    job = new AbortController();
    button.textContent = "Cancel";
    status.textContent = "";
    try {
      const onProgress = (value: number) => Object.assign(progress, { value, hidden: false });
      await work({ signal: job.signal, onProgress });
    } catch (error) {
      status.textContent = job.signal.aborted ? "Cancelled." : messageOf(error);
    }
    job = undefined;
    button.textContent = label;
    progress.hidden = true;
  };
  return h("span", { className: "row" }, button, progress, status);
}

export function menu(label: string, options: [value: string, name: string][] = []) {
  const select = h("select");
  const fill = (choices: typeof options) => {
    const chosen = select.value;
    select.replaceChildren(
      ...choices.map(([value, name]) => h("option", { value, selected: value === chosen }, name)),
    );
  };
  fill(options);
  return {
    select,
    fill,
    element: h("label", { className: "field" }, h("span", { className: "name" }, label), select),
  };
}

function cellText(cell: Cell | number[]): string {
  if (Array.isArray(cell)) return cell.map(cellText).join(", ");
  if (typeof cell === "boolean") return cell ? "yes" : "no";
  return typeof cell === "number" ? formatShort(cell, 7) : (cell ?? "–");
}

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
    h("thead", {}, h("tr", {}, ...headings.map((text) => h("th", { scope: "col" }, text)))),
    h("tbody", {}, ...rows.map(row)),
  );
}

export const scroller = (label: string, ...children: Node[]): HTMLElement =>
  h("div", { className: "scroller", tabIndex: 0, role: "group", "aria-label": label }, ...children);
