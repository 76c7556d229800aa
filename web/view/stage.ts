// Lays the lanes out, names them, and has the scene's art draw each.
import { updateRule } from "../code/rule.js";
import type { LiveLane, Simulation } from "../core/simulation.js";
import type { Art, Easel } from "./art.js";
import { ledgerNotes } from "./ledger-text.js";
import { type Box, LINE_HEIGHT, type Pen, type TextStyle } from "./pen.js";
import { ARTS } from "./scenes/index.js";

const GAP = 8;
const MARK = 16;
const NOTE_HEIGHT = 14;

/** A camera covers most of the way to where it should be in this many ms. */
const EASING_MS = 120;

type Phrase = [text: string, style: TextStyle];

function gridFor({ layout }: Art, count: number, { width, height }: Box): number {
  if (layout === "rows") return 1;
  if (layout !== "tiles") return Math.ceil(count / Math.ceil((count * 60) / width));
  const side = (columns: number) =>
    Math.min(width / columns, height / Math.ceil(count / columns) - 6 * LINE_HEIGHT);
  const choices = Array.from({ length: count }, (_, index) => index + 1);
  return choices.reduce((best, columns) => (side(columns) > side(best) ? columns : best));
}

function cells(area: Box, count: number, columns: number): Box[] {
  const rows = Math.ceil(count / columns);
  const gap = area.width < 480 && columns > 3 ? GAP / 2 : GAP;
  const width = (area.width + gap) / columns - gap;
  const height = (area.height + GAP) / rows - GAP;
  return Array.from({ length: count }, (_, index) => ({
    x: area.x + (index % columns) * (width + gap),
    y: area.y + Math.floor(index / columns) * (height + GAP),
    width,
    height,
  }));
}

export class Stage {
  readonly #pen: Pen;
  #reaches = new Map<string, { now: number; goal: number }>();
  #isMoving = false;
  #drawnAt = 0;

  constructor(pen: Pen) {
    this.#pen = pen;
  }

  /** Lets the cameras start afresh. */
  reset(): void {
    this.#reaches.clear();
  }

  describe(simulation: Simulation): string {
    const { lanes, settings } = simulation;
    const { readout, key } = ARTS[settings.scene];
    const results = lanes.map((live) => [readout(live), ...ledgerNotes(live.reading)].join(", "));
    return [
      ...lanes.map(({ label, index }) => `${label}: ${results[index]}.`),
      key(simulation),
    ].join(" ");
  }

  /** Returns whether a camera is still on its way, and so wants another frame. */
  draw(simulation: Simulation, footnote: string): boolean {
    const pen = this.#pen;
    const art = ARTS[simulation.settings.scene];
    pen.begin();
    const rules = simulation.lanes.map(({ settings }) => updateRule(settings));
    const sharedRule = new Set(rules).size === 1 ? rules[0] : undefined;
    const footer = this.#drawFooter(art.key(simulation), sharedRule, footnote);
    const area = { x: 0, y: 0, width: pen.width, height: pen.height - footer };
    const boxes = this.#drawHeaders(simulation, art, area, sharedRule ? [] : rules);
    const easel = this.#easel(simulation);
    for (const live of simulation.lanes) {
      const box = boxes[live.index] as Box;
      if (art.layout === "together" && live.index > 0) art.draw(easel, live, box);
      else if (box.width > 8 && box.height > 8) pen.panel(box, () => art.draw(easel, live, box));
      if (art.layout !== "rows") this.#drawNotes(live, box, art.layout === "together");
    }
    return this.#isMoving;
  }

