// Every machine as a dot, against its refresh rate.
import { VERDICTS, type Verdict } from "../../cards/battery.js";
import { nameOf } from "../../cards/card.js";
import { type ListedLoop, LOOP_NAMES, type Machine } from "../../cards/machine.js";
import type { Axis, PlotData, Series } from "../../view/chart.js";
import { h } from "../../view/dom.js";
import { formatShort } from "../../view/format.js";
import { ChartBox } from "./chart-box.js";

type Height = (machine: Machine) => number;

/** About a dot's width apart. Dots that would hide each other are drawn once. */
const GRID = { columns: 150, rows: 60 };
const IGNORING_DT = "Drift of the fall if the loop ignores dt (m)";
const USING_DT = "Drift with variable dt, and with a fixed step (m)";
const OWN_LANE = 0;
const OFF_SCALE_LANE = 3;

const rangeOf = (values: number[]): [low: number, high: number] => [
  values.reduce((a, b) => Math.min(a, b), Infinity),
  values.reduce((a, b) => Math.max(a, b), -Infinity),
];

function scaleOf(values: number[], cells: number): (value: number) => number {
  const [low, high] = rangeOf(values);
  return (value) => Math.round((cells * (value - low)) / (high - low || 1));
}

function dots(
  label: string,
  lane: number,
  machines: Machine[],
  height: Height,
  name = ({ card }: Machine) => nameOf(card),
): Series {
  const column = scaleOf(
    machines.map(({ rateHz }) => rateHz),
    GRID.columns,
  );
  const row = scaleOf(machines.map(height), GRID.rows);
  const groups = new Map<number, { first: Machine; others: number }>();
  for (const machine of machines) {
    const cell = column(machine.rateHz) * (GRID.rows + 1) + row(height(machine));
    const group = groups.get(cell);
    if (group) group.others++;
    else groups.set(cell, { first: machine, others: 0 });
  }
  const points = [...groups.values()].map(({ first, others }) => ({
    x: first.rateHz,
    y: height(first),
    name: name(first) + (others ? ` and ${formatShort(others)} more` : ""),
  }));
  return { label, lane, style: "dots", points: points.sort((a, b) => a.x - b.x) };
}

/** It goes last among a plot's series, to be drawn on top of any machine in the same place. */
const ownDot = (own: Machine | undefined, height: Height): Series[] =>
  own ? [dots("This machine", OWN_LANE, [own], height)] : [];

/** Round numbers that lie a little below and above 0 and all of `values`. */
function roomyRangeOf(values: number[]): [low: number, high: number] {
  const [low, high] = rangeOf([0, ...values]);
  const step = 10 ** Math.floor(Math.log10(high - low || 1)) / 2;
  return [step * (Math.floor(low / step) - 1), step * (Math.ceil(high / step) + 1)];
}

/**
 * A stall of 2 s makes a drift of 150 m, beside which all the others, near 1 m, would be one line.
 * So the axis fits the machines with no stall, and a drift that is beyond it is marked at its edge.
 */
function driftPlot(label: string, loops: ListedLoop[], machines: Machine[], own?: Machine) {
  const steady = machines.filter(({ stallsMs }) => stallsMs.length === 0);
  const [min, max] = roomyRangeOf(
    (steady.length > 0 ? steady : machines).flatMap(({ falls }) =>
      loops.map((loop) => falls[loop].drift),
    ),
  );
  const series: Series[] = [];
  let ownDots: Series[] = [];
  let offScale: Series["points"] = [];
  for (const [at, loop] of loops.entries()) {
    const drift: Height = ({ falls }) => falls[loop].drift;
    const height: Height = (it) => Math.min(max, Math.max(min, drift(it)));
    const isOn = (it: Machine) => height(it) === drift(it);
    const name = (it: Machine) =>
      `${nameOf(it.card)} (${LOOP_NAMES[loop]}: ${formatShort(drift(it), 3)} m)`;
    if (at === 0) ownDots = ownDot(own, height);
    series.push(dots(LOOP_NAMES[loop], at + 1, machines.filter(isOn), drift));
    const stalled = machines.filter((it) => !isOn(it));
    offScale = offScale.concat(dots("", OFF_SCALE_LANE, stalled, height, name).points);
  }
  if (offScale.length === 0) return { y: { label }, series: [...series, ...ownDots] };
  const points = offScale.sort((a, b) => a.x - b.x);
  series.push({ label: "Stalled, off the scale", lane: OFF_SCALE_LANE, style: "dots", points });
  return { y: { label, min, max }, series: [...series, ...ownDots] };
}

function plotsOf(machines: Machine[], own: Machine | undefined): PlotData[] {
  const fastest = machines.reduce((most, { rateHz }) => Math.max(most, rateHz), 60);
  const x: Axis = { label: "Refresh rate (Hz)", min: 0, max: 50 * Math.ceil(fastest / 49) };
  const simple = (y: Axis, height: Height): PlotData => ({
    x,
    y,
    series: [dots("Machines", 1, machines, height), ...ownDot(own, height)],
    legend: Boolean(own),
  });
  const verdicts = Object.keys(VERDICTS).reverse() as Verdict[];
  const tally = (verdict: Verdict) =>
    `${VERDICTS[verdict]}: ${formatShort(machines.filter((it) => it.verdict === verdict).length)}`;
  return [
    { x, ...driftPlot(IGNORING_DT, ["per-frame"], machines, own) },
    { x, ...driftPlot(USING_DT, ["variable", "accumulator"], machines, own) },
    simple({ label: "Frame-time spread (ms)", min: 0 }, ({ spreadMs }) => spreadMs),
    simple(
      {
        label: "Who agrees on the fixed-step hash",
        names: ["", ...verdicts.map(tally)],
        min: 0,
        max: verdicts.length + 1,
      },
      ({ verdict }) => verdicts.indexOf(verdict) + 1,
    ),
  ];
}

export class Plots {
  readonly element = h("div", { className: "plots" });
  readonly #boxes: ChartBox[] = [];

  /** `own` is marked out, and is one of `machines`. */
  async show(machines: Machine[], own?: Machine): Promise<void> {
    const shown = plotsOf(machines, own).map((data, at) => {
      const box = this.#boxes[at] ?? new ChartBox();
      if (this.#boxes.length === at) this.element.append(box.element);
      this.#boxes[at] = box;
      return box.show(data);
    });
    await Promise.all(shown);
  }
}
