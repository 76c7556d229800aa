// Works out from a file's first rows how its table is laid out.
import { dsvFormat } from "d3-dsv";
import type { Column, Table } from "./columns.js";
import { isKnownHeading, unitNamed } from "./headings.js";
import { isNumber, isTimeOfDay, NumberReader } from "./numbers.js";
import { countsUp } from "./trend.js";
import { type FrameOptions, FramesError, notFrames, type TableFormat } from "./types.js";

/** Gives a row's cells. With `wanted`, no more than its length, and only those marked are filled. */
export type Splitter = (row: string, wanted?: boolean[]) => string[];

export interface Layout extends Table {
  split: Splitter;
  /** Empty if there is no header. */
  headings: string[];
  /** The first row of data, and how many rows above it are not the header. */
  start: number;
  titles: number;
}

/** A separator that no row holds. */
const ONE_COLUMN = "\0";
const COMMA_NUMBER = /^\s*(\d+|\d{1,3}(\.\d{3})+)(,\d+)?( ?ms)?\s*$/;
/** Enough of a row to show its separator. */
const SEPARATOR_CHARACTERS = 4000;
/** Enough to hold every column. Unreal's header has 15,000, but a list on one line has millions. */
const SAMPLE_CHARACTERS = 250_000;

/** Of a capture's thirty cells to a row four are needed, so this is far faster than `split`. */
function wantedCells(row: string, separator: string, wanted: boolean[]): string[] {
  const cells = new Array<string>(wanted.length);
  let count = 0;
  for (let start = 0; count < wanted.length && start <= row.length; count++) {
    const found = row.indexOf(separator, start);
    const end = found < 0 ? row.length : found;
    cells[count] = wanted[count] ? row.slice(start, end) : "";
    start = end + 1;
  }
  if (count < cells.length) cells.length = count;
  return cells;
}

export function splitterFor(separator: string): Splitter {
  if (separator === " ") return (row) => row.trim().split(/ +/);
  const format = dsvFormat(separator);
  return (row, wanted) => {
    if (row.includes('"')) return format.parseRows(row)[0] ?? [];
    if (separator === ONE_COLUMN) return [row];
    return wanted ? wantedCells(row, separator, wanted) : row.split(separator);
  };
}

/** Whether rows such as 16,7 are one number each, and not two columns of whole numbers. */
function hasDecimalCommas(rows: string[], body: string[], { decimal }: FrameOptions): boolean {
  // 16,17,18 is a list, since a number has only one decimal mark.
  if (decimal !== "comma" && rows.some((row) => /^\d+,\d+,\d/.test(row))) return false;
  const commaNumbers = body.filter((row) => COMMA_NUMBER.test(row));
  if (decimal === "point" || commaNumbers.length <= body.length * 0.8) return false;
  // A spreadsheet writes 17,0 as 17, whereas two columns have a comma in every row.
  if (decimal === "comma" || commaNumbers.some((row) => !row.includes(","))) return true;
  // A header such as "frame,dt" names two columns. A title such as "Laptop, on battery" has a space.
  const above = rows[rows.findIndex((row) => COMMA_NUMBER.test(row)) - 1] ?? "";
  if (/^[^,]+,[^\s,][^,]*$/.test(above)) return false;
  if (body.length > 3 && countsUp(Float64Array.from(body, (row) => Number.parseInt(row, 10)))) {
    const message = "the comma may be a decimal mark, or may follow a frame number";
    throw new FramesError(message, "decimal");
  }
  return true;
}