  #easel(simulation: Simulation): Easel {
    const now = performance.now();
    const share = 1 - Math.exp((this.#drawnAt - now) / EASING_MS);
    this.#drawnAt = now;
    this.#isMoving = false;
    // In ratios, as an explosion's reach grows by powers of ten.
    for (const reach of this.#reaches.values()) {
      reach.now *= (reach.goal / reach.now) ** share;
      this.#isMoving ||= reach.goal / reach.now > 1.002;
    }
    const reach = (name: string, needed: number): number => {
      const goal = Math.min(Math.max(needed, 1e-9), 1e300);
      const camera = this.#reaches.get(name) ?? { now: goal, goal };
      this.#reaches.set(name, camera);
      camera.goal = Math.max(camera.goal, goal);
      // However fast it grows, a body stays in view.
      camera.now = Math.max(camera.now, goal / 1.1);
      return camera.now;
    };
    return { pen: this.#pen, simulation, reach };
  }

  /** Returns the height that it took. */
  #drawFooter(key: string, rule: string | undefined, footnote: string): number {
    const pen = this.#pen;
    const lines = pen.wrap(key, pen.width).slice(0, 2);
    const ruleWidth = rule ? pen.measure(rule, { mono: true }) : 0;
    const isOneLine = pen.measure(key) + ruleWidth + pen.measure(footnote) + 60 < pen.width;
    const height = (lines.length + (isOneLine ? 0 : 1)) * LINE_HEIGHT + 6;
    for (const [row, line] of lines.entries())
      pen.text(line, 0, pen.height - height + 14 + row * LINE_HEIGHT);
    const y = pen.height - 8;
    const taken = pen.text(footnote, pen.width, y, { align: "right" });
    const x = isOneLine ? pen.measure(key) + 24 : 0;
    if (rule)
      pen.text(rule, x, y, {
        mono: true,
        colour: pen.palette.ink,
        width: pen.width - taken - x - 8,
      });
    return height;
  }

  /** Returns the box that is left for each lane's drawing. */
  #drawHeaders(simulation: Simulation, art: Art, area: Box, rules: string[]): Box[] {
    const { lanes } = simulation;
    const boxes = cells(area, lanes.length, gridFor(art, lanes.length, area));
    if (art.layout === "rows")
      return lanes.map((live) =>
        this.#drawRowHeader(live, art, boxes[live.index] as Box, rules[live.index]),
      );
    const pen = this.#pen;
    const width = (boxes[0] as Box).width;
    const isNarrow = width < 120;
    const bold = { bold: true, colour: pen.palette.ink };
    const nameLines = lanes.some(({ label }) => pen.measure(label, bold) > width - MARK) ? 2 : 1;
    const statements = rules.map((rule) => rule.split(/(?<=;) /));
    const fits = (line: string) => pen.measure(line, { mono: true }) < 1.1 * width;
    const hasRoom = (boxes[0] as Box).height > 200 && statements.flat().every(fits);
    const ruleLines = hasRoom ? Math.max(0, ...statements.map((it) => it.length)) : 0;
    const rows = nameLines + (isNarrow ? 2 : 1) + ruleLines;
    const height = rows * LINE_HEIGHT + 4;
    return lanes.map((live) => {
      const box = boxes[live.index] as Box;
      const isTogether = art.layout === "together";
      const top = isTogether
        ? Math.floor(live.index / gridFor(art, lanes.length, area)) * height
        : box.y;
      const write = (
        lines: string[],
        first: number,
        count: number,
        indent: number,
        style: TextStyle,
      ) => {
        const fitted = [...lines.slice(0, count - 1), lines.slice(count - 1).join(" ")];
        for (const [row, line] of fitted.entries()) {
          pen.text(line, box.x + indent, top + 8 + (first + row) * LINE_HEIGHT, {
            ...style,
            width: width - indent,
          });
        }
      };
      pen.body(live.index, box.x + 6, top + 7.5, 10);
      write(pen.wrap(live.label, width - MARK, bold), 0, nameLines, MARK, bold);
      write(pen.wrap(art.readout(live), width), nameLines, isNarrow ? 2 : 1, 0, {
        colour: pen.palette.ink,
      });
      if (ruleLines)
        write(statements[live.index] ?? [], rows - ruleLines, ruleLines, 0, { mono: true });
      const used = isTogether
        ? Math.ceil(lanes.length / gridFor(art, lanes.length, area)) * height
        : height;
      const whole = isTogether ? area : box;
      return { ...whole, y: whole.y + used, height: whole.height - used };
    });
  }

  /** The name, result, ledger and rule run along one line, or two on a phone. */
  #drawRowHeader(live: LiveLane, art: Art, box: Box, rule = ""): Box {
    const pen = this.#pen;
    const { ink, warning } = pen.palette;
    const isNarrow = box.width < 560 && box.height > 56;
    const y = box.y + 8;
    pen.body(live.index, 6, y - 0.5, 10);
    const nameEnd =
      MARK + pen.text(live.label, MARK, y, { bold: true, colour: ink, width: box.width - MARK });
    const phrases: Phrase[] = [
      [art.readout(live), { colour: ink }],
      [ledgerNotes(live.reading).join(", "), { colour: warning }],
    ];
    let x = isNarrow ? 0 : nameEnd + 14;
    for (const [text, style] of phrases.filter(([text]) => text)) {
      x +=
        12 +
        pen.text(text, x, isNarrow ? y + LINE_HEIGHT : y, {
          ...style,
          width: Math.max(box.width - x, 1),
        });
    }
    if (pen.measure(rule, { mono: true }) < box.width - (isNarrow ? nameEnd + 12 : x)) {
      pen.text(rule, box.width, y, { mono: true, align: "right" });
    }
    const used = (isNarrow ? 2 : 1) * LINE_HEIGHT + 2;
    return { ...box, y: box.y + used, height: box.height - used };
  }

  #drawNotes(live: LiveLane, box: Box, isShared: boolean): void {
    const pen = this.#pen;
    const notes = ledgerNotes(live.reading);
    if (notes.length === 0) return;
    const style = { colour: pen.palette.warning, width: box.width - 10 };
    const lines = isShared
      ? [`${live.label}: ${notes.join(", ")}`]
      : notes.flatMap((note) => pen.wrap(note, style.width));
    const top = isShared
      ? box.y + 4 + live.index * NOTE_HEIGHT
      : box.y + box.height - 20 - lines.length * NOTE_HEIGHT;
    for (const [row, line] of lines.entries()) {
      const y = top + row * NOTE_HEIGHT;
      pen.rect(
        box.x,
        y,
        Math.min(pen.measure(line), style.width) + 10,
        NOTE_HEIGHT,
        pen.palette.panel,
        0.85,
      );
      pen.text(line, box.x + 5, y + NOTE_HEIGHT / 2, style);
    }
  }
}
