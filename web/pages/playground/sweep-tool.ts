// Runs the lanes again for each value of one setting, and plots a result against it.

import { FIELD_KEYS, type Field } from "../../core/reading.js";
import { KEYS, matters, type Options, parseNumber, unitIn } from "../../core/settings.js";
import { type Sweep, type SweepKey, type SweepRow, sweep } from "../../core/sweep.js";
import {
  type Experiment,
  laneLabels,
  laneOptions,
  laneSettings,
} from "../../experiment/experiment.js";
import { FIELDS, PARAMS, type Settings } from "../../generated/schema.js";
import { sweepToCsv } from "../../text/csv.js";
import { plainNumber } from "../../text/typed-number.js";
import { loadCharts, type Plot, type Series } from "../../view/chart.js";
import { button, h, labelled } from "../../view/dom.js";
import { extraForLegend } from "../../view/figure-size.js";
import { download, downloadCanvas } from "../parts/download.js";
import type { Store } from "./store.js";
import { jobButton, menu, tool } from "./tool.js";

const CHART_HEIGHT = 320;

const DT = { label: "Step length", unit: "s", min: 0.001, max: 0.1, options: undefined };
const specOf = (key: SweepKey) => (key === "dt" ? DT : PARAMS[key]);

/** The fields from `moved` on are scored frame by frame, and a sweep keeps only each run's end. */
const RESULTS = FIELD_KEYS.slice(0, FIELD_KEYS.indexOf("moved")).filter(
  (key) => FIELDS[key].shape !== "STATUS",
);

interface Swept {
  key: SweepKey;
  log: boolean;
  scene: Settings["scene"];
  labels: string[];
  rows: SweepRow[];
}

function sweepable(experiment: Experiment): [string, string][] {
  const lanes = laneSettings(experiment);
  const isUseful = (key: (typeof KEYS)[number]) =>
    key === "fps" || lanes.some((lane) => matters(key, lane));
  const keys: SweepKey[] = [
    "dt",
    ...KEYS.filter((key) => key !== "scene" && key !== "display" && isUseful(key)),
  ];
  return keys.map((key) => [key, specOf(key).label]);
}

function suggestedRange(key: SweepKey, lane: Settings): [number, number] {
  const { min = 0, max = 0 } = specOf(key);
  if (key === "fps" || key === "stepHz") return [10, 240];
  const now = key === "dt" ? 0 : Number(lane[key]);
  return max <= 2 ? [min, max] : [Math.max(min, now / 4 || 0), Math.min(max, 2 * now || 50)];
}

/**
 * Lanes that differ only in the swept setting would draw the same line, so one of them is kept.
 * A sweep has no real frames, so "This screen" becomes a modelled display, 60 fps by default.
 */
function distinctLanes(experiment: Experiment, key: SweepKey): [label: string, options: Options][] {
  const isRate = key === "dt" || key === "fps";
  const lanes = laneOptions(experiment).map((options): Options => {
    const { [key === "dt" ? "fps" : key]: _, ...rest } = options;
    const { display: _display, frames: _frames, ...modelled } = rest as Options;
    return isRate || options.display === "screen" ? modelled : rest;
  });
  const prints = lanes.map((lane) => JSON.stringify(Object.entries(lane).sort()));
  const kept = lanes.filter((_, index) => prints.indexOf(prints[index] as string) === index);
  const labels = kept.length === 1 ? ["All lanes"] : laneLabels({ settings: {}, lanes: kept });
  return kept.map((options, index) => [labels[index] as string, options]);
}

function plotOf(
  { fieldTitle, valueAxis }: Awaited<ReturnType<typeof loadCharts>>,
  { key, log, scene, labels, rows }: Swept,
  field: Field,
) {
  const { label, unit, options } = specOf(key);
  const height = (value: unknown) => Number(Array.isArray(value) ? value[1] : (value ?? NaN));
  const series = labels.map(
    (name, lane): Series => ({
      label: name,
      lane,
      style: options ? "dots" : "line",
      points: rows.map(({ value, results }, index) => ({
        x: options ? index : +value,
        y: height(results[lane]?.[field]),
      })),
    }),
  );
  const ends = [rows[0], rows.at(-1)].map((row) => Number(row?.value));
  const x = options
    ? { label, names: Object.values(options), min: -0.5, max: rows.length - 0.5 }
    : {
        label: label + (unit ? ` (${unitIn(scene, unit)})` : ""),
        log,
        min: Math.min(...ends),
        max: Math.max(...ends),
      };
  return { x, y: valueAxis(`${fieldTitle(field, scene)} at the end`, series), series };
}

