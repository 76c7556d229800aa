// The parts that the tools under the lanes share.
import type { Control } from "../../core/run.js";
import { explainByLabel } from "../../experiment/explain.js";
import { button, h, labelled } from "../../view/dom.js";

/** A folded tool, which costs nothing until it is opened. */
export function tool(title: string, build: (isOpen: () => boolean) => Node[]): HTMLElement {
  const details = h("details", { className: "tool" }, h("summary", {}, title));
  const fill = () => details.append(h("div", { className: "stack" }, ...build(() => details.open)));
  details.addEventListener("toggle", fill, { once: true });
  return details;
}

export interface Job {
  element: HTMLElement;
  start(): void;
  /** Ends any work under way, and clears the last message. */
  reset(): void;
}

/** A button for long work, which shows its progress and becomes Cancel meanwhile. */
export function jobButton(label: string, work: (control: Control) => Promise<void>): Job {
  const start = button(label);
  const progress = h("progress", { hidden: true, "aria-label": label });
  const status = h("span", { className: "problem", role: "status" });
  let job: AbortController | undefined;
  start.onclick = async () => {
    if (job) return job.abort("Cancelled.");
    job = new AbortController();
    start.textContent = "Cancel";
    status.textContent = "";
    try {
      const onProgress = (value: number) => Object.assign(progress, { value, hidden: false });
      await work({ signal: job.signal, onProgress });
    } catch (error) {
      status.textContent = job.signal.aborted ? job.signal.reason : explainByLabel(error);
    }
    job = undefined;
    start.textContent = label;
    progress.hidden = true;
  };
  return {
    element: h("span", { className: "row" }, start, progress, status),
    start: () => start.click(),
    reset() {
      job?.abort("");
      status.textContent = "";
    },
  };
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
  return { select, fill, element: labelled(label, select) };
}
