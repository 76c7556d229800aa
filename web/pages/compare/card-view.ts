// One machine's result card.
import { framesOf, nameOf } from "../../cards/card.js";
import { allFalls, LOOP_NAMES, LOOPS, type Machine } from "../../cards/machine.js";
import type { PlotData } from "../../view/chart.js";
import { button, h } from "../../view/dom.js";
import { counted, formatNumber, formatShort } from "../../view/format.js";
import { head, table } from "../parts/table.js";
import { ChartBox } from "./chart-box.js";
import { aboutTheFall, type Fact, factsAbout } from "./sentences.js";
import { sharePanel } from "./share.js";

export interface CardContext {
  tag: string;
  /** Whose colour its plot has. */
  lane: number;
  onRename?: (label: string) => void;
  onClose?: () => void;
}

const factView = ({ term, value, meaning, isFault }: Fact) =>
  h(
    "div",
    {},
    h("dt", {}, term),
    h("dd", { className: isFault ? "value differs" : "value" }, value),
    h("dd", { className: "note" }, meaning),
  );

function framePlot({ card, stats }: Machine, lane: number): PlotData {
  let seconds = 0;
  const points = Array.from(framesOf(card), (ms) => {
    seconds += ms / 1000;
    return { x: seconds, y: ms };
  });
  return {
    x: { label: "Time (s)", min: 0, max: Math.round(stats.seconds * 10) / 10 },
    y: { label: "Each frame's length (ms)", min: 0 },
    series: [{ label: "Frame length", points, lane }],
    legend: false,
  };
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
  readonly element: HTMLElement;
  readonly heading = h("h2", { tabIndex: -1 });
  /** Where it stands in the gallery, which may load later. */
  readonly standing = h("p", { className: "standing" });
  readonly #chart = new ChartBox();

  constructor(machine: Machine, { tag, lane, onRename, onClose }: CardContext) {
    this.machine = machine;
    const { card, stats } = machine;
    const showName = () =>
      this.heading.replaceChildren(nameOf(machine.card), h("span", { className: "tag" }, tag));
    const rename = (label: string) => {
      onRename?.(label);
      showName();
    };
    const about = `${card.browser} on ${card.system} · ${counted(stats.frames, "frame")} in ${formatNumber(stats.seconds)} s`;
    this.element = h(
      "article",
      { className: "card machine" },
      h(
        "header",
        {},
        h(
          "div",
          { className: "stack" },
          h("div", {}, this.heading, h("p", { className: "note" }, about)),
          this.standing,
        ),
        onClose && button("Close", onClose),
      ),
      h("dl", { className: "facts" }, ...factsAbout(machine).map(factView)),
      h("div", { className: "stack" }, this.#chart.element, percentiles(machine)),
      h(
        "div",
        { className: "stack" },
        fallTable(machine),
        h("p", { className: "note" }, aboutTheFall(machine)),
      ),
      sharePanel(machine, onRename && rename),
    );
    showName();
    this.#chart.show(framePlot(machine, lane));
  }

  destroy(): void {
    this.#chart.destroy();
    this.element.remove();
  }
}
