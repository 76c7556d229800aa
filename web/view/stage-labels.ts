// Lays a stage's lanes out, and writes all that stands around them.
import { updateRule } from "../code/rule.js";
import type { LiveLane, Simulation } from "../experiment/simulation.js";
import type { Art } from "./art.js";
import { namesWithin } from "./lane-names.js";
import { ledgerNotes } from "./ledger-text.js";
import { type Box, LINE_HEIGHT, MOST_SQUEEZE, type Pen, type TextStyle } from "./pen.js";
import { drawFooter } from "./stage-footer.js";

const GAP = 8;
const MARK = 16;
const NOTE_HEIGHT = 14;
const NARROWEST_COLUMN = 60;
const MOST_NAME_ROWS = 3;
const MONO = { mono: true };

interface Header {
  height: number;
  draw(live: LiveLane, x: number, y: number): void;
}

export interface Layout {
  /** Where each lane is drawn. */
  boxes: Box[];
  /** Whether the headers had no room for the ledger's notes, which then go over the drawings. */
  needsNotes: boolean;
}

function columnsFor(
  { layout }: Art,
  count: number,
  { width, height }: Box,
  headerHeight: number,
): number {
  if (layout !== "tiles") return Math.ceil(count / Math.ceil((count * NARROWEST_COLUMN) / width));
  const side = (columns: number) =>
    Math.min(width / columns, height / Math.ceil(count / columns) - headerHeight);
  const choices = Array.from({ length: count }, (_, index) => index + 1);
  return choices.reduce((best, columns) => (side(columns) > side(best) ? columns : best));
}

function cells(area: Box, count: number, columns: number): Box[] {
  const gap = area.width < 480 && columns > 3 ? GAP / 2 : GAP;
  const width = (area.width + gap) / columns - gap;
  const height = (area.height + GAP) / Math.ceil(count / columns) - GAP;
  return Array.from({ length: count }, (_, index) => ({
    x: (index % columns) * (width + gap),
    y: area.y + Math.floor(index / columns) * (height + GAP),
    width,
    height,
  }));
}

const below = (box: Box, used: number): Box => ({
  ...box,
  y: box.y + used,
  height: box.height - used,
});

/** A row's name and its result need this width to share a line. */
const WIDE_ROW = 560;

/** What a name on one line leaves for the lane's result. */
const RESULT_WIDTH = 120;

/** Writes each lane's name, result, ledger and rule along `rows` lines, which is 1 or 2. */
function rowHeader(pen: Pen, lanes: LiveLane[], art: Art, rules: string[], rows: number): Header {
  const { ink, warning } = pen.palette;
  const bold = { bold: true, colour: ink };
  const room =
    rows > 1 ? pen.width - MARK : Math.min(pen.width - MARK - RESULT_WIDTH, 0.6 * pen.width);
  const names = namesWithin(pen, lanes, room, bold);
  const draw = (live: LiveLane, _x: number, top: number) => {
    const y = (row: number) => top + 8 + row * LINE_HEIGHT;
    const rowEnds = [MARK, 0].slice(0, rows);
    const write = (text: string, row: number, style: TextStyle) => {
      const x = rowEnds[row] as number;
      rowEnds[row] = x + pen.text(text, x, y(row), { ...style, width: pen.width - x }) + GAP + 4;
    };
    const rowWithRoom = (text: string, style?: TextStyle) =>
      rowEnds.findLastIndex((end) => end + pen.measure(text, style) <= pen.width);
    pen.body(live.index, 6, y(0) - 0.5, 10);
    write(names[live.index] as string, 0, bold);
    write(art.readout(live), rows - 1, { colour: ink });
    // The notes come in order of importance. One that has no room is still in the text alternative.
    for (const note of ledgerNotes(live))
      if (rowWithRoom(note) >= 0) write(note, rowWithRoom(note), { colour: warning });
    const rule = rules[live.index] ?? "";
    if ((rowEnds[0] as number) + pen.measure(rule, MONO) <= pen.width)
      pen.text(rule, pen.width, y(0), { ...MONO, align: "right" });
  };
  return { draw, height: rows * LINE_HEIGHT + 2 };
}

