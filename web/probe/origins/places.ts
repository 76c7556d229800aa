// Says where something is in the file that its author wrote.
import { countWhile } from "../rewrite/syntax.js";

/** A line this long is minified, and only the part around a site is shown. */
const LONGEST_LINE = 200;

const IGNORE = "timestep-lab-ignore";

/** Lines and columns count from 1. */
export interface Place {
  file: string;
  line: number;
  column: number;
  /** That line or, if it is minified, the part that matters. */
  code: string;
  /** Whether a comment on the line, or above it, sets it aside. */
  isIgnored: boolean;
}

/** As in a source map, lines count from 1, and columns from 0. */
export interface Position {
  line: number;
  column: number;
}

export class TextFile {
  readonly #lineStarts = [0];

  constructor(
    readonly name: string,
    readonly text: string,
  ) {
    for (const found of text.matchAll(/\r\n?|\n/g))
      this.#lineStarts.push(found.index + found[0].length);
  }

  positionOf(offset: number): Position {
    const line = countWhile(this.#lineStarts, (start) => start <= offset);
    return { line, column: offset - (this.#lineStarts[line - 1] as number) };
  }

  offsetOf({ line, column }: Position): number {
    return (this.#lineStarts[line - 1] ?? this.text.length) + column;
  }

  line(line: number): string {
    const start = this.#lineStarts[line - 1];
    return start === undefined ? "" : this.text.slice(start, this.#lineStarts[line]).trimEnd();
  }

  /** `part` is what to show if the line is too long. */
  place({ line, column }: Position, part: string): Place {
    const [whole, above] = [this.line(line), this.line(line - 1)];
    return {
      file: this.name,
      line,
      column: column + 1,
      code: whole && whole.length <= LONGEST_LINE ? whole.trim() : part.slice(0, LONGEST_LINE),
      isIgnored: whole.includes(IGNORE) || (/^\s*\/[/*]/.test(above) && above.includes(IGNORE)),
    };
  }
}
