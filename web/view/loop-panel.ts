// Inside each lane's loop: its latest frames as bars, and its accumulator as a tank.
import type { LiveLane, Simulation } from "../core/simulation.js";
import { eachRecent } from "./art.js";
import { counted, formatNumber } from "./format.js";
import { type Box, LINE_HEIGHT, type Pen } from "./pen.js";

const ROW = 54;
const KEY = 34;
const BAR = 10;
const TANK_WIDTH = 120;

/** The tank shows at most this many steps; the number beside it says the rest. */
const TANK_STEPS = 2;

export const loopPanelHeight = (lanes: number): number => lanes * ROW + KEY;

const ms = (value: number): string => `${formatNumber(value)} ms`;

function summary({ reading, settings }: LiveLane): string {
  const { frameMs, usedMs, frameSteps, alpha } = reading;
  const raw = `raw dt ${ms(frameMs)}`;
  if (alpha !== null)
    return `${raw} → ${counted(frameSteps, "step")}, alpha ${(Math.floor(100 * alpha) / 100).toFixed(2)}`;
  return `${raw} → ${settings.loop === "capped" ? "capped" : "used"} ${ms(usedMs)}`;
}

export function describeLoops({ lanes }: Simulation): string {
  return lanes.map((live) => `${live.label}: ${summary(live)}.`).join(" ");
}

/** A faint bar for each frame's raw length, and on it the time that the loop took from it. */
function drawFrames(pen: Pen, live: LiveLane, box: Box, tallestMs: number): void {
  const { loop, dtCapMs, stepHz } = live.settings;
  const [colour, floor] = [pen.colourOf(live.index), box.y + box.height];
  const height = (length: number) => Math.max(0, Math.min(length / tallestMs, 1)) * box.height;
  const stepHeight = height(1000 / stepHz);
  const hasSteps = live.reading.alpha !== null && stepHeight > 3;
  eachRecent(live, Math.min(box.width / BAR - 1, live.reading.frames), (read, age) => {
    const x = box.x + box.width - (age + 1) * BAR;
    const [raw, used] = [height(read("frameMs")), height(read("usedMs"))];
    pen.rect(x, floor - raw, BAR - 2, raw, colour, 0.25);
    if (read("droppedSeconds") > live.lane.recent("droppedSeconds", age + 1) + 1e-9) {
      const cut = Math.max(raw - used, 3);
      pen.rect(x, floor - raw, BAR - 2, cut, pen.palette.warning);
    }
    if (!hasSteps) return pen.rect(x, floor - used, BAR - 2, used, colour, 0.6);
    for (let step = 1; step <= Math.min(read("frameSteps"), box.height / stepHeight); step++) {
      pen.rect(x, floor - step * stepHeight + 1, BAR - 2, stepHeight - 1, colour);
    }
  });
  if (loop === "capped" && dtCapMs < tallestMs) {
    const y = floor - height(dtCapMs);
    pen.line([box.x, y, box.x + box.width, y], pen.palette.ink, { dashed: true, opacity: 0.6 });
  }
}

/** Time flows in between frames (faint); a frame drains whole steps, and leaves alpha (solid). */
function drawTank(pen: Pen, live: LiveLane, box: Box, seconds: number): void {
  const { reading, settings, index } = live;
  const cell = box.width / TANK_STEPS;
  const left = Math.max(reading.alpha ?? 0, 0);
  const inflow =
    reading.status === "running" ? Math.max(seconds - reading.seconds, 0) * settings.stepHz : 0;
  pen.rect(box.x, box.y, (left + inflow) * cell, box.height, pen.colourOf(index), 0.35);
  pen.rect(box.x, box.y, left * cell, box.height, pen.colourOf(index));
  pen.rect(box.x + cell, box.y, 1, box.height, pen.palette.ink);
  pen.text("← 1 step", box.x + cell + 3, box.y + box.height / 2, { colour: pen.palette.ink });
}

export function drawLoops(pen: Pen, { lanes, seconds }: Simulation): void {
  pen.begin();
  const hasTanks = lanes.some(({ reading }) => reading.alpha !== null);
  const usual = ({ settings }: LiveLane) =>
    1000 / Math.min(settings.fps, hasTanks ? settings.stepHz / 2 : Infinity);
  const caps = lanes.map(({ settings }) => (settings.loop === "capped" ? settings.dtCapMs : 0));
  const tallestMs = 1.35 * Math.max(...lanes.map(usual), ...caps);
  for (const live of lanes) {
    const top = live.index * ROW;
    const text = summary(live);
    const room =
      pen.width -
      Math.min(
        pen.text(text, pen.width, top + 9, { align: "right", width: 0.7 * pen.width }),
        pen.width,
      ) -
      24;
    pen.body(live.index, 6, top + 8.5, 10);
    pen.text(live.label, 16, top + 9, { bold: true, colour: pen.palette.ink, width: room });
    const bars = {
      x: 0,
      y: top + 19,
      width: pen.width - (hasTanks ? TANK_WIDTH + 8 : 0),
      height: ROW - 23,
    };
    const tank = { ...bars, x: pen.width - TANK_WIDTH, width: TANK_WIDTH };
    pen.panel(bars, () => drawFrames(pen, live, bars, tallestMs));
    if (live.reading.alpha !== null) pen.panel(tank, () => drawTank(pen, live, tank, seconds));
  }
  const key = `A bar is a frame: faint is raw dt, solid is ${hasTanks ? "steps taken" : "dt used"}, red is dropped.${hasTanks ? " The accumulator is on the right." : ""}`;
  for (const [row, line] of pen.wrap(key, pen.width).entries()) {
    pen.text(line, 0, lanes.length * ROW + 10 + row * LINE_HEIGHT);
  }
}