/**
 * Writes each lane's name, result and rule over its column. All get as many lines, so that their
 * drawings line up. There is no such header if a name would have to be cut.
 */
function columnHeader(
  pen: Pen,
  lanes: LiveLane[],
  art: Art,
  { width, height }: Box,
  rules: string[],
): Header | undefined {
  const ink = { colour: pen.palette.ink };
  const bold = { ...ink, bold: true };
  const statements = rules.map((rule) => rule.split(/(?<=;) /));
  const hasRoom =
    height > 200 && statements.flat().every((it) => pen.measure(it, MONO) < 1.1 * width);
  const names = lanes.map(({ label }) => pen.wrap(label, 1.1 * (width - MARK), bold));
  const nameRows = Math.max(...names.map((lines) => lines.length));
  const isTooWide = (line: string) => pen.measure(line, bold) > MOST_SQUEEZE * (width - MARK);
  if (nameRows > MOST_NAME_ROWS || names.flat().some(isTooWide)) return undefined;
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

function inRows(pen: Pen, lanes: LiveLane[], art: Art, area: Box, rules: string[]): Layout {
  const rows = cells(area, lanes.length, 1);
  const isNarrow = area.width < WIDE_ROW && (rows[0] as Box).height > 56;
  const header = rowHeader(pen, lanes, art, rules, isNarrow ? 2 : 1);
  for (const live of lanes) header.draw(live, 0, (rows[live.index] as Box).y);
  return { boxes: rows.map((row) => below(row, header.height)), needsNotes: false };
}

function inColumns(
  pen: Pen,
  lanes: LiveLane[],
  art: Art,
  area: Box,
  rules: string[],
): Layout | undefined {
  const columns = columnsFor(art, lanes.length, area, 6 * LINE_HEIGHT);
  const boxes = cells(area, lanes.length, columns);
  const header = columnHeader(pen, lanes, art, boxes[0] as Box, rules);
  if (!header) return undefined;
  const isTogether = art.layout === "together";
  for (const live of lanes) {
    const { x, y } = boxes[live.index] as Box;
    header.draw(live, x, isTogether ? Math.floor(live.index / columns) * header.height : y);
  }
  const room = below(area, Math.ceil(lanes.length / columns) * header.height);
  return {
    boxes: boxes.map((box) => (isTogether ? room : below(box, header.height))),
    needsNotes: true,
  };
}

/** The names in a list across the whole width. Under it, a lane is known by its shape and colour. */
function underList(pen: Pen, lanes: LiveLane[], art: Art, area: Box, rules: string[]): Layout {
  const canWrap = 2 * LINE_HEIGHT * lanes.length < 0.55 * area.height;
  const header = rowHeader(pen, lanes, art, rules, area.width < WIDE_ROW && canWrap ? 2 : 1);
  for (const live of lanes) header.draw(live, 0, live.index * header.height);
  const room = below(area, lanes.length * header.height + 2);
  const columns = art.layout === "tiles" ? columnsFor(art, lanes.length, room, 0) : lanes.length;
  const boxes =
    art.layout === "together" ? lanes.map(() => room) : cells(room, lanes.length, columns);
  return { boxes, needsNotes: false };
}

export function drawLabels(pen: Pen, simulation: Simulation, art: Art, footnote: string): Layout {
  const { lanes } = simulation;
  const allRules = lanes.map(({ settings }) => updateRule(settings));
  const [sharedRule = "", rules] =
    new Set(allRules).size === 1 ? [allRules[0], []] : ["", allRules];
  const footer = drawFooter(pen, art.key(simulation), sharedRule, footnote);
  const area = { x: 0, y: 0, width: pen.width, height: pen.height - footer };
  if (art.layout === "rows") return inRows(pen, lanes, art, area, rules);
  return inColumns(pen, lanes, art, area, rules) ?? underList(pen, lanes, art, area, rules);
}

/** `isShared` says that all lanes have this one box, so each needs a line of its own. */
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
