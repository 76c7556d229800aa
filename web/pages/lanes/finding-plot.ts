// Plots a finding's quantity in every lane. Chart.js is fetched when there is a first one.
import type { Finding } from "../../check/page/types.js";
import { loadCharts, type Plot } from "../../view/chart.js";
import { h, messageOf } from "../../view/dom.js";
import { PLOTTED_SECONDS, type Traces } from "./traces.js";

/** A redraw costs 4 to 8 ms, so there are only four a second. */
const REDRAW_MS = 250;

export class FindingPlot {
  readonly element = h("div", { className: "chart", hidden: true });
  #plot: Promise<Plot | undefined> | undefined;
  #drawn = { atMs: -Infinity, state: "" };

  async show(finding: Finding | undefined, traces: Traces, names: string[], seconds: number) {
    this.element.hidden = !finding;
    const drawn = { atMs: performance.now(), state: `${finding?.site} ${seconds}` };
    if (!finding || drawn.state === this.#drawn.state) return;
    if (drawn.atMs - this.#drawn.atMs < REDRAW_MS) return;
    this.#drawn = drawn;
    this.#plot ??= loadCharts().then(
      ({ Plot }) => new Plot(this.element),
      (error) => void this.element.append(h("p", { className: "problem" }, messageOf(error))),
    );
    const lanes = traces.of(finding.site);
    const [, subject = `Line ${finding.line}`] = /`(.+)`/.exec(finding.effect ?? "") ?? [];
    const max = Math.max(PLOTTED_SECONDS, Math.ceil(seconds));
    const min = max - PLOTTED_SECONDS;
    (await this.#plot)?.update({
      x: { label: "Game time (s)", min, max },
      y: {
        label: lanes.some((it) => it?.isTotal) ? `${subject}: how often it has happened` : subject,
      },
      series: names.map((label, lane) => ({
        label,
        lane,
        points: lanes[lane]?.points.filter(({ x }) => x >= min) ?? [],
      })),
    });
  }
}