function textField(label: string, value = "") {
  const input = h("input", { type: "text", className: "narrow", value });
  return { input, element: labelled(label, input) };
}

function rangeFields(store: Store) {
  const setting = menu("Setting");
  const [from, to, count] = [textField("From"), textField("to"), textField("Count", "100")];
  const log = h("input", { type: "checkbox" });
  const range = h(
    "span",
    { className: "row" },
    from.element,
    to.element,
    count.element,
    h("label", {}, log, " Log scale"),
  );
  let suggestedFor = "";
  const suggest = () => {
    const key = setting.select.value as SweepKey;
    const lane = laneSettings(store.experiment)[0] as Settings;
    if (suggestedFor === `${key} in ${lane.scene}`) return;
    suggestedFor = `${key} in ${lane.scene}`;
    range.hidden = Boolean(specOf(key).options);
    [from.input.value, to.input.value] = suggestedRange(key, lane).map(String) as [string, string];
  };
  setting.select.onchange = suggest;
  store.watch((experiment) => {
    setting.fill(sweepable(experiment));
    suggest();
  });
  const read = (): Sweep => {
    const key = setting.select.value as SweepKey;
    const [start, end] = [from, to].map(({ input }) =>
      parseNumber(plainNumber(input.value, key === "dt" ? {} : PARAMS[key])),
    );
    const values = parseNumber(plainNumber(count.input.value, { whole: true }));
    return {
      key,
      from: start,
      to: end,
      count: values,
      log: log.checked,
    };
  };
  return { read, element: h("div", { className: "row" }, setting.element, range) };
}

export const sweepTool = (store: Store): HTMLElement =>
  tool("Sweep a setting", () => {
    const range = rangeFields(store);
    const result = menu(
      "Plot",
      RESULTS.map((key) => [key, FIELDS[key].label]),
    );
    const chart = h("div", { className: "chart" });
    const [saveCsv, savePng] = [button("Save as CSV"), button("Save as PNG")];
    const output = h(
      "div",
      { className: "stack", hidden: true },
      chart,
      h("div", { className: "row" }, saveCsv, savePng),
    );
    let swept: Swept | undefined;
    let plot: Plot | undefined;

    const draw = async () => {
      const charts = await loadCharts();
      if (!swept) return;
      const data = plotOf(charts, swept, result.select.value as Field);
      chart.style.height = `${CHART_HEIGHT + extraForLegend(swept.labels)}px`;
      output.hidden = false;
      plot ??= new charts.Plot(chart);
      plot.update(data);
    };
    const job = jobButton("Run the sweep", async (control) => {
      const { experiment } = store;
      const plan = range.read();
      const lanes = distinctLanes(experiment, plan.key);
      const rows = await sweep(
        {},
        { ...plan, lanes: lanes.map(([, options]) => options) },
        control,
      );
      const { scene } = laneSettings(experiment)[0] as Settings;
      swept = {
        key: plan.key,
        log: plan.log ?? false,
        scene,
        labels: lanes.map(([label]) => label),
        rows,
      };
      await draw();
    });
    store.onReplaced(() => {
      job.reset();
      swept = undefined;
      output.hidden = true;
    });
    result.select.value = "drift";
    result.select.onchange = draw;
    saveCsv.onclick = () =>
      swept &&
      download(
        "sweep.csv",
        sweepToCsv(
          swept.key,
          swept.rows,
          swept.labels.map((lane) => ({ lane })),
        ),
        "text/csv",
      );
    savePng.onclick = () => plot && downloadCanvas("sweep.png", plot.canvas);
    return [range.element, h("div", { className: "row" }, result.element, job.element), output];
  });
