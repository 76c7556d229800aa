// A Chart.js line or scatter plot in the project's look, with a text alternative.
import {
  Chart,
  type ChartDataset,
  type ChartOptions,
  Legend,
  type LegendItem,
  LinearScale,
  LineController,
  LineElement,
  LogarithmicScale,
  PointElement,
  type Scale,
  Title,
  Tooltip,
} from "chart.js";
import type { Point } from "../../core/lane.js";
import { h, viewOf } from "../dom.js";
import { formatNumber, formatShort } from "../format.js";
import { shortNames } from "../lane-names.js";
import { laneColour, laneShape, type Palette, watchPalette } from "../palette.js";

Chart.register(LineController, LineElement, PointElement, LinearScale, LogarithmicScale);
Chart.register(Legend, Title, Tooltip);

export interface Axis {
  /** With its unit. */
  label: string;
  log?: boolean;
  min?: number;
  max?: number;
  /** The distance between ticks. */
  step?: number;
  /** Names for the values 0, 1, 2 and so on, in place of numbers. */
  names?: string[];
}

export interface Series {
  label: string;
  /** A point's name heads its tooltip. */
  points: (Point & { name?: string })[];
  /** Which lane's colour and shape it has. Without one it is a dashed grey reference. */
  lane?: number;
  /** Default: a line. A band is a thick line, broken wherever y is NaN. */
  style?: "line" | "dots" | "band";
}

export interface PlotData {
  x: Axis;
  /** Its label is the plot's title. */
  y: Axis;
  series: Series[];
  /** Off where the lanes are named just above. */
  legend?: boolean;
  /** Gives each series a strip of its own, under its name. Needs a linear y with both bounds. */
  inStrips?: boolean;
  /** Extra px below the x axis, for a button. */
  roomBelow?: number;
}

/**
 * Lanes often agree. Only the first is solid and it is drawn first, so each line shows through the
 * gaps of those above it.
 */
const DASHES = [[], [7, 5], [3, 4], [11, 6], [4, 9], [13, 4, 2, 4], [3, 8], [6, 13]];
const MARK_SIZE = 11;

function describe({ x, y, series }: PlotData): string {
  const lines = series.slice(0, 12).map(({ label, points }) => {
    const hasValue = (point: Point) => Number.isFinite(point.y);
    const [first, last] = [points.find(hasValue), points.findLast(hasValue)];
    if (!first || !last) return `${label}: none.`;
    const at = (point: Point) =>
      (y.names ? "" : `${formatNumber(point.y)} at `) + formatNumber(point.x);
    return `${label}: from ${at(first)} to ${at(last)}.`;
  });
  const rows = y.names ? ` (${y.names.filter(Boolean).join("; ")})` : "";
  return [`${y.label}${rows}, against ${x.label}.`, ...lines].join(" ");
}

function scaleFor(axis: Axis, palette: Palette, hasTitle: boolean) {
  const font = { family: palette.font, size: 11 };
  const isRound = (value: number) => !axis.log || /^1e/.test(value.toExponential()) || spansLittle;
  const spansLittle = (axis.max ?? Infinity) / (axis.min ?? 1) < 20;
  return {
    type: axis.log ? ("logarithmic" as const) : ("linear" as const),
    min: axis.min,
    max: axis.max,
    title: { display: hasTitle, text: axis.label, color: palette.muted, font, padding: 0 },
    ...(axis.names && {
      afterBuildTicks(scale: Scale) {
        scale.ticks = axis.names?.map((_, value) => ({ value })) ?? [];
      },
    }),
    border: { display: false },
    grid: { color: palette.line, tickLength: 4, lineWidth: 0.6 },
    ticks: {
      color: palette.muted,
      font,
      maxRotation: 0,
      includeBounds: !axis.log && !axis.names,
      autoSkipPadding: 8,
      maxTicksLimit: axis.names || axis.step ? undefined : 7,
      stepSize: axis.step,
      callback: (value: number | string) =>
        axis.names ? axis.names[+value] : isRound(+value) ? formatShort(+value) : null,
    },
  };
}

