// Collects the chosen columns from rows whose layout is known, a stream for each program.
import { counted } from "../text/counts.js";
import { planColumns } from "./columns.js";
import { plain } from "./headings.js";
import type { Layout } from "./layout.js";
import { isNumber, NumberReader } from "./numbers.js";
import { Streams } from "./streams.js";
import { SAMPLE } from "./trend.js";
import {
  type Contents,
  type FrameOptions,
  FramesError,
  type RowMerger,
  type Source,
} from "./types.js";

/** A known tool's clock only checks that its rows are frames, and this many rows show that. */
const CHECKED_ROWS = 20_000;

export class Collector {
  readonly #layout: Layout;
  readonly #contents: Contents = { values: { heading: "" } };
  readonly #numbers: NumberReader;
  /** For the clock and the rates, whose faults must not stop the frames from being read. */
  readonly #otherNumbers: NumberReader;
  readonly #streams: Streams;
  /** Empty when every cell is read. */
  readonly #valueAt: number[] = [];
  #clockAt = -1;
  #ratesAt = -1;
  readonly #merger: RowMerger | undefined;
  /** Which cells are needed. Filling in only those is several times faster than splitting a row. */
  #wanted: boolean[] | undefined;
  /** A row with more cells has had a value split by a separator, which shifts the rest. */
  readonly #mostCells: number;
  /** A row with fewer was cut off, perhaps in the middle of its number. */
  readonly #fewestCells: number = 0;
  #gaps: { count: number; line: number } | undefined;

  constructor(layout: Layout, isList: boolean, options: FrameOptions) {
    const { headings, columns, format } = layout;
    const names = headings.map(plain);
    this.#layout = layout;
    this.#numbers = new NumberReader(options.decimal);
    this.#otherNumbers = new NumberReader(options.decimal);
    this.#streams = new Streams(names);
    this.#mostCells = headings.length || (columns.at(-1)?.index ?? 0) + 1;
    if (isList) return;

    const { contents, values, clock, rates } = planColumns(layout, options);
    this.#contents = contents;
    this.#valueAt = values.map(({ index }) => index);
    this.#clockAt = clock?.index ?? -1;
    this.#ratesAt = rates?.index ?? -1;
    const lastValueAt = Math.max(...this.#valueAt);
    this.#merger = format?.rowMerger?.(names, lastValueAt);
    this.#wanted = this.#wantedCells();
    if (format) this.#fewestCells = Math.min(lastValueAt + 2, headings.findLastIndex(Boolean) + 1);
  }

  checkWidth(row: string, line: number): void {
    const [cells, most] = [this.#layout.split(row), this.#mostCells];
    if (this.#layout.format?.hasGrowingRows || !cells.slice(most).some(isNumber)) return;
    const message = `line ${line} has ${cells.length} cells where ${most} are expected`;
    throw new FramesError(`${message}; a comma or space may have split a number`, "decimal");
  }

  take(row: string, line: number, followsEmptyRow: boolean): void {
    if (followsEmptyRow) this.#streams.noteEmptyRow();
    const cells = this.#layout.split(row, this.#wanted);
    const first = this.#valueAt[0];
    if (first === undefined) {
      for (const cell of cells) if (cell.trim()) this.#add(cells, this.#read(cell, line), line);
      return;
    }
    // Captures that were joined end to end repeat their header, and no frame spans the join.
    if (cells[first] && cells[first].trim() === this.#layout.headings[first]) {
      this.#streams.interrupt();
      return;
    }
    if (cells.length > this.#mostCells) this.checkWidth(row, line);
    let sum = cells.length < this.#fewestCells ? NaN : 0;
    for (const index of this.#valueAt) sum += this.#read(cells[index] ?? "", line);
    this.#add(cells, sum, line);
    if (this.#streams.rows === CHECKED_ROWS && this.#layout.format) {
      this.#clockAt = this.#ratesAt = -1;
      this.#wanted = this.#wantedCells();
    }
  }

  finish(): Source {
    const notes = [...this.#numbers.notes, ...(this.#merger?.notes() ?? [])];
    if (this.#gaps) {
      const { count, line } = this.#gaps;
      notes.push({ text: `Left out ${counted(count, "row")} with no value, from line ${line}.` });
    }
    return { ...this.#contents, streams: this.#streams.all(), notes };
  }

  /** A tool's rows are read only as far as needed. Other tables' are checked for surplus cells. */
  #wantedCells(): boolean[] {
    const needed = [
      ...this.#valueAt,
      ...this.#streams.columns,
      ...(this.#merger?.columns ?? []),
      this.#clockAt,
      this.#ratesAt,
    ];
    const length = this.#layout.format ? Math.max(...needed) + 2 : this.#mostCells + 1;
    return Array.from({ length }, (_, index) => needed.includes(index));
  }

  #read(cell: string, line: number): number {
    return this.#numbers.read(cell, "line", line);
  }

  #add(cells: string[], rowValue: number, line: number): void {
    const stream = this.#streams.of(cells);
    const value = this.#merger ? this.#merger.frameIn(cells, rowValue, stream) : rowValue;
    if (value === undefined) return;
    if (Number.isNaN(value)) {
      this.#gaps ??= { count: 0, line };
      this.#gaps.count++;
    }
    if (this.#clockAt >= 0) {
      stream.clock.push(this.#otherNumbers.glance(cells[this.#clockAt] ?? ""));
    }
    stream.values.push(value);
    if (this.#ratesAt >= 0 && stream.values.length <= SAMPLE) {
      stream.rates.push(this.#otherNumbers.glance(cells[this.#ratesAt] ?? ""));
    }
  }
}
