// Cuts text into a spreadsheet's rows as it arrives, so that a long file is never held whole.
// A row is one line, unless a cell in quotation marks has line breaks inside it.

const MOST_LINES_IN_A_ROW = 100;

/** A quotation mark opens a cell only at the cell's start, so `27" screen` opens nothing. */
function endsInsideQuotes(row: string): boolean {
  if (!row.includes('"') || row.split('"').length % 2 === 1) return false;
  return /(^|[,;\t])"[^"]*$/.test(row.replaceAll('""', ""));
}

/** As `split(/\r\n?|\n/)`, in a fraction of the time. */
export function linesOf(text: string): string[] {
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
  readonly #onUnclosed: ((line: number) => void) | undefined;
  #unfinished = "";
  #endedInReturn = false;
  #line = 0;
  /** The lines so far of a row with a line break inside a quoted cell. */
  #held: string[] = [];

  /**
   * `onRow` gets each row and the line, from 1, on which it starts. If a quoted cell is not closed
   * within 100 lines, `onUnclosed` is told, and then each of those lines is taken as a row.
   */
  constructor(onRow: (row: string, line: number) => void, onUnclosed?: (line: number) => void) {
    this.#onRow = onRow;
    this.#onUnclosed = onUnclosed;
  }

  /** How many characters have come since the last line break. */
  get waiting(): number {
    return this.#unfinished.length;
  }

  push(chunk: string): void {
    if (!chunk) return;
    const text = this.#endedInReturn && chunk[0] === "\n" ? chunk.slice(1) : chunk;
    this.#endedInReturn = chunk.endsWith("\r");
    const lines = linesOf(text);
    lines[0] = this.#unfinished + lines[0];
    this.#unfinished = lines.pop() as string;
    for (const line of lines) this.#take(line);
  }

  finish(): void {
    if (this.#unfinished) this.#take(this.#unfinished);
    if (this.#held.length > 0) this.#giveUpOnQuote();
  }

  #take(line: string): void {
    this.#line++;
    const held = this.#held;
    const row = held.length > 0 ? [...held, line].join("\n") : line;
    if (endsInsideQuotes(row)) {
      if (held.push(line) > MOST_LINES_IN_A_ROW) this.#giveUpOnQuote();
      return;
    }
    if (held.length > 0) this.#held = [];
    this.#onRow(row, this.#line - held.length);
  }

  #giveUpOnQuote(): void {
    const first = this.#line - this.#held.length + 1;
    this.#onUnclosed?.(first);
    for (const [at, line] of this.#held.splice(0).entries()) this.#onRow(line, first + at);
  }
}

const CHUNK = 1 << 16;

/** The rows of a whole text, cut as they are asked for. Millions at once would take gigabytes. */
export function* rowsOf(text: string): Generator<string, void> {
  const rows: string[] = [];
  const cutter = new RowCutter((row) => rows.push(row));
  for (let at = 0; at < text.length; at += CHUNK) {
    cutter.push(text.slice(at, at + CHUNK));
    yield* rows.splice(0);
  }
  cutter.finish();
  yield* rows;
}