/** One y axis for each series, stacked, with room above each line for its name. */
function stripScales({ y, series }: PlotData, palette: Palette) {
  const { min = 0, max = 1 } = y;
  const plain = scaleFor(y, palette, false);
  const strip = (index: number) => ({
    ...plain,
    ticks: { ...plain.ticks, autoSkip: false },
    min: min - 0.25 * (max - min),
    max: max + 0.9 * (max - min),
    stack: "strips",
    weight: -index,
    afterBuildTicks(scale: Scale) {
      scale.ticks = [{ value: min }, { value: max }];
    },
  });
  return Object.fromEntries(series.map((_, index) => [`y${index}`, strip(index)]));
}

/** A legend's mark and the padding round it. */
const BESIDE_NAME = 44;

/** Chart.js lets a name that is wider than the chart run off its edge. */
function fittedLegend(chart: Chart, font: string): LegendItem[] {
  const items = Chart.defaults.plugins.legend.labels.generateLabels(chart);
  chart.ctx.font = font;
  const fits = (text: string) => chart.ctx.measureText(text).width <= chart.width - BESIDE_NAME;
  const names = shortNames(
    items.map(({ text }) => text),
    fits,
  );
  return items.map((item, index) => ({ ...item, text: names[index] as string }));
}

/** Fills `container`, which needs the class `chart` or a size and position of its own. */
export class Plot {
  readonly canvas = h("canvas");
  readonly #chart: Chart<"line", Point[]>;
  readonly #palette: Palette;
  readonly #resizes: ResizeObserver;
  readonly #marks = new Map<string, HTMLCanvasElement>();
  #data: PlotData | undefined;
  #look = "";

