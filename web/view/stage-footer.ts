// The lines under a stage: what its marks mean, the rule that all lanes share, and the time.
import { LINE_HEIGHT, type Pen, type TextStyle } from "./pen.js";

const GAP = 16;

/** The time keeps room for this, so that the lines stay put as "catching up" comes and goes. */
const LONG_FOOTNOTE = "catching up, 00.00 s";

/** Returns the height that it took. */
export function drawFooter(pen: Pen, key: string, rule: string, footnote: string): number {
  const pieces: [text: string, row: number, x: number, style: TextStyle][] = [];
  const rowEnds: number[] = [];
  /** The last row with room for `width`, or a new one. */
  const rowFor = (width: number) => {
    const row = rowEnds.findLastIndex((end) => end + width <= pen.width);
    return row < 0 ? rowEnds.push(0) - 1 : row;
  };
  const add = (text: string, row: number, style: TextStyle) => {
    const x = rowEnds[row] ?? 0;
    pieces.push([text, row, x, { ...style, width: pen.width - x }]);
    rowEnds[row] = x + pen.measure(text, style) + GAP;
  };
  for (const [row, line] of pen.wrap(key, pen.width).entries()) add(line, row, {});
  const code = { mono: true, colour: pen.palette.ink };
  if (rule) add(rule, rowFor(pen.measure(rule, code)), code);
  const timeRow = rowFor(Math.max(pen.measure(footnote), pen.measure(LONG_FOOTNOTE)));
  pieces.push([footnote, timeRow, pen.width, { align: "right" }]);

  const height = rowEnds.length * LINE_HEIGHT + 6;
  for (const [text, row, x, style] of pieces)
    pen.text(text, x, pen.height - height + 14 + row * LINE_HEIGHT, style);
  return height;
}
