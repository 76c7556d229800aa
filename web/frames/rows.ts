// Cuts text into rows as it arrives, so that a long capture is never held whole.
import { FRAME_LIMITS, FramesError, overLimit } from "./types.js";

const MOST_LINES_IN_A_CELL = 100;

function endsInsideQuotes(row: string): boolean {
  if (!row.includes('"') || row.split('"').length % 2 === 1) return false;
  return /(^|[,;\t])"[^"]*$/.test(row.replaceAll('""', ""));
}

/** As `split(/\r\n?|\n/)`, in a fraction of the time. */
function linesOf(text: string): string[] {
  const lines: string[] = [];
  let [start, feed, back] = [0, text.indexOf("\n"), text.indexOf("\r")];
  while (feed >= 0 || back >= 0) {
    const end = back >= 0 && (feed < 0 || back < feed) ? back : feed;
    lines.push(text.slice(start, end));
    start = end === back && feed === end + 1 ? end + 2 : end + 1;
    if (feed >= 0 && feed < start) feed = text.indexOf("\n", start);
    if (back >= 0 && back < start) back = text.indexOf("\r", start);
  }
  lines.push(text.slice(start));
  return lines;
}

export class RowCutter {
  readonly #onRow: (row: string, line: number) => void;
  #unfinished = "";
  #endedInReturn = false;
  #line = 0;
  /** The lines so far of a row with a line break inside a quoted cell. */
  #held: string[] = [];

  constructor(onRow: (row: string, line: number) => void) {
    this.#onRow = onRow;
  }

  push(chunk: string): void {
    if (!chunk) return;
    const text = this.#endedInReturn && chunk[0] === "\n" ? chunk.slice(1) : chunk;
    this.#endedInReturn = chunk.endsWith("\r");
    const lines = linesOf(text);
    lines[0] = this.#unfinished + lines[0];
    this.#unfinished = lines.pop() as string;
    if (this.#unfinished.length > FRAME_LIMITS.unbrokenCharacters) {
      throw overLimit(FRAME_LIMITS.unbrokenCharacters, "characters in one line");
    }
    for (const line of lines) this.#take(line);
  }

  finish(): void {
    if (this.#unfinished) this.#take(this.#unfinished);
    if (this.#held.length > 0) throw this.#unclosed();
  }

  #take(line: string): void {
    this.#line++;
    const held = this.#held;
    const row = held.length > 0 ? [...held, line].join("\n") : line;
    if (endsInsideQuotes(row)) {
      if (held.push(line) > MOST_LINES_IN_A_CELL) throw this.#unclosed();
      return;
    }
    if (held.length > 0) this.#held = [];
    this.#onRow(row, this.#line - held.length);
  }

  #unclosed(): FramesError {
    const line = this.#line - this.#held.length + 1;
    return new FramesError(`line ${line}: a quotation mark is opened and never closed`);
  }
}
