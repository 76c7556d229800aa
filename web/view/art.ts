// What a scene's drawing is given, and the parts that several drawings share.
import type { Bounds } from "../core/lane.js";
import type { Field } from "../core/reading.js";
import type { LiveLane, Simulation } from "../experiment/simulation.js";
import { SCENES } from "../generated/schema.js";
import { h } from "./dom.js";
import { formatNumber } from "./format.js";
import type { Box, Pen } from "./pen.js";

export interface Easel {
  pen: Pen;
  simulation: Simulation;
  /** How far the camera called `name` sees. It eases out to the largest `needed` of this run. */
  reach(name: string, needed: number): number;
}

export interface Art {
  /** How lanes share the stage. `together` gives each the same box, and the first lane clears it. */
  layout: "columns" | "rows" | "tiles" | "together";
  /** For `rows`: the height that a lane needs, if not the usual. */
  rowHeight?: number;
  /** Whether it takes keys. */
  isPlayable?: boolean;
  /** What the hollow shape and the marks mean. */
  key(simulation: Simulation): string;
  draw(easel: Easel, live: LiveLane, box: Box): void;
  /** The lane's result so far, in a few words. */
  readout(live: LiveLane): string;
}

/** Less than this is rounding, not error. */
export const NEGLIGIBLE = 1e-7;

export const lengthText = ({ settings }: LiveLane, length: number): string =>
  `${formatNumber(length)}\u00a0${SCENES[settings.scene].unit}`;

export function driftText(live: LiveLane, more: string, less: string): string {
  const { drift } = live.reading;
  if (Math.abs(drift) < NEGLIGIBLE) return "exact";
  return `${lengthText(live, Math.abs(drift))} ${drift > 0 ? more : less}`;
}

export function energyText({ reading: { energyRatio } }: LiveLane): string {
  if (energyRatio === null) return "";
  return `energy ×${formatNumber(energyRatio, Math.abs(energyRatio - 1) < 0.5 ? 4 : 3)}`;
}

/** The greatest of `measure` over all lanes. */
export const mostOf = ({ lanes }: Simulation, measure: (live: LiveLane) => number): number =>
  Math.max(...lanes.map(measure));

/** Calls `visit` for the latest frames, newest first, with a reader of each one's fields. */
export function eachRecent(
  { lane, reading }: LiveLane,
  most: number,
  visit: (read: (field: Field, axis?: number) => number, age: number) => void,
): void {
  let age = 0;
  const read = (field: Field, axis = 0) => lane.recent(field, age, axis);
  for (; age < Math.min(most, reading.frames + 1) && !Number.isNaN(read("frames")); age++)
    visit(read, age);
}

/** More pixels than this cost more to fill than a million bodies do to step. */
const MOST_CROWD_PIXELS = 400_000;

let scratch: CanvasRenderingContext2D | undefined;

/** Every body but the first, as a cloud that fills `box`. */
export function drawCrowd({ pen }: Easel, live: LiveLane, box: Box, bounds: Bounds): void {
  if (live.settings.bodies === 1) return;
  const finest = live.settings.bodies < 20_000 ? 0.6 : devicePixelRatio;
  const density = Math.min(finest, Math.sqrt(MOST_CROWD_PIXELS / (box.width * box.height)));
  const width = Math.ceil(box.width * density);
  const height = Math.ceil(box.height * density);
  if (!(width > 0 && height > 0)) return;
  scratch ??= h("canvas").getContext("2d", {
    willReadFrequently: true,
  }) as CanvasRenderingContext2D;
  const sheet = scratch;
  if (sheet.canvas.width < width || sheet.canvas.height < height)
    Object.assign(sheet.canvas, { width, height });
  // A host may give any CSS colour, and a canvas is what can turn one into bytes.
  sheet.fillStyle = pen.colourOf(live.index);
  sheet.fillRect(0, 0, 1, 1);
  const [colour = 0] = new Uint32Array(sheet.getImageData(0, 0, 1, 1).data.buffer);
  // drawImage blends in the pixels just outside the area, where an earlier, larger crowd may remain.
  sheet.clearRect(width, 0, 2, height + 2);
  sheet.clearRect(0, height, width, 2);
  live.lane.plotCrowd(bounds, colour, [width, height], (pixels) => {
    sheet.putImageData(new ImageData(pixels, width, height), 0, 0);
  });
  pen.context.drawImage(sheet.canvas, 0, 0, width, height, box.x, box.y, box.width, box.height);
}
