// Lays a stage's lanes out, and writes all that stands around them.
import { updateRule } from "../code/rule.js";
import type { LiveLane, Simulation } from "../experiment/simulation.js";
import type { Art } from "./art.js";
import { ledgerNotes } from "./ledger-text.js";
import { type Box, LINE_HEIGHT, type Pen, type TextStyle } from "./pen.js";

const GAP = 8;
const MARK = 16;
const NOTE_HEIGHT = 14;
const NARROWEST_COLUMN = 60;
const MONO = { mono: true };

function columnsFor({ layout }: Art, count: number, { width, height }: Box): number {
  if (layout === "rows") return 1;
  if (layout !== "tiles") return Math.ceil(count / Math.ceil((count * NARROWEST_COLUMN) / width));
  const side = (columns: number) =>
    Math.min(width / columns, height / Math.ceil(count / columns) - 6 * LINE_HEIGHT);
  const choices = Array.from({ length: count }, (_, index) => index + 1);
  return choices.reduce((best, columns) => (side(columns) > side(best) ? columns : best));
}

function cells(area: Box, count: number, columns: number): Box[] {
  const gap = area.width < 480 && columns > 3 ? GAP / 2 : GAP;
  const width = (area.width + gap) / columns - gap;
  const height = (area.height + GAP) / Math.ceil(count / columns) - GAP;
  return Array.from({ length: count }, (_, index) => ({
    x: (index % columns) * (width + gap),
    y: Math.floor(index / columns) * (height + GAP),
    width,
    height,
  }));
}

const below = (box: Box, used: number): Box => ({
  ...box,
  y: box.y + used,
  height: box.height - used,
});

/** Returns the height that it took. */
function drawFooter(pen: Pen, key: string, rule: string, footnote: string): number {
  const lines = pen.wrap(key, pen.width).slice(0, 2);
  const isOneLine =
    pen.measure(key) + pen.measure(rule, MONO) + pen.measure(footnote) + 60 < pen.width;
  const height = (lines.length + (isOneLine ? 0 : 1)) * LINE_HEIGHT + 6;
  for (const [row, line] of lines.entries())
    pen.text(line, 0, pen.height - height + 14 + row * LINE_HEIGHT);
  const y = pen.height - 8;
  const taken = pen.text(footnote, pen.width, y, { align: "right" });
  const x = isOneLine ? pen.measure(key) + 24 : 0;
  pen.text(rule, x, y, { ...MONO, colour: pen.palette.ink, width: pen.width - taken - x - 8 });
  return height;
}

/** The name, result, ledger and rule run along one line, or two on a phone. */
function drawRowHeader(pen: Pen, live: LiveLane, art: Art, box: Box, rule = ""): Box {
  const { ink, warning } = pen.palette;
  const isNarrow = box.width < 560 && box.height > 56;
  const y = box.y + 8;
  pen.body(live.index, 6, y - 0.5, 10);
  const nameEnd =
    MARK + pen.text(live.label, MARK, y, { bold: true, colour: ink, width: box.width - MARK });
  let x = isNarrow ? 0 : nameEnd + 14;
  const write = (text: string, colour: string) => {
    x +=
      12 +
      pen.text(text, x, isNarrow ? y + LINE_HEIGHT : y, {
        colour,
        width: Math.max(box.width - x, 1),
      });
  };
  write(art.readout(live), ink);
  write(ledgerNotes(live).join(", "), warning);
  if (pen.measure(rule, MONO) < box.width - (isNarrow ? nameEnd + 12 : x)) {
    pen.text(rule, box.width, y, { ...MONO, align: "right" });
  }
  return below(box, (isNarrow ? 2 : 1) * LINE_HEIGHT + 2);
}

/** Every column gives each part as many lines, so that their drawings line up. */
function columnHeader(
  pen: Pen,
  lanes: LiveLane[],
  art: Art,
  { width, height }: Box,
  rules: string[],
) {
  const ink = { colour: pen.palette.ink };
  const bold = { ...ink, bold: true };
  const statements = rules.map((rule) => rule.split(/(?<=;) /));
  const hasRoom =
    height > 200 && statements.flat().every((it) => pen.measure(it, MONO) < 1.1 * width);
  const names = lanes.map(({ label }) => pen.wrap(label, 1.1 * (width - MARK), bold));
  const nameRows = Math.min(3, Math.max(...names.map((lines) => lines.length)));
  const readoutRows = width < 120 ? 2 : 1;
  const ruleRows = hasRoom ? Math.max(0, ...statements.map((it) => it.length)) : 0;
  const draw = (live: LiveLane, x: number, top: number) => {
    let y = top + 8;
    const write = (lines: string[], rows: number, indent: number, style: TextStyle) => {
      for (let row = 0; row < rows; row++, y += LINE_HEIGHT) {
        const line = row < rows - 1 ? lines[row] : lines.slice(row).join(" ");
        pen.text(line ?? "", x + indent, y, { ...style, width: width - indent });
      }
    };
    pen.body(live.index, x + 6, y - 0.5, 10);
    write(names[live.index] ?? [], nameRows, MARK, bold);
    write(pen.wrap(art.readout(live), width), readoutRows, 0, ink);
    write(statements[live.index] ?? [], ruleRows, 0, MONO);
  };
  return { draw, height: (nameRows + readoutRows + ruleRows) * LINE_HEIGHT + 4 };
}

/** Returns the box that is left for each lane's drawing. */
export function drawLabels(pen: Pen, simulation: Simulation, art: Art, footnote: string): Box[] {
  const { lanes } = simulation;
  const allRules = lanes.map(({ settings }) => updateRule(settings));
  const [sharedRule = "", rules] =
    new Set(allRules).size === 1 ? [allRules[0], []] : ["", allRules];
  const footer = drawFooter(pen, art.key(simulation), sharedRule, footnote);
  const area = { x: 0, y: 0, width: pen.width, height: pen.height - footer };
  const columns = columnsFor(art, lanes.length, area);
  const boxes = cells(area, lanes.length, columns);
  if (art.layout === "rows") {
    return boxes.map((box, index) =>
      drawRowHeader(pen, lanes[index] as LiveLane, art, box, rules[index]),
    );
  }
  const header = columnHeader(pen, lanes, art, boxes[0] as Box, rules);
  const isTogether = art.layout === "together";
  return boxes.map((box, index) => {
    header.draw(
      lanes[index] as LiveLane,
      box.x,
      isTogether ? Math.floor(index / columns) * header.height : box.y,
    );
    return isTogether
      ? below(area, Math.ceil(lanes.length / columns) * header.height)
      : below(box, header.height);
  });
}

/** A column's header has no room for the ledger, so it goes over the drawing. */
export function drawNotes(pen: Pen, live: LiveLane, box: Box, isShared: boolean): void {
  const notes = ledgerNotes(live);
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
