// Reads a table or a list of numbers. Its first rows are held back until they show its layout.
import { counted } from "../text/counts.js";
import { Collector } from "./collector.js";
import { tableFormatOf } from "./formats/index.js";
import { isKnownHeading } from "./headings.js";
import { findLayout } from "./layout.js";
import { RowReader } from "./row-reader.js";
import { SAMPLE } from "./trend.js";
import { type FrameOptions, type Note, neverFrames, type Source } from "./types.js";

const EMPTY = /^[\s",;|]*$/;
/** A spreadsheet's #N/A or #DIV/0! is a bad cell, and no comment. */
const COMMENT = /^[\s",;|]*(#(?![A-Z/]+\d?[!?]|N\/A)|\/\/|```|[-=]{3})/;
const STATISTIC_ROW =
  /^[\s",;|]*(totals?|sum|count|avg|average|mean|median|min(imum)?|max(imum)?|std ?(dev)?|p\d\d)[\s",;|:=]+[+-]?[.,]?\d/i;

/** How any row that `#sift` may leave out begins. Most rows are spared its four tests by this. */
const MAY_NOT_BE_DATA = /^[\s",;|]*($|[#/`=[-]|(to|su|co|av|me|mi|ma|st|p\d))/i;

const startsWithDigit = (row: string): boolean =>
  row.charCodeAt(0) >= 48 && row.charCodeAt(0) <= 57;

const cellsOf = (header: string): string[] => header.split(/[,;\t|]/);

/** Programs such as NumPy write their header as a comment: "# frame, dt". */
function headerInComment(row: string): string | undefined {
  const text = /^#\s*(\S.{0,200})$/.exec(row)?.[1];
  return text && cellsOf(text).every(isKnownHeading) ? text : undefined;
}

export class TableReader extends RowReader {
  readonly #options: FrameOptions;
  readonly #head: { row: string; line: number; followsEmptyRow: boolean }[] = [];
  readonly #notes: Note[] = [];
  #collector: Collector | undefined;
  #ignoredRows: RegExp | undefined;
  #statistics = 0;
  #lastEmptyLine = -1;

  constructor(options: FrameOptions) {
    super();
    this.#options = options;
  }

  protected take(text: string, line: number): void {
    const row =
      startsWithDigit(text) || !MAY_NOT_BE_DATA.test(text) ? text : this.#sift(text, line);
    if (row === undefined) return;
    const followsEmptyRow = this.#lastEmptyLine === line - 1;
    if (this.#collector) this.#collector.take(row, line, followsEmptyRow);
    else if (this.#head.push({ row, line, followsEmptyRow }) === SAMPLE)
      this.#collector = this.#readHead();
  }

  protected source(): Source {
    if (this.#statistics > 1 && this.#head.length <= this.#statistics / 2) {
      throw neverFrames("this is a summary of many frames, with a row for each statistic");
    }
    const source = (this.#collector ?? this.#readHead()).finish();
    if (this.#statistics > 0) {
      this.#notes.push({ text: `Left out ${counted(this.#statistics, "row")} of totals.` });
    }
    return { ...source, notes: [...source.notes, ...this.#notes] };
  }

  /** The row, unless it is empty, a comment, a total or one that its format ignores. */
  #sift(row: string, line: number): string | undefined {
    if (EMPTY.test(row)) this.#lastEmptyLine = line;
    else if (COMMENT.test(row)) return this.#head.length > 0 ? undefined : headerInComment(row);
    else if (STATISTIC_ROW.test(row)) this.#statistics++;
    else if (!this.#ignoredRows?.test(row)) return row;
    return undefined;
  }

  /** The rows held back, from a known tool's header on if there is one. */
  #tableInHead() {
    for (const [at, { row }] of this.#head.entries()) {
      const format = startsWithDigit(row) ? undefined : tableFormatOf(cellsOf(row));
      if (!format) continue;
      this.#ignoredRows = format.ignoredRows;
      return {
        format,
        head: this.#head.slice(at).filter((it) => !format.ignoredRows?.test(it.row)),
      };
    }
    return { head: this.#head };
  }

  #readHead(): Collector {
    const { format, head } = this.#tableInHead();
    const layout = findLayout(
      head.map(({ row }) => row),
      this.#options,
      format,
    );
    const data = head.slice(layout.start);
    const isOneRow = data.length === 1 && layout.headings.length === 0;
    const isList = isOneRow || this.#options.column === "all";
    const collector = new Collector(layout, isList, this.#options);
    for (const { row, line, followsEmptyRow } of data) {
      if (!isList) collector.checkWidth(row, line);
      collector.take(row, line, followsEmptyRow);
    }
    if (layout.titles > 0) {
      this.#notes.push({ text: `Skipped ${counted(layout.titles, "line")} of text at the top.` });
    }
    return collector;
  }
}
