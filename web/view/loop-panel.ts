// Inside each lane's loop: its latest frames as bars, and its accumulator as a tank.
import type { LiveLane, Simulation } from "../experiment/simulation.js";
import { counted } from "../text/counts.js";
import { eachRecent } from "./art.js";
import { formatNumber } from "./format.js";
import { namesWithin } from "./lane-names.js";
import { longFrameFate, longFrameText } from "./ledger-text.js";
import { type Box, LINE_HEIGHT, type Pen } from "./pen.js";

const ROW = 60;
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
  const sentences = lanes.map((live) => {
    const long = live.lane.longFrame();
    const latest = long
      ? ` Latest long frame: ${longFrameText(long)}, ${longFrameFate(long)}.`
      : "";
    return `${live.label}: ${summary(live)}.${latest}`;
  });
  return sentences.join(" ");
}

/**
 * A faint bar for each frame's raw length, and on it the time that the loop took from it. A frame
 * too long for the strip grows wider instead, so that an area is always the same time.
 */
function drawFrames(pen: Pen, live: LiveLane, box: Box, tallestMs: number): void {
  const { loop, dtCapMs, stepHz } = live.settings;
  const [colour, floor] = [pen.colourOf(live.index), box.y + box.height];
  const height = (length: number) => Math.max(0, Math.min(length / tallestMs, 1)) * box.height;
  const width = (length: number) => Math.max(length / tallestMs, 1) * (BAR - 2);
  const stepHeight = height(1000 / stepHz);
  const hasSteps = live.reading.alpha !== null && stepHeight > 3;
  let right = box.x + box.width - 2;
  eachRecent(live, Math.min(box.width / BAR, live.reading.frames), (read, age) => {
    const [raw, used] = [read("frameMs"), read("usedMs")];
    // A frame wider than the whole strip is narrowed, with its parts in proportion.
    const squeeze = Math.min(box.width / width(raw), 1);
    const x = right - squeeze * width(raw);
    right = x - 2;
    const bar = (ms: number, fill: string, opacity?: number) =>
      pen.rect(x, floor - height(ms), squeeze * width(ms), height(ms), fill, opacity);
    const hasDropped = read("droppedSeconds") > live.lane.recent("droppedSeconds", age + 1) + 1e-9;
    if (hasDropped) {
      bar(raw, pen.palette.warning);
      bar(used, pen.palette.panel);
    } else if (hasSteps || raw > used) bar(raw, colour, 0.25);
    if (!hasSteps || used > tallestMs) return bar(used, colour, 0.6);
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

/** At 240 fps a long frame's bar is gone in a quarter of a second, so its numbers stay on show. */
function drawLongFrame(pen: Pen, live: LiveLane, x: number, y: number, backing: string): void {
  const frame = live.lane.longFrame();
  if (!frame) return;
  const style = { colour: frame.droppedMs > 0 ? pen.palette.warning : pen.palette.ink };
  const text = longFrameText(frame);
  pen.rect(x, y, pen.measure(text) + 12, LINE_HEIGHT, backing);
  pen.text(text, x + 6, y + LINE_HEIGHT / 2 + 1, style);
}

/** Room for the usual frame, two steps and the cap. */
function tallestBarMs({ settings, reading }: LiveLane): number {
  const { fps, stepHz, loop, dtCapMs } = settings;
  const twoSteps = reading.alpha === null ? 0 : 2000 / stepHz;
  return 1.35 * Math.max(1000 / fps, twoSteps, loop === "capped" ? dtCapMs : 0);
}

/** Room for the summary and for the long frame, on the line of a name that leaves it. */
const [SUMMARY_WIDTH, LONG_FRAME_WIDTH] = [220, 150];
const NAME = { bold: true };

/** While `isFleeting`, the tanks move in every frame and the rest a few times a second. */
export function drawLoops(pen: Pen, { lanes, seconds }: Simulation, isFleeting: boolean): void {
  const isBlank = pen.begin(isFleeting ? KEEP_MS : 0);
  const withTanks = lanes.filter(({ reading }) => reading.alpha !== null);
  const nameEnd = 16 + Math.max(...lanes.map(({ label }) => pen.measure(label, NAME)));
  const spare = pen.width - nameEnd - SUMMARY_WIDTH;
  const isOneLine = spare > 0;
  const header = (isOneLine ? 1 : 2) * LINE_HEIGHT + 2;
  const strip = ({ index }: LiveLane, x: number, width: number): Box => ({
    x,
    y: index * ROW + header,
    width,
    height: ROW - header - 4,
  });
  for (const live of withTanks) {
    const tank = strip(live, pen.width - TANK_WIDTH, TANK_WIDTH);
    pen.panel(tank, () => drawTank(pen, live, tank, seconds));
  }
  if (!isBlank) return;
  const hasTanks = withTanks.length > 0;
  const tallestMs = Math.max(...lanes.map(tallestBarMs));
  const names = namesWithin(pen, lanes, pen.width - 16, NAME);
  for (const live of lanes) {
    const y = live.index * ROW + 9;
    pen.body(live.index, 6, y - 0.5, 10);
    pen.text(names[live.index] as string, 16, y, { ...NAME, colour: pen.palette.ink });
    if (isOneLine) pen.text(summary(live), pen.width, y, { align: "right", width: SUMMARY_WIDTH });
    else pen.text(summary(live), 0, y + LINE_HEIGHT, { width: pen.width });
    const bars = strip(live, 0, pen.width - (hasTanks ? TANK_WIDTH + 8 : 0));
    pen.panel(bars, () => drawFrames(pen, live, bars, tallestMs));
    if (spare > LONG_FRAME_WIDTH) drawLongFrame(pen, live, nameEnd + 8, y - 9, "transparent");
    else drawLongFrame(pen, live, 0, bars.y, pen.palette.panel);
  }
  const solid = hasTanks ? "steps. Red: dropped. Right: the accumulator" : "dt used. Red: dropped";
  const key = pen.wrap(`Bars are frames. Faint: raw dt. Solid: ${solid}.`, pen.width);
  for (const [row, line] of key.entries())
    pen.text(line, 0, lanes.length * ROW + 10 + row * LINE_HEIGHT);
}
