// Works out from a file's first rows how its table is laid out.
import { dsvFormat } from "d3-dsv";
import { type Column, countsUp, meaningOf, unitNamed } from "./headings.js";
import { isNumber } from "./numbers.js";
import { type FrameOptions, FramesError, notFrames } from "./types.js";

/** Gives a row's cells. With `wanted`, only those that it marks need be filled in. */
export type Splitter = (row: string, wanted?: boolean[]) => string[];

export interface Layout {
  split: Splitter;
  /** Empty if there is no header. */
  headings: string[];
  /** The columns that hold numbers, and how many hold anything. */
  columns: Column[];
  width: number;
  /** The first row of data, and how many rows above it are not the header. */
  start: number;
  titles: number;
}

/** A separator that no row holds. */
const ONE_COLUMN = "\0";
const COMMA_NUMBER = /^\s*(\d+|\d{1,3}(\.\d{3})+)(,\d+)?( ?ms)?\s*$/;
const SAMPLE_CHARACTERS = 4000;

/** A capture has thirty cells to a row and four are needed, so this is several times faster. */
function wantedCells(row: string, separator: string, wanted: boolean[]): string[] {
  const cells: string[] = [];
  for (let start = 0; cells.length < wanted.length && start <= row.length; ) {
    const found = row.indexOf(separator, start);
    const end = found < 0 ? row.length : found;
    cells.push(wanted[cells.length] ? row.slice(start, end) : "");
    start = end + 1;
  }
  return cells;
}

function splitterFor(separator: string): Splitter {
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
  if (decimal !== "comma" && rows.some((row) => /^\d+,\d+,\d/.test(row))) return false;
  const commaNumbers = body.filter((row) => COMMA_NUMBER.test(row));
  if (decimal === "point" || commaNumbers.length <= body.length * 0.8) return false;
  if (decimal === "comma" || commaNumbers.some((row) => !row.includes(","))) return true;
  const above = rows[rows.findIndex((row) => COMMA_NUMBER.test(row)) - 1] ?? "";
  if (/^[^,]+,[^\s,][^,]*$/.test(above)) return false;
  if (body.length > 3 && countsUp(body.map((row) => Number.parseInt(row, 10)))) {
    const message = "the comma may be a decimal mark, or may follow a frame number";
    throw new FramesError(message, "decimal");
  }
  return true;
}

function separatorOf(rows: string[], body: string[], options: FrameOptions): string {
  const unquoted = body.map((row) => row.slice(0, SAMPLE_CHARACTERS).replace(/"[^"]*"/g, "0"));
  const isUsual = (mark: RegExp) =>
    2 * unquoted.filter((row) => mark.test(row)).length > body.length;
  if (isUsual(/\S *\t/)) return "\t";
  if (isUsual(/;/)) return ";";
  if (isUsual(/\|/)) return "|";
  if (isUsual(/^[\d.,\s]*\d +\d[\d.,\s]*$/)) return " ";
  return isUsual(/,/) && !hasDecimalCommas(rows, body, options) ? "," : ONE_COLUMN;
}

const numbersIn = (cells: string[]): number[] =>
  cells.flatMap((cell, index) => (isNumber(cell) ? [index] : []));

/** The row above the data that names the most columns; of equals, the best named or the last. */
function findHeader(above: string[][], numeric: number[]): number {
  let best = { at: -1, named: numeric.length / 2, rank: -1 };
  above.forEach((cells, at) => {
    const names = numeric.map((index) => cells[index]?.trim() ?? "").filter(Boolean);
    const rank = names.reduce((least, name) => Math.min(least, meaningOf(name).rank), Infinity);
    const isBetter =
      names.length > best.named || (names.length === best.named && rank <= best.rank);
    if (isBetter && !names.some(isNumber)) best = { at, named: names.length, rank };
  });
  return best.at;
}

/** A row of units under the header becomes part of the headings. */
function withUnits(header: string[], below: string[] = []): string[] {
  return header.map((cell, index) => {
    const unit = unitNamed(below[index] ?? "");
    return unit ? `${cell.trim()} (${unit})` : cell.trim();
  });
}

/** `rows` are the first that are neither empty nor comments. */
export function findLayout(rows: string[], options: FrameOptions): Layout {
  const withNumbers = rows.filter((row) => /(^|[,;\t|])[\s"]*[+-]?[.,]?\d/.test(row));
  // Titles come first, so the later rows show what data looks like.
  const body = withNumbers.slice(withNumbers.length >> 1);
  const split = splitterFor(separatorOf(rows, body, options));
  const sample = (row: string) => split(row.slice(0, SAMPLE_CHARACTERS));
  const usual = body.map((row) => numbersIn(sample(row))).sort((a, b) => a.length - b.length);
  const numeric = usual[usual.length >> 1] ?? [];
  if (numeric.length === 0) throw notFrames("there are no rows of numbers");

  const table = rows.map(sample);
  const firstUsual = table.findIndex(
    (cells) => 2 * numeric.filter((index) => isNumber(cells[index] ?? "")).length > numeric.length,
  );
  const headerAt = findHeader(table.slice(0, firstUsual), numeric);
  const headings = withUnits(table[headerAt] ?? [], table[headerAt + 1]);
  // Under a header, a row with a bad cell is data to complain of, and no title.
  const start =
    headerAt < 0
      ? firstUsual
      : table.findIndex((cells, at) => at > headerAt && cells.some(isNumber));
  const data = table.slice(start);
  const columns = [...new Set(data.flatMap(numbersIn))]
    .sort((a, b) => a - b)
    .map((index) => ({
      index,
      heading: headings[index] ?? "",
      isCounter: countsUp(data.map((cells) => Number(cells[index]))),
    }));
  const width = (table[firstUsual] as string[]).filter((cell) => cell.trim()).length;
  return { split, headings, columns, width, start, titles: start - Math.sign(headerAt + 1) };
}
