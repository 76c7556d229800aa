import { RowCutter } from "../text/rows.js";
import { Collector } from "./collector.js";
import { findLayout } from "./layout.js";
import {
  counted,
  FRAME_LIMITS,
  type FrameOptions,
  FramesError,
  type Note,
  overLimit,
  type Source,
} from "./types.js";

/** Rows that are looked at before any is read. */
const HEAD_ROWS = 400;
/** A spreadsheet's #N/A or #DIV/0! is a bad cell, and no comment. */
const EMPTY_OR_COMMENT = /^[\s",;|]*($|#(?![A-Z/]+\d?[!?]|N\/A)|\/\/|```|[-=]{3})/;
const SUMMARY = /^[\s",;|]*(totals?|sum|average|mean)[\s":]*([,;|\t\d]|$)/i;

export class TableReader {
  readonly #options: FrameOptions;
  readonly #cutter = new RowCutter(
    (row, line) => this.#take(row, line),
    (line) => {
      throw new FramesError(`line ${line}: a quotation mark is opened and never closed`);
    },
  );
  readonly #head: { row: string; line: number }[] = [];
  readonly #notes: Note[] = [];
  #collector: Collector | undefined;
  #summaries = 0;

  constructor(options: FrameOptions) {
    this.#options = options;
  }

  push(chunk: string): void {
    this.#cutter.push(chunk);
    if (this.#cutter.waiting > FRAME_LIMITS.unbrokenCharacters) {
      throw overLimit(FRAME_LIMITS.unbrokenCharacters, "characters in one line");
    }
  }

  finish(): Source {
    this.#cutter.finish();
    const source = (this.#collector ?? this.#readHead()).finish();
    if (this.#summaries > 0) {
      this.#notes.push({ text: `Left out ${counted(this.#summaries, "row")} of totals.` });
    }
    return { ...source, notes: [...source.notes, ...this.#notes] };
  }

  #take(row: string, line: number): void {
    if (EMPTY_OR_COMMENT.test(row)) return;
    if (SUMMARY.test(row)) {
      this.#summaries++;
      return;
    }
    if (this.#collector) this.#collector.take(row, line);
    else if (this.#head.push({ row, line }) === HEAD_ROWS) this.#collector = this.#readHead();
  }

  #readHead(): Collector {
    const layout = findLayout(
      this.#head.map(({ row }) => row),
      this.#options,
    );
    const data = this.#head.slice(layout.start);
    const isOneRow = data.length === 1 && layout.headings.length === 0;
    const isList = isOneRow || this.#options.column === "all";
    const collector = new Collector(layout, isList, this.#options);
    for (const { row, line } of data) {
      if (!isList) collector.checkWidth(layout.split(row), line);
      collector.take(row, line);
    }
    if (layout.titles > 0) {
      this.#notes.push({ text: `Skipped ${counted(layout.titles, "line")} of text at the top.` });
    }
    return collector;
  }
}