function separatorOf(rows: string[], body: string[], options: FrameOptions): string {
  const unquoted = body.map((row) => row.slice(0, SEPARATOR_CHARACTERS).replace(/"[^"]*"/g, "0"));
  const isUsual = (mark: RegExp) =>
    2 * unquoted.filter((row) => mark.test(row)).length > body.length;
  // A text cell may hold "a;b" in every row. A real separator has a number to itself on one side.
  const setsOffNumbers = (mark: string) =>
    unquoted.some((row) => row.includes(mark) && row.split(mark).some(isNumber));
  if (isUsual(/\S *\t/)) return "\t";
  if (isUsual(/;/) && setsOffNumbers(";")) return ";";
  if (isUsual(/\|/) && setsOffNumbers("|")) return "|";
  if (isUsual(/^[\d.,\s]*\d +\d[\d.,\s]*$/)) return " ";
  return isUsual(/,/) && !hasDecimalCommas(rows, body, options) ? "," : ONE_COLUMN;
}

/** The indexes of the cells that hold a number in any of these rows. */
function numbersIn(...rows: string[][]): number[] {
  const width = rows.reduce((most, cells) => Math.max(most, cells.length), 0);
  const indexes = Array.from({ length: width }, (_, index) => index);
  return indexes.filter((index) => rows.some((cells) => isNumber(cells[index] ?? "")));
}

/** The row above the data that names the most columns; of equals, the best named or the last. */
function findHeader(above: string[][], numeric: number[]): number {
  let best = { at: -1, named: numeric.length / 2, known: Infinity };
  above.forEach((cells, at) => {
    const names = numeric.map((index) => cells[index]?.trim() ?? "").filter(Boolean);
    if (names.length < best.named || names.some(isNumber)) return;
    const known = names.filter((name) => isKnownHeading(name) && !unitNamed(name)).length;
    if (names.length > best.named || known >= best.known) best = { at, named: names.length, known };
  });
  return best.at;
}

/** The first row with numbers in most of these columns, and not a title such as "Run,7". */
function findData(table: string[][], numeric: number[]): number {
  const isHeader = (cells: string[] = []) => !cells.some(isNumber) && cells.some(isKnownHeading);
  const isTitle = (cells: string[], at: number) =>
    cells.some((cell) => /\p{L}/u.test(cell) && !isNumber(cell)) && isHeader(table[at + 1]);
  const isUsual = (cells: string[]) =>
    2 * numeric.filter((index) => isNumber(cells[index] ?? "")).length > numeric.length;
  const first = table.findIndex((cells, at) => isUsual(cells) && !isTitle(cells, at));
  return first < 0 ? table.findIndex(isUsual) : first;
}

/** A row of units under the header becomes part of the headings. */
function withUnits(header: string[], below: string[] = []): string[] {
  return header.map((cell, index) => {
    const unit = unitNamed(below[index] ?? "");
    return unit ? `${cell.trim()} (${unit})` : cell.trim();
  });
}

function columnAt(
  index: number,
  headings: string[],
  data: string[][],
  { decimal }: FrameOptions,
): Column {
  let values: Float64Array | undefined;
  const numbers = new NumberReader(decimal);
  const sample = () =>
    (values ??= Float64Array.from(data, (cells) => numbers.glance(cells[index] ?? "")));
  return { index, heading: headings[index] ?? "", sample };
}

/** `rows` are the first that are neither empty nor comments. A known format's begin at its header. */
export function findLayout(rows: string[], options: FrameOptions, format?: TableFormat): Layout {
  const withNumbers = rows.filter((row) =>
    /(^|[,;\t|])[ "]*[+-]?[.,]?\d/.test(row.slice(0, SEPARATOR_CHARACTERS)),
  );
  // Titles come first, so the later rows show what data looks like.
  const body = withNumbers.slice(withNumbers.length >> 1);
  // A tool's header shows its separator, even if its only row was cut off in the first cell.
  const inHeader = format && /[\t;,|]/.exec(rows[0] ?? "")?.[0];
  const separator = separatorOf(rows, body, options);
  const split = splitterFor(separator === ONE_COLUMN && inHeader ? inHeader : separator);
  const sample = (row: string) => split(row.slice(0, SAMPLE_CHARACTERS));
  const usual = body.map((row) => numbersIn(sample(row))).sort((a, b) => a.length - b.length);
  const numeric = usual[usual.length >> 1] ?? [];
  if (numeric.length === 0) throw notFrames("there are no rows of numbers");

  const table = rows.map(sample);
  const firstUsual = findData(table, numeric);
  const headerAt = format ? 0 : findHeader(table.slice(0, firstUsual), numeric);
  const headings = withUnits(table[headerAt] ?? [], table[headerAt + 1]);
  // Under a header, a row with a bad cell is data to complain of, and no title.
  const start =
    headerAt < 0
      ? firstUsual
      : table.findIndex((cells, at) => at > headerAt && cells.some(isNumber));
  const data = table.slice(start);
  const toColumn = (index: number) => columnAt(index, headings, data, options);
  const columns = numbersIn(...data).map(toColumn);
  const first = table[firstUsual] as string[];
  const timesOfDay = first.flatMap((cell, index) => (isTimeOfDay(cell) ? [toColumn(index)] : []));
  const width = first.filter((cell) => cell.trim()).length;
  const titles = start - Math.sign(headerAt + 1);
  return { split, headings, columns, timesOfDay, width, format, start, titles };
}
