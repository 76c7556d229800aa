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
const OWN_LANE = 0;

function scaleOf(values: number[], cells: number): (value: number) => number {
  const low = values.reduce((a, b) => Math.min(a, b), Infinity);
  const high = values.reduce((a, b) => Math.max(a, b), -Infinity);
  return (value) => Math.round((cells * (value - low)) / (high - low || 1));
}

function dots(label: string, lane: number, machines: Machine[], height: Height): Series {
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
    name: nameOf(first.card) + (others ? ` and ${formatShort(others)} more` : ""),
  }));
  return { label, lane, style: "dots", points: points.sort((a, b) => a.x - b.x) };
}

function plotsOf(machines: Machine[], own: Machine | undefined): PlotData[] {
  const fastest = machines.reduce((most, { rateHz }) => Math.max(most, rateHz), 60);
  const x: Axis = { label: "Refresh rate (Hz)", min: 0, max: 50 * Math.ceil(fastest / 49) };
  const ownDot = (height: Height) => (own ? [dots("This machine", OWN_LANE, [own], height)] : []);
  const simple = (y: Axis, height: Height): PlotData => ({
    x,
    y,
    series: [...ownDot(height), dots("Machines", 1, machines, height)],
    legend: Boolean(own),
  });
  const drift =
    (loop: ListedLoop): Height =>
    (machine) =>
      machine.falls[loop].drift;
  const verdicts = Object.keys(VERDICTS).reverse() as Verdict[];
  const tally = (verdict: Verdict) =>
    `${VERDICTS[verdict]}: ${formatShort(machines.filter((it) => it.verdict === verdict).length)}`;
  return [
    simple({ label: "Drift of the fall if the loop ignores dt (m)" }, drift("per-frame")),
    {
      x,
      y: { label: "Drift with variable dt, and with a fixed step (m)" },
      series: [
        ...ownDot(drift("variable")),
        dots(LOOP_NAMES.variable, 1, machines, drift("variable")),
        dots(LOOP_NAMES.accumulator, 2, machines, drift("accumulator")),
      ],
    },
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
