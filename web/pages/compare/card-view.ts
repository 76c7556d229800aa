// One machine's result card.
import { asLabel, CARD_LIMITS, framesOf, nameOf } from "../../cards/card.js";
import { allFalls, LOOP_NAMES, LOOPS, type Machine } from "../../cards/machine.js";
import { counted } from "../../text/counts.js";
import type { PlotData } from "../../view/chart.js";
import { button, h, labelled } from "../../view/dom.js";
import { formatNumber, formatShort } from "../../view/format.js";
import { head, table } from "../parts/table.js";
import { ChartBox } from "./chart-box.js";
import { type Sending, SendPanel } from "./send-panel.js";
import { aboutTheFall, type Fact, factsAbout, stallsOf } from "./sentences.js";
import { sharePanel } from "./share.js";

export interface CardContext {
  tag: string;
  /** Whose colour its plot has. */
  lane: number;
  /** Resolves once the card has the label. Without it the label cannot be changed. */
  onRename?: (label: string) => Promise<void>;
  onClose?: () => void;
  /** Given if the card may be sent to a collector. */
  sending?: Sending;
}

const factView = ({ term, value, meaning, isFault }: Fact) =>
  h(
    "div",
    {},
    h("dt", {}, term),
    h("dd", { className: isFault ? "value differs" : "value" }, value),
    h("dd", { className: "note" }, meaning),
  );

/** The axis fits the frames between stalls. Fitting a stall of 2 s would make those a flat line. */
function framePlot({ card, stats, usual, stallsMs }: Machine, lane: number): PlotData {
  const max = stallsMs.length > 0 ? 5 * Math.ceil((1.25 * usual.worstMs) / 5) : undefined;
  let seconds = 0;
  const points = Array.from(framesOf(card), (ms) => {
    seconds += ms / 1000;
    return { x: seconds, y: ms };
  });
  return {
    x: { label: "Time (s)", min: 0, max: Math.round(stats.seconds * 10) / 10 },
    y: { label: "Each frame's length (ms)", min: 0, max },
    series: [{ label: "Frame length", points, lane }],
    legend: false,
  };
}

const stallNote = (machine: Machine) =>
  machine.stallsMs.length > 0 &&
  h("p", { className: "note" }, `The line runs off the top for ${stallsOf(machine)}.`);

/** `update` puts the field in its row, and shows a label that was changed in another tab. */
function labelField(
  machine: Machine,
  onRename: (label: string) => Promise<void>,
  row: () => Element,
) {
  const input = h("input", {
    name: "label",
    maxLength: CARD_LIMITS.label,
    placeholder: "Optional name",
  });
  let unsavedKeys = 0;
  input.oninput = () => {
    unsavedKeys++;
    onRename(asLabel(input.value)).finally(() => unsavedKeys--);
  };
  const field = labelled("Label", input);
  const update = () => {
    if (field.parentElement !== row()) row().prepend(field);
    const { label } = machine.card;
    if (unsavedKeys === 0 && asLabel(input.value) !== label) input.value = label;
  };
  return { update };
}

function percentiles({ stats }: Machine): HTMLElement {
  const values = [stats.medianMs, stats.p95Ms, stats.p99Ms, stats.worstMs];
  return h(
    "table",
    { "aria-label": "Percentiles of frame length" },
    head(["Median", "95% within", "99% within", "Worst"]),
    h("tbody", {}, h("tr", {}, ...values.map((ms) => h("td", {}, `${formatNumber(ms)} ms`)))),
  );
}

function fallTable(machine: Machine): HTMLElement {
  const falls = allFalls(machine);
  const rows = LOOPS.map((loop) => {
    const { steps, shown, drift } = falls[loop];
    const texts = [formatShort(steps), formatNumber(shown, 5), formatNumber(drift)];
    return [LOOP_NAMES[loop], ...texts];
  });
  return table(
    "The same fall on these frames",
    ["Loop", "Steps", "Ends at (m)", "Drift (m)"],
    rows,
  );
}

export class CardView {
  readonly machine: Machine;
  readonly tag: string;
  readonly element: HTMLElement;
  readonly heading = h("h2", { tabIndex: -1 });
  readonly #standing = h("p", { className: "standing" });
  readonly #chart = new ChartBox();
  readonly #parts: ({ update(): void } | undefined)[];

  constructor(machine: Machine, { tag, lane, onRename, onClose, sending }: CardContext) {
    [this.machine, this.tag] = [machine, tag];
    const { card, stats } = machine;
    const send = sending && new SendPanel(machine, sending);
    const share = sharePanel(machine);
    // The label is typed beside the Send button if that sends it, and otherwise beside the link.
    const labelRow = () => (send && sending.collector.takesLabels ? send : share).row;
    this.#parts = [onRename && labelField(machine, onRename, labelRow), send, share];
    const about = `${card.browser} on ${card.system} · ${counted(stats.frames, "frame")} in ${formatNumber(stats.seconds)} s`;
    this.element = h(
      "article",
      { className: "card machine" },
      h(
        "header",
        {},
        h("div", {}, this.heading, h("p", { className: "note" }, about)),
        onClose && button("Close", onClose),
        send?.element,
        this.#standing,
      ),
      h("dl", { className: "facts" }, ...factsAbout(machine).map(factView)),
      h(
        "div",
        { className: "stack" },
        this.#chart.element,
        stallNote(machine),
        percentiles(machine),
      ),
      h(
        "div",
        { className: "stack" },
        fallTable(machine),
        h("p", { className: "note" }, aboutTheFall(machine)),
      ),
      share.element,
    );
    this.#chart.show(framePlot(machine, lane));
  }

  /** Shows what can change: the label, whether the card was sent, and its `standing` in the gallery. */
  update(standing: string): void {
    const tag = h("span", { className: "tag" }, this.tag);
    this.heading.replaceChildren(nameOf(this.machine.card), tag);
    Object.assign(this.#standing, { textContent: standing, hidden: !standing });
    for (const part of this.#parts) part?.update();
  }

  destroy(): void {
    this.#chart.destroy();
    this.element.remove();
  }
}
