// The list of findings beside the game, and the plot of the one that is chosen.
import { causeAndEffect } from "../../check/page/summary.js";
import type { Finding } from "../../check/page/types.js";
import { counted } from "../../text/counts.js";
import { button, h } from "../../view/dom.js";
import type { Backend } from "./backend.js";
import { FindingPlot } from "./finding-plot.js";
import type { Report } from "./session.js";
import { setProse, setText } from "./text.js";

const MOST_SHOWN = 30;

/** A report this early in the game, in seconds, has seen too little to call it clean. */
const FIRST_LOOK_SECONDS = 3;

/** Site numbers change with each edition, so a choice is remembered by its place. */
const placeOf = ({ file, line, column }: Finding) => `${file}:${line}:${column}`;

class Row {
  readonly element: HTMLElement;
  readonly #choose = button("", null, { className: "place", title: "Plot it in every lane" });
  readonly #effect = h("p");
  readonly #cured = h("code", { className: "cured" });
  readonly #advice = h("p", { className: "note" });
  readonly #apply = button("Apply", null, { className: "primary" });

  constructor(
    public finding: Finding,
    onChoose: (finding: Finding) => void,
    onApply?: (finding: Finding) => void,
  ) {
    const head = h("div", { className: "finding-head" }, this.#choose, onApply && this.#apply);
    const code = h("code", { className: "faulty" }, finding.code);
    this.element = h(
      "li",
      { className: "finding" },
      head,
      this.#effect,
      code,
      this.#cured,
      this.#advice,
    );
    this.#choose.textContent = `${finding.file}:${finding.line}`;
    this.element.onclick = ({ target }) => {
      if (target === this.#apply) onApply?.(this.finding);
      else if (target === this.#choose || getSelection()?.isCollapsed) onChoose(this.finding);
    };
  }

  set isChosen(isChosen: boolean) {
    this.#choose.ariaPressed = `${isChosen}`;
  }

  show(finding: Finding): void {
    const { suggestion, needs, fix, severity } = finding;
    this.finding = finding;
    this.element.dataset.severity = severity;
    setProse(this.#effect, causeAndEffect(finding));
    setText(this.#cured, suggestion ?? "");
    setProse(this.#advice, (suggestion ? needs && `Here ${needs}.` : fix) ?? "");
    this.#apply.hidden = !suggestion;
  }
}

export class FindingsPanel {
  readonly plot = new FindingPlot();
  readonly #count = h("p", { className: "note", role: "status" });
  readonly #list = h("ul", { className: "finding-list" });
  readonly #notes = h("p", { className: "note finding-notes" });
  readonly element = h(
    "section",
    { className: "findings stack", "aria-label": "Findings" },
    h("div", { className: "row" }, h("h2", {}, "Findings"), this.#count),
    h("div", { className: "findings-body" }, this.#list, this.plot.element),
    this.#notes,
  );
  #rows = new Map<number, Row>();
  #chosenPlace: string | undefined;

  constructor(private readonly backend: Backend) {}

  /** The finding to plot: the user's choice while that is listed, or else the top of the list. */
  get chosen(): Finding | undefined {
    const rows = [...this.#rows.values()];
    const row =
      rows.find(({ finding }) => placeOf(finding) === this.#chosenPlace) ??
      rows.find(({ element }) => element === this.#list.firstChild);
    return row?.finding;
  }

  /** `seconds` is how much of the game the report has seen. */
  show({ findings, notes }: Report, seconds: number): void {
    const rows = findings.slice(0, MOST_SHOWN).map((finding) => {
      const row =
        this.#rows.get(finding.site) ??
        new Row(finding, (it) => this.#choose(it), this.backend.apply?.bind(this.backend));
      row.show(finding);
      return row;
    });
    // Rows keep their places, so that none moves from under the pointer or loses the focus.
    for (const row of this.#rows.values()) if (!rows.includes(row)) row.element.remove();
    for (const [at, { element }] of rows.entries()) {
      if (element.parentNode) continue;
      if (at === 0) this.#list.prepend(element);
      else rows[at - 1]?.element.after(element);
    }
    this.#rows = new Map(rows.map((row) => [row.finding.site, row]));
    this.#markChosen();
    const hint = findings.length > 1 ? " Choose one to plot it." : "";
    const cut = findings.length > MOST_SHOWN ? ` The worst ${MOST_SHOWN} are listed.` : "";
    const none =
      seconds < FIRST_LOOK_SECONDS
        ? "Watching…"
        : "None in the code that has run so far. Play on to reach more of it.";
    const some = `${counted(findings.length, "line")} to fix.${hint}${cut}`;
    setText(this.#count, findings.length > 0 ? some : none);
    // In its first second, even a game that does use dt may seem to ignore it throughout.
    setText(this.#notes, seconds < FIRST_LOOK_SECONDS ? "" : notes.join("\n"));
    this.backend.onFindings?.(findings);
  }

  #choose(finding: Finding): void {
    this.#chosenPlace = placeOf(finding);
    this.#markChosen();
    this.backend.onChoose?.(finding);
  }

  #markChosen(): void {
    const { chosen } = this;
    for (const row of this.#rows.values()) row.isChosen = row.finding === chosen;
  }
}
