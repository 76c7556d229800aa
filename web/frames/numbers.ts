// Numbers as people and spreadsheets write them: with either decimal mark, and grouped digits.
import { quote } from "../core/errors.js";
import { type Decimal, FramesError, type Note } from "./types.js";

const NUMBER = /^[+-]?[.,]?\d[\d.,]*(e[+-]?\d+)?$/i;
const WHOLE = /^\d{1,15}$/;
const PLAIN_WITH = { point: /^\d{1,15}\.\d+$/, comma: /^\d{1,15},\d+$/ };
const MISSING = /^(|na|n\/a|null)$/i;
const WRITTEN_WITH = {
  point: /^[+-]?(\d*|\d{1,3}(,\d{3})+)(\.\d*)?(e[+-]?\d+)?$/i,
  comma: /^[+-]?(\d*|\d{1,3}(\.\d{3})+)(,\d*)?(e[+-]?\d+)?$/i,
};

/** After this many whole numbers, 1,016 is as likely a thousand as a fraction. */
const MANY_WHOLE = 8;

const tidy = (cell: string): string =>
  cell
    .trim()
    .replace(/^"(.*)"$/, "$1")
    .replace(/ ?ms$/i, "")
    .replace(/(?<=\d)[ \u00a0\u202f'](?=\d{3}(\D|$))/g, "");

export const isNumber = (cell: string): boolean => NUMBER.test(tidy(cell));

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
    if (this.#mark && PLAIN_WITH[this.#mark].test(cell)) {
      return Number.parseFloat(this.#mark === "comma" ? cell.replace(",", ".") : cell);
    }
    return WHOLE.test(cell) ? Number(this.#whole(cell)) : this.#readUnusual(cell, `${place} ${at}`);
  }

  #readUnusual(cell: string, place: string): number {
    const text = tidy(cell);
    if (MISSING.test(text)) return NaN;
    const fault = (cause: string) => `${place}: ${quote(cell)} ${cause}`;
    if (!NUMBER.test(text)) throw new FramesError(fault("is not a number"));
    const value = Number(/[.,]/.test(text) ? this.#withPoint(text, fault) : this.#whole(text));
    if (!Number.isFinite(value)) throw new FramesError(fault("is too large"));
    return value;
  }

  #whole(text: string): string {
    this.#wholeNumbers++;
    return text;
  }

  #withPoint(text: string, fault: (cause: string) => string): string {
    this.#mark ??= this.#markOf(text, fault);
    const [mark, grouping] = this.#mark === "point" ? [".", ","] : [",", "."];
    const isUnclear = !this.#isToldMark && !text.includes(mark) && text.split(grouping).length < 3;
    if (isUnclear || !WRITTEN_WITH[this.#mark].test(text)) {
      const message = fault(`is unclear where the decimal mark is a ${this.#mark}`);
      throw new FramesError(message, "decimal");
    }
    return text.replaceAll(grouping, "").replace(",", ".");
  }

  #markOf(text: string, fault: (cause: string) => string): Decimal {
    const [canBePoint, canBeComma] = [WRITTEN_WITH.point.test(text), WRITTEN_WITH.comma.test(text)];
    if (!canBeComma || (canBePoint && text.includes("."))) return "point";
    if (canBePoint && this.#wholeNumbers >= MANY_WHOLE) {
      throw new FramesError(fault("may have a decimal comma or a thousands comma"), "decimal");
    }
    this.notes.push({ text: "Took the comma as the decimal mark.", setting: "decimal" });
    return "comma";
  }
}
