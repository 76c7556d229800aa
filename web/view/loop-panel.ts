// Inside each lane's loop: its latest frames as bars, and its accumulator as a tank.
import type { LiveLane, Simulation } from "../experiment/simulation.js";
import { eachRecent } from "./art.js";
import { counted, formatNumber } from "./format.js";
import { type Box, LINE_HEIGHT, type Pen } from "./pen.js";

const ROW = 54;
const KEY = 34;
const BAR = 14;
const KEEP_MS = 160;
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
    if (hasSteps || raw > used) pen.rect(x, floor - raw, BAR - 2, raw, colour, 0.25);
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

function drawHeader(pen: Pen, live: LiveLane): void {
  const y = live.index * ROW + 9;
  const taken = pen.text(summary(live), pen.width, y, { align: "right", width: 0.7 * pen.width });
  pen.body(live.index, 6, y - 0.5, 10);
  pen.text(live.label, 16, y, {
    bold: true,
    colour: pen.palette.ink,
    width: pen.width - taken - 24,
  });
}

/** Room for the usual frame, two steps and the cap. A hitch goes off the top. */
function tallestBarMs({ settings, reading }: LiveLane): number {
  const { fps, stepHz, loop, dtCapMs } = settings;
  const twoSteps = reading.alpha === null ? 0 : 2000 / stepHz;
  return 1.35 * Math.max(1000 / fps, twoSteps, loop === "capped" ? dtCapMs : 0);
}

/** While `isFleeting`, the tanks move in every frame and the rest a few times a second. */
export function drawLoops(pen: Pen, { lanes, seconds }: Simulation, isFleeting: boolean): void {
  const isBlank = pen.begin(isFleeting ? KEEP_MS : 0);
  const withTanks = lanes.filter(({ reading }) => reading.alpha !== null);
  const strip = ({ index }: LiveLane, x: number, width: number): Box => ({
    x,
    y: index * ROW + 19,
    width,
    height: ROW - 23,
  });
  for (const live of withTanks) {
    const tank = strip(live, pen.width - TANK_WIDTH, TANK_WIDTH);
    pen.panel(tank, () => drawTank(pen, live, tank, seconds));
  }
  if (!isBlank) return;
  const hasTanks = withTanks.length > 0;
  const tallestMs = Math.max(...lanes.map(tallestBarMs));
  for (const live of lanes) {
    const bars = strip(live, 0, pen.width - (hasTanks ? TANK_WIDTH + 8 : 0));
    drawHeader(pen, live);
    pen.panel(bars, () => drawFrames(pen, live, bars, tallestMs));
  }
  const solid = hasTanks
    ? "steps taken, red is dropped. The accumulator is on the right"
    : "dt used, red is dropped";
  for (const [row, line] of pen
    .wrap(`A bar is a frame: faint is raw dt, solid is ${solid}.`, pen.width)
    .entries()) {
    pen.text(line, 0, lanes.length * ROW + 10 + row * LINE_HEIGHT);
  }
}