  constructor(container: HTMLElement) {
    container.prepend(this.canvas);
    this.#palette = watchPalette(container, () => this.#data && this.update(this.#data));
    this.#chart = new Chart(this.canvas, {
      type: "line",
      data: { datasets: [] },
      options: { responsive: false, maintainAspectRatio: false, animation: false },
      // An opaque background, so that a saved picture can be read anywhere.
      plugins: [
        {
          id: "paper",
          beforeDraw: (chart) => this.#paint(chart),
          afterDatasetsDraw: (chart) => this.#nameStrips(chart),
        },
      ],
    });
    this.#resizes = new (viewOf(container).ResizeObserver)(() => {
      this.#chart.resize(container.clientWidth, container.clientHeight);
    });
    this.#resizes.observe(container);
    this.#chart.resize(container.clientWidth, container.clientHeight);
  }

  update(data: PlotData): void {
    this.#data = data;
    const { x, y, series, ...layout } = data;
    const styles = series.map(({ label, lane, style }) => [label, lane, style]);
    const look = JSON.stringify([x, y, layout, styles, this.#palette]);
    const isLaidOut = look === this.#look;
    if (!isLaidOut) {
      this.#look = look;
      this.#chart.options = this.#options(data);
      this.#chart.data.datasets = series.map((one, index) => this.#dataset(one, index));
    }
    for (const [index, dataset] of this.#chart.data.datasets.entries()) {
      dataset.data = (series[index] as Series).points;
    }
    const areAxesFixed = [x.min, x.max, y.min, y.max].every((bound) => bound !== undefined);
    const isHovered = this.#chart.getActiveElements().length > 0;
    if (isLaidOut && areAxesFixed && !isHovered) this.#redrawPoints();
    else this.#chart.update();
    this.canvas.setAttribute("role", "img");
    this.canvas.setAttribute("aria-label", describe(data));
  }

  destroy(): void {
    this.#resizes.disconnect();
    this.#chart.destroy();
    this.canvas.remove();
  }

  /** A whole update lays out the axes and legend again, which costs several times as much. */
  #redrawPoints(): void {
    for (const { controller } of this.#chart.getSortedVisibleDatasetMetas()) {
      controller.buildOrUpdateElements();
      controller.update("none");
    }
    this.#chart.draw();
  }

  #paint({ ctx, width, height }: Chart): void {
    ctx.fillStyle = this.#palette.paper;
    ctx.fillRect(0, 0, width, height);
  }

  #nameStrips({ ctx, scales, chartArea }: Chart): void {
    if (!this.#data?.inStrips) return;
    ctx.save();
    Object.assign(ctx, {
      font: `12px ${this.#palette.font}`,
      textAlign: "left",
      textBaseline: "top",
    });
    ctx.fillStyle = this.#palette.ink;
    for (const [index, { label, lane = 0 }] of this.#data.series.entries()) {
      const [x, y] = [chartArea.left + 4, (scales[`y${index}`] as Scale).top + 4];
      ctx.drawImage(this.#mark(lane), x, y);
      ctx.fillText(label, x + MARK_SIZE + 4, y, chartArea.width - MARK_SIZE - 8);
    }
    ctx.restore();
  }

  #mark(lane: number): HTMLCanvasElement {
    const colour = laneColour(this.#palette, lane);
    const key = colour + laneShape(lane);
    let mark = this.#marks.get(key);
    if (!mark) {
      mark = h("canvas", { width: MARK_SIZE, height: MARK_SIZE });
      const pen = mark.getContext("2d") as CanvasRenderingContext2D;
      pen.setTransform(MARK_SIZE / 15, 0, 0, MARK_SIZE / 15, MARK_SIZE / 2, MARK_SIZE / 2);
      pen.fillStyle = colour;
      pen.fill(new Path2D(laneShape(lane)));
      this.#marks.set(key, mark);
    }
    return mark;
  }

  #dataset({ label, lane, style = "line" }: Series, index: number): ChartDataset<"line", Point[]> {
    const colour = lane === undefined ? this.#palette.muted : laneColour(this.#palette, lane);
    const isAlone = this.#data?.inStrips;
    return {
      label,
      data: [],
      yAxisID: isAlone ? `y${index}` : "y",
      // Chart.js draws the highest order first, and lists it last.
      order: -index,
      borderColor: colour,
      backgroundColor: colour,
      borderWidth: style === "band" ? 14 : lane === undefined ? 1 : 1.75,
      borderJoinStyle: "bevel",
      borderDash:
        style === "band" || isAlone
          ? []
          : lane === undefined
            ? [4, 4]
            : DASHES[lane % DASHES.length],
      showLine: style !== "dots",
      pointRadius: style === "dots" ? 3 : 0,
      pointStyle: lane === undefined ? "circle" : this.#mark(lane),
    };
  }

  #options(data: PlotData): ChartOptions<"line"> {
    const { x, y, inStrips, legend = !inStrips, roomBelow = 0 } = data;
    const palette = this.#palette;
    const font = { family: palette.font, size: 12 };
    return {
      responsive: false,
      maintainAspectRatio: false,
      animation: false,
      parsing: false,
      layout: { autoPadding: false, padding: { right: 10, bottom: roomBelow } },
      interaction: { mode: "nearest", intersect: false },
      scales: {
        x: scaleFor(x, palette, true),
        ...(inStrips ? stripScales(data, palette) : { y: scaleFor(y, palette, false) }),
      },
      plugins: {
        title: {
          display: true,
          text: y.label,
          align: "start",
          color: palette.ink,
          font: { ...font, size: 13, weight: 600 },
          padding: { top: 4, bottom: legend ? 0 : 10 },
        },
        legend: {
          display: legend,
          reverse: true,
          align: "start",
          labels: {
            color: palette.muted,
            font,
            usePointStyle: true,
            boxHeight: 7,
            padding: 8,
            generateLabels: (chart) => fittedLegend(chart, `${font.size}px ${font.family}`),
          },
        },
        tooltip: {
          usePointStyle: true,
          callbacks: {
            beforeTitle: ([item]) => (item?.raw as Series["points"][number] | undefined)?.name,
            title: ([item]) => `${x.label}: ${formatShort(item?.parsed.x ?? NaN, 5)}`,
            label: ({ dataset, parsed }) =>
              y.names ? dataset.label : `${dataset.label}: ${formatShort(parsed.y ?? NaN)}`,
          },
        },
      },
    };
  }
}
