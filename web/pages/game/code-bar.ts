// What frames the editor: the file's name and buttons above it, and the latest news below.
import { button, h } from "../../view/dom.js";

const KEYS = "Ctrl+Enter runs. Esc, then Tab, leaves the editor.";

export class CodeBar {
  readonly element: HTMLElement;
  readonly footer: HTMLElement;
  readonly #name = h("h2");
  readonly #asYouType = h("input", { type: "checkbox", checked: true });
  readonly #run: HTMLButtonElement;
  readonly #discard: HTMLButtonElement;
  readonly #news = h("p", { role: "status", className: "news" });
  readonly #unkept = h("p", { role: "alert", className: "problem" });

  constructor({ run, save, discard }: Record<"run" | "save" | "discard", () => void>) {
    this.#run = button("Run", () => run());
    this.#discard = button("Reset");
    // The second half of a double click would discard whichever game is shown next.
    this.#discard.onclick = ({ detail }) => detail < 2 && discard();
    this.element = h(
      "div",
      { className: "code-bar row" },
      this.#name,
      h("label", {}, this.#asYouType, " Run as I type"),
      h("div", { className: "row" }, this.#run, this.#discard, button("Download", save)),
    );
    const keys = /Mac|iP/.test(navigator.platform) ? KEYS.replace("Ctrl+", "⌘ ") : KEYS;
    const hint = h("p", { id: "editor-keys", className: "note" }, keys);
    this.footer = h("div", { className: "code-footer row" }, this.#unkept, this.#news, hint);
  }

  get runsAsYouType(): boolean {
    return this.#asYouType.checked;
  }

  show(
    name: string,
    { isSample, hasDraft, isRunning }: Record<"isSample" | "hasDraft" | "isRunning", boolean>,
  ): void {
    this.#name.textContent = name;
    this.#discard.textContent = isSample ? "Reset" : "Remove";
    this.#discard.disabled = !hasDraft;
    this.#run.classList.toggle("primary", !isRunning && !this.runsAsYouType);
  }

  /** Replaces the news. A press on Reset disables that button, so Undo then takes the focus. */
  say(words = "", undo?: () => void): void {
    const back = undo && button("Undo", undo);
    this.#news.replaceChildren(words, ...(back ? [" ", back] : []));
    if (this.#discard.disabled) back?.focus({ preventScroll: true });
  }

  showKept(isKept: boolean): void {
    const words = isKept ? "" : "This browser cannot keep the draft. Download it before you leave.";
    if (words !== this.#unkept.textContent) this.#unkept.textContent = words;
  }
}
