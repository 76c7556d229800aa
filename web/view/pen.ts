// A sharp canvas, and the few marks that every drawing is made of. Units are CSS pixels.
import { claimFrame } from "./chores.js";
import { h } from "./dom.js";
import { laneColour, laneShape, type Palette } from "./palette.js";

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface TextStyle {
  colour?: string;
  align?: CanvasTextAlign;
  bold?: boolean;
  mono?: boolean;
  /** Longer text is cut short. */
  width?: number;
}

export interface Stroke {
  width?: number;
  dashed?: boolean;
  opacity?: number;
}

export const LINE_HEIGHT = 16;

/** Text up to this many times too wide is squeezed to fit. Wider text is cut. */
export const MOST_SQUEEZE = 1.15;

/** Points are held within 10,000 px: a canvas dashes a much longer line slowly, or leaves it out. */
const FAR = 1e4;
const near = (value: number): number => Math.max(-FAR, Math.min(value, FAR));

/** Maps `from` to `start` and `to` to `end`. */
export const scale =
  (from: number, to: number, start: number, end: number) =>
  (value: number): number =>
    near(start + ((value - from) / (to - from || 1)) * (end - start));

const shapes: Path2D[] = [];

export class Pen {
  readonly canvas = h("canvas", { role: "img" });
  readonly context = this.canvas.getContext("2d", { alpha: true }) as CanvasRenderingContext2D;
  width = 0;
  height = 0;
  #density = 1;
  #clearedAt = -Infinity;
  #font = "";
  #widths = new Map<string, number>();

  constructor(readonly palette: Palette) {}

