// Numbers as people and spreadsheets write them: with either decimal mark, and grouped digits.
import { quote } from "../core/errors.js";
import { type Decimal, type FrameSetting, FramesError, type Note } from "./types.js";

const NUMBER = /^[+-]?[.,]?\d[\d.,]*(e[+-]?\d+)?$/i;
const MISSING = /^(|na|n\/a|null)$/i;
const WRITTEN_WITH = {
  point: /^[+-]?(\d*|\d{1,3}(,\d{3})+)(\.\d*)?(e[+-]?\d+)?$/i,
  comma: /^[+-]?(\d*|\d{1,3}(\.\d{3})+)(,\d*)?(e[+-]?\d+)?$/i,
};
const TIME_OF_DAY = /(?<!\d)(\d\d?):(\d\d):(\d\d(?:[.,]\d+)?)/;

/** After this many whole numbers, 1,016 is as likely a thousand as a fraction. */
const MANY_WHOLE = 8;

const [ZERO, POINT, COMMA] = [48, 46, 44];
const POWERS_OF_TEN = Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));

/** A cell of digits with at most one `mark` among them, as nearly all are. NaN for any other. */
function plainNumber(cell: string, mark: number): number {
  let digits = 0;
  let decimals = 0;
  let markAt = -1;
  let zeros = 0;
  for (let at = 0; at < cell.length; at++) {
    const digit = cell.charCodeAt(at) - ZERO;
    if (digit < 0 || digit > 9) {
      if (digit !== mark - ZERO || markAt >= 0 || at === 0) return NaN;
      markAt = at;
    } else if (markAt < 0) {
      digits = 10 * digits + digit;
    } else if (digit === 0) {
      // Zeros at the end, as in PresentMon's 17.59230000000000, need no room in `digits`.
      zeros++;
    } else {
      digits = digits * (POWERS_OF_TEN[zeros + 1] ?? NaN) + digit;
      decimals = at - markAt;
      zeros = 0;
    }
  }
  if (cell.length === 0 || cell.length > 40) return NaN;
  // Both are exact up to 2^53 and 10^22, and then their quotient is what Number() would give.
  const scale = POWERS_OF_TEN[decimals];
  if (scale && digits <= Number.MAX_SAFE_INTEGER) return digits / scale;
  return Number(mark === COMMA ? cell.replace(",", ".") : cell);
}

const tidy = (cell: string): string =>
  cell
    .trim()
    .replace(/^"(.*)"$/, "$1")
    .replace(/ ?ms$/i, "")
    .replace(/(?<=\d)[ \u00a0\u202f'](?=\d{3}(\D|$))/g, "");

export const isNumber = (cell: string): boolean =>
  plainNumber(cell, POINT) >= 0 || (/^[\s"]*[+\-.,\d]/.test(cell) && NUMBER.test(tidy(cell)));

/** Such as 16:56:05.250, alone or after a date. */
export const isTimeOfDay = (cell: string): boolean => TIME_OF_DAY.test(cell);

function secondsSinceMidnight(cell: string): number {
  const [, hours, minutes, seconds] = TIME_OF_DAY.exec(cell) ?? [];
  return 3600 * Number(hours) + 60 * Number(minutes) + Number(seconds?.replace(",", "."));
}

/** Why a cell cannot be read, and the setting that may help. */
type Fault = [cause: string, ...settings: FrameSetting[]];

/** Reads one file's numbers. The first with a point or a comma settles what each mark means. */
export class NumberReader {
  readonly notes: Note[] = [];
  readonly #isToldMark: boolean;
  #mark: Decimal | undefined;
  #wholeNumbers = 0;

  constructor(mark?: Decimal) {
    this.#mark = mark;
    this.#isToldMark = mark !== undefined;
  }

  /** NaN for a cell that says it has no value. `place` and `at` name the cell in an error. */
  read(cell: string, place: string, at: number): number {
    const value = this.#parse(cell);
    if (typeof value === "number") return value;
    const [cause, ...settings] = value;
    throw new FramesError(`${place} ${at}: ${quote(cell)} ${cause}`, ...settings);
  }

  /** For a column that only checks another: a time of day is in seconds, and a bad cell is NaN. */
  glance(cell: string): number {
    const value = this.#parse(cell);
    return typeof value === "number" ? value : secondsSinceMidnight(cell);
  }

  #parse(cell: string): number | Fault {
    const mark = this.#mark === "point" ? POINT : this.#mark ? COMMA : NaN;
    const plain = plainNumber(cell, mark);
    if (plain >= 0) {
      this.#wholeNumbers++;
      return plain;
    }
    const text = tidy(cell);
    if (MISSING.test(text)) return NaN;
    if (!NUMBER.test(text)) return ["is not a number"];
    if (!/[.,]/.test(text)) this.#wholeNumbers++;
    const value = /[.,]/.test(text) ? this.#withMark(text) : Number(text);
    return value === Infinity || value === -Infinity ? ["is too large"] : value;
  }

  #withMark(text: string): number | Fault {
    this.#mark ??= this.#markOf(text);
    if (!this.#mark) return ["may have a decimal comma or a thousands comma", "decimal"];
    const [mark, grouping] = this.#mark === "point" ? [".", ","] : [",", "."];
    const isUnclear = !this.#isToldMark && !text.includes(mark) && text.split(grouping).length < 3;
    if (isUnclear || !WRITTEN_WITH[this.#mark].test(text)) {
      return [`is unclear where the decimal mark is a ${this.#mark}`, "decimal"];
    }
    return Number(text.replaceAll(grouping, "").replace(",", "."));
  }

  /** Until a mark is settled, every number so far has been whole. */
  #markOf(text: string): Decimal | undefined {
    const [canBePoint, canBeComma] = [WRITTEN_WITH.point.test(text), WRITTEN_WITH.comma.test(text)];
    if (!canBeComma || (canBePoint && text.includes("."))) return "point";
    if (canBePoint && this.#wholeNumbers >= MANY_WHOLE) return undefined;
    this.notes.push({ text: "Took the comma as the decimal mark.", setting: "decimal" });
    return "comma";
  }
}
