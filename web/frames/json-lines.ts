// Reads JSON Lines: a record on each line, and nothing around them. A logger appends these, so the
// file may be long, and its last line may be cut off.
import { linesOf } from "../text/rows.js";
import { isFlatRecords, JsonLists } from "./json-lists.js";
import { SAMPLE } from "./trend.js";
import {
  FRAME_LIMITS,
  type FrameOptions,
  FramesError,
  type Note,
  overLimit,
  type Reader,
  type Source,
} from "./types.js";

/** Lines that begin as comments do, or as the fence around a block that was copied from Markdown. */
const COMMENTS = /^(#|\/\/|```).*/gm;

export const isJsonLines = (opening: string): boolean =>
  /^\s*\{[^\n\r]*\}[ \t]*[\n\r]\s*\{/.test(opening.replace(COMMENTS, ""));

export class JsonLinesReader implements Reader {
  readonly #options: FrameOptions;
  #unfinished = "";
  #line = 0;
  /** The records that `#lists` has not taken, and the characters that they came from. */
  #held: unknown[] = [];
  #heldCharacters = 0;
  #lists: JsonLists | undefined;

  constructor(options: FrameOptions) {
    this.#options = options;
  }

  push(chunk: string): void {
    this.#heldCharacters += chunk.length;
    if (this.#heldCharacters > FRAME_LIMITS.unbrokenCharacters) {
      throw overLimit(FRAME_LIMITS.unbrokenCharacters, "characters of JSON");
    }
    // A \r at the very end waits, since it may be half of a \r\n.
    const end = Math.max(chunk.lastIndexOf("\n"), chunk.slice(0, -1).lastIndexOf("\r")) + 1;
    if (end > 0) {
      const lines = linesOf(this.#unfinished + chunk.slice(0, end));
      this.#unfinished = "";
      for (const line of lines.slice(0, -1)) {
        if (!this.#take(line)) throw new FramesError(`line ${this.#line} is not JSON`);
      }
    }
    this.#unfinished += chunk.slice(end);
    // Records with lists in them are runs and not frames, and are held until all have come.
    if (this.#lists || (this.#held.length >= SAMPLE && isFlatRecords(this.#held))) this.#handOver();
  }

  finish(): Source {
    const notes: Note[] = this.#take(this.#unfinished)
      ? []
      : [{ text: `Left out line ${this.#line}, which is cut off.` }];
    const source = this.#handOver().source();
    return { ...source, notes: [...source.notes, ...notes] };
  }

  /** Returns whether the line is JSON, a comment or empty. */
  #take(line: string): boolean {
    this.#line++;
    try {
      if (line.trim()) this.#held.push(JSON.parse(line));
      return true;
    } catch {
      return line.search(COMMENTS) === 0;
    }
  }

  #handOver(): JsonLists {
    if (this.#lists) this.#lists.append(this.#held);
    else this.#lists = new JsonLists(this.#held, this.#options);
    [this.#held, this.#heldCharacters] = [[], this.#unfinished.length];
    return this.#lists;
  }
}