  /**
   * Starts a frame, and returns whether it starts from blank. Text costs more than all the rest,
   * and numbers that change in every frame cannot be read, so for `keepMs` the last picture stays
   * and only its panels are drawn again.
   */
  begin(keepMs: number): boolean {
    const { canvas, context } = this;
    this.#density = devicePixelRatio;
    const width = Math.round(this.width * this.#density);
    const height = Math.round(this.height * this.#density);
    const fits = canvas.width === width && canvas.height === height;
    const age = performance.now() - this.#clearedAt;
    if (fits && (age < keepMs || (age < 2 * keepMs && !claimFrame()))) return false;
    if (!fits) Object.assign(canvas, { width, height });
    context.setTransform(this.#density, 0, 0, this.#density, 0, 0);
    context.clearRect(0, 0, this.width, this.height);
    context.textBaseline = "middle";
    context.lineJoin = "round";
    this.#font = "";
    this.#clearedAt = performance.now();
    return true;
  }

  colourOf(lane: number): string {
    return laneColour(this.palette, lane);
  }

  #setFont({ bold, mono }: TextStyle): void {
    const font = mono
      ? "11px ui-monospace, Menlo, Consolas, monospace"
      : `${bold ? 600 : 400} 12px ${this.palette.font}`;
    if (font !== this.#font) this.context.font = this.#font = font;
  }

  /** "1.25 m" is measured as "0.00 m", so a changing number keeps its cached width and its place. */
  measure(text: string, style: TextStyle = {}): number {
    const pattern = text.replace(/\d/g, "0");
    const key = `${style.bold}${style.mono}${pattern}`;
    if (!this.#widths.has(key)) {
      if (this.#widths.size > 500) this.#widths.clear();
      this.#setFont(style);
      this.#widths.set(key, this.context.measureText(pattern).width);
    }
    return this.#widths.get(key) as number;
  }

  /** Text that is known to fit, and so need not be measured. */
  note(text: string, x: number, y: number, colour = this.palette.muted): void {
    this.#setFont({});
    this.context.fillStyle = colour;
    this.context.textAlign = "left";
    this.context.fillText(text, x, y);
  }

  /** Returns the width that it took. */
  text(text: string, x: number, y: number, style: TextStyle = {}): number {
    const { colour = this.palette.muted, align = "left", width = Infinity } = style;
    if (!text) return 0;
    const needed = this.measure(text, style);
    const fits = Math.floor((text.length * width * MOST_SQUEEZE) / needed);
    this.#setFont(style);
    this.context.fillStyle = colour;
    this.context.textAlign = align;
    const shown = fits >= text.length ? text : `${text.slice(0, Math.max(fits - 1, 0))}…`;
    this.context.fillText(shown, x, y, Math.min(width, FAR));
    return Math.min(needed, width);
  }

  /** Breaks text at spaces and hyphens into lines that fit. */
  wrap(text: string, width: number, style: TextStyle = {}): string[] {
    const lines: string[] = [];
    for (const word of text.split(/(?<=[ -])/)) {
      const longer = lines.length > 0 ? lines.at(-1) + word : "";
      if (longer && this.measure(longer.trimEnd(), style) <= width)
        lines[lines.length - 1] = longer;
      else lines.push(word);
    }
    return lines.map((line) => line.trimEnd());
  }

  rect(x: number, y: number, width: number, height: number, colour: string, opacity = 1): void {
    const { context } = this;
    if (opacity < 1) context.globalAlpha = opacity;
    context.fillStyle = colour;
    context.fillRect(x, y, width, height);
    if (opacity < 1) context.globalAlpha = 1;
  }

  /** Strokes whatever `trace` adds to a fresh path. */
  stroke(colour: string, style: Stroke, trace: (path: CanvasPath) => void): void {
    const { context } = this;
    context.beginPath();
    trace(context);
    context.strokeStyle = colour;
    context.lineWidth = style.width ?? 1;
    context.globalAlpha = style.opacity ?? 1;
    if (style.dashed) context.setLineDash([4, 3]);
    context.stroke();
    if (style.dashed) context.setLineDash([]);
    context.globalAlpha = 1;
  }

  /** Through the points x0, y0, x1, y1 and so on. */
  line(points: number[], colour: string, style: Stroke = {}): void {
    this.stroke(colour, style, (path) => {
      for (let i = 0; i < points.length; i += 2)
        path.lineTo(points[i] as number, points[i + 1] as number);
    });
  }

  /** A lane's body: its shape in its colour, about `size` across. */
  body(lane: number, x: number, y: number, size = 16, opacity = 1): void {
    this.#withShape(lane, x, y, size, (shape) => {
      this.context.globalAlpha = opacity;
      this.context.fillStyle = this.colourOf(lane);
      this.context.fill(shape);
    });
  }

  /** The exact answer: the same shape, hollow. */
  ghost(lane: number, x: number, y: number, size = 16): void {
    this.#withShape(lane, x, y, size + 3, (shape) => {
      this.context.strokeStyle = this.palette.ink;
      this.context.lineWidth = 15 / size;
      this.context.stroke(shape);
    });
  }

  #withShape(lane: number, x: number, y: number, size: number, use: (shape: Path2D) => void): void {
    shapes[lane] ??= new Path2D(laneShape(lane));
    this.context.save();
    this.context.transform(size / 12, 0, 0, size / 12, x, y);
    use(shapes[lane]);
    this.context.restore();
  }

  /** A rounded, tinted area, outside which `draw` leaves no mark. */
  panel(box: Box, draw: () => void): void {
    // A half-covered pixel is only half cleared, so without snapping the edges darken with each redraw.
    const snap = (length: number) => Math.round(length * this.#density) / this.#density;
    const [x, y, width, height] = [snap(box.x), snap(box.y), snap(box.width), snap(box.height)];
    const { context } = this;
    const font = this.#font;
    context.save();
    context.beginPath();
    context.rect(x, y, width, height);
    context.clip();
    context.clearRect(x, y, width, height);
    context.beginPath();
    context.roundRect(x, y, width, height, 6);
    context.fillStyle = this.palette.panel;
    context.fill();
    draw();
    context.restore();
    this.#font = font;
  }
}
