// Takes cards from pasted text and from files, chosen or dropped, and reports what became of them.
import { describeProblem, findCards, NO_CARDS, wholeText } from "../../cards/find.js";
import type { Machine } from "../../cards/machine.js";
import { describeClash } from "../../cards/merge.js";
import { finish } from "../../core/run.js";
import { counted } from "../../text/counts.js";
import { piecesOf, textOf } from "../../text/decode.js";
import { button, h, messageOf } from "../../view/dom.js";
import { formatShort } from "../../view/format.js";
import { Intake, type Keep } from "./intake.js";

const MOST_LISTED = 1000;
const PASTED = "Pasted text";

export interface ImporterHost {
  keep: Keep;
  /** Resolves once the cards that were kept are on show. */
  show(): Promise<void>;
}

const list = (name: string, className = "") =>
  h("ul", { className, hidden: true, tabIndex: 0, "aria-label": name });

function fill(element: HTMLElement, items: string[]): void {
  const listed = items.slice(0, MOST_LISTED);
  if (items.length > MOST_LISTED)
    listed.push(`and ${formatShort(items.length - MOST_LISTED)} more`);
  element.replaceChildren(...listed.map((item) => h("li", {}, item)));
  element.hidden = items.length === 0;
}

export class Importer {
  readonly element: HTMLElement;
  readonly #progress = h("progress", { hidden: true, "aria-label": "Reading cards" });
  readonly #status = h("span", { role: "status" });
  readonly #problems = list("Problems", "problem");
  readonly #labels = list("Labels");
  readonly #host: ImporterHost;
  /** Resolves when every import so far is done. */
  done: Promise<void> = Promise.resolve();

  constructor(host: ImporterHost) {
    this.#host = host;
    const text = h("textarea", { id: "links", rows: 2, spellcheck: false });
    const files = h("input", { type: "file", multiple: true, hidden: true });
    files.onchange = () => {
      this.take([...(files.files ?? [])]);
      files.value = "";
    };
    // Laying out a long chat log in the box would take longer than reading its cards.
    text.onpaste = (event) => {
      const pasted = event.clipboardData?.getData("text/plain") ?? "";
      if (text.value.trim() || !pasted.includes("card")) return;
      event.preventDefault();
      this.take([new File([pasted], PASTED)]);
    };
    const addTyped = () => {
      // A paste is added at once and leaves the box empty, so its report must outlast this press.
      if (!text.value.trim()) {
        if (this.#progress.hidden)
          this.#status.textContent ||= "Paste some links in the box first.";
        return;
      }
      this.take([new File([text.value], PASTED)]).then(
        () => this.#problems.hidden && text.setRangeText("", 0, text.textLength),
      );
    };
    this.element = h(
      "div",
      { className: "stack importer" },
      h(
        "label",
        { htmlFor: text.id },
        "Paste links to cards, or a whole chat log. You can also drop card files, or a form's CSV export, on this page.",
      ),
      text,
      h(
        "div",
        { className: "row" },
        button("Add cards", addTyped),
        button("Choose files…", () => files.click()),
        files,
        this.#progress,
        this.#status,
      ),
      this.#problems,
      this.#labels,
    );
  }

  take(files: File[]): Promise<void> {
    this.done = this.done.then(() => this.#read(files));
    return this.done;
  }

  acceptDropsOn(area: HTMLElement): void {
    const onDrag = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      area.classList.toggle("dropping", event.type === "dragover");
      if (event.type !== "drop") return;
      this.take([...event.dataTransfer.files]);
      this.element.scrollIntoView({ block: "nearest" });
    };
    for (const type of ["dragover", "dragleave", "drop"] as const) addEventListener(type, onDrag);
  }

  async #read(files: File[]): Promise<void> {
    const problems: string[] = [];
    const intake = new Intake(this.#host.keep);
    const take = (machine: Machine) => intake.take(machine);
    this.#status.textContent = "";
    this.#progress.hidden = false;
    for (const [at, file] of files.entries()) {
      const onProgress = (share: number) => {
        this.#progress.value = (at + share) / files.length;
      };
      try {
        const text = await wholeText(textOf(piecesOf(file.stream())), file.size);
        const found = await finish(findCards(text, file.name, take), { onProgress });
        for (const problem of found.problems)
          problems.push(`${file.name}, ${describeProblem(problem)}`);
        if (found.machines.length + found.problems.length === 0)
          problems.push(`${file.name}: ${NO_CARDS}`);
      } catch (error) {
        problems.push(`${file.name}: ${messageOf(error)}`);
      }
    }
    await intake.flush();
    await this.#host.show();
    this.#report(intake, [...intake.refusals, ...problems]);
  }

  #report({ counts: { added, duplicates }, clashes }: Intake, problems: string[]): void {
    this.#progress.hidden = true;
    const labels = [...new Set(clashes.map(describeClash))];
    this.#status.textContent = [
      `Added ${counted(added, "card")}.`,
      duplicates > 0 && `Merged ${counted(duplicates, "duplicate")}.`,
      labels.length > 0 && `${counted(labels.length, "label")} differed.`,
      problems.length > 0 && `${formatShort(problems.length)} could not be read:`,
    ]
      .filter(Boolean)
      .join(" ");
    fill(this.#problems, problems);
    fill(this.#labels, labels);
  }
}
