// What the readers of tables and logs share: they take a file a row at a time.
import { RowCutter } from "../text/rows.js";
import { FRAME_LIMITS, FramesError, overLimit, type Reader, type Source } from "./types.js";

export abstract class RowReader implements Reader {
  readonly #cutter = new RowCutter(
    (row, line) => this.take(row, line),
    (line) => {
      throw new FramesError(`line ${line}: a quotation mark is opened and never closed`);
    },
  );

  push(chunk: string): void {
    this.#cutter.push(chunk);
    if (this.#cutter.waiting > FRAME_LIMITS.unbrokenCharacters) {
      throw overLimit(FRAME_LIMITS.unbrokenCharacters, "characters in one line");
    }
  }

  finish(): Source {
    this.#cutter.finish();
    return this.source();
  }

  protected abstract take(row: string, line: number): void;
  protected abstract source(): Source;
}
